#include "tools/report/machine.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <fstream>
#include <map>
#include <thread>

#include "ogee/ogee.h"

namespace ogee::report {
namespace {

// Virtual machines give many processors one name, and Arm's have none, so the model's numbers go with it.
std::string processor() {
  std::map<std::string, std::string> fields;
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (const std::size_t colon = line.find(": "); colon != std::string::npos) {
      fields.emplace(line.substr(0, std::min(line.find('\t'), colon)), line.substr(colon + 2));
    }
  }
  std::string name = fields.contains("model name") ? fields["model name"] : "unnamed";
  for (const char* key : {"cpu family", "model", "CPU implementer", "CPU part"}) {
    name += fields.contains(key) ? fmt::format(", {} {}", key, fields[key]) : "";
  }
  return name;
}

}  // namespace

Machine this_machine() {
  utsname system{};
  uname(&system);
  return {.cpu = processor(),
          .cores = std::thread::hardware_concurrency(),
          .system = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
          .compiler = OGEE_COMPILER,
          .backend = ogee_active_isa()};
}

}  // namespace ogee::report
