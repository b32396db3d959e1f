#include "tools/stream/runner.hpp"

#include <cstdint>
#include <iomanip>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "tools/catalogue/text.hpp"
#include "tools/stream/process.hpp"

namespace ogee::proof {

Runner::Runner(const std::string& command) {
  std::istringstream stream(command);
  for (std::string word; stream >> std::quoted(word);) {
    words_.push_back(word);
  }
  if (words_.empty()) {
    throw std::invalid_argument("the runner's command is empty");
  }
}

std::vector<std::string> Runner::backends() const {
  constexpr std::size_t longest_list = 256;
  const Process process(words_);
  process.end_input();
  std::string list(longest_list, '\0');
  list.resize(process.read(list.data(), list.size()));
  std::vector<std::string> names = catalogue::split(list, '\n');
  if (names.empty() || names.back() != "scalar") {
    throw std::runtime_error("the runner '" + words_.front() + "' did not list its back ends as ogee_stream does");
  }
  return names;
}

Kernel Runner::kernel(const catalogue::Task& task, const std::string& backend, ogee_accuracy tier) const {
  std::vector<std::string> words = words_;
  words.insert(words.end(), {std::string(task.function->name), backend, std::string(catalogue::tier_name(tier)),
                             catalogue::format_parameters(task), catalogue::format_pass(task.pass, task.type),
                             std::string(task.format().name)});
  return [process = std::make_shared<Process>(words), name = words.front(), type = task.type](const void* x, void* y,
                                                                                              std::size_t n) {
    const auto count = static_cast<std::uint32_t>(n);
    const std::size_t bytes = n * catalogue::format_of(type).bytes;
    if (!process->write(&count, sizeof count) || !process->write(x, bytes) || process->read(y, bytes) != bytes) {
      throw std::runtime_error("the runner '" + name + "' stopped before it gave all its results");
    }
  };
}

}  // namespace ogee::proof
