#include "tools/report/files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <stdexcept>
#include <system_error>

#include "tools/report/json.hpp"
#include "tools/report/markdown.hpp"
#include "tools/report/page.hpp"

namespace ogee::report {
namespace {

namespace fs = std::filesystem;

constexpr std::array file_names{"index.html", "report.json", "report.md"};
constexpr std::uintmax_t largest_file = 64U << 20U;

std::string read_start(const fs::path& path, std::size_t bytes) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw std::runtime_error(std::generic_category().message(errno));
  }
  std::string text(bytes, '\0');
  text.resize(file.read(text.data(), static_cast<std::streamsize>(bytes)).gcount());
  return text;
}

bool is_part_of_a_report(const fs::path& path) {
  return fs::is_regular_file(path) && read_start(path, 100).find(format_name) != std::string::npos;
}

// A new folder inside the report's, so that files move out of it in one step.
class Staging {
 public:
  explicit Staging(const fs::path& folder) : path_(folder / fmt::format(".partial-{:x}", std::random_device()())) {
    fs::create_directories(path_);
  }
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  void write(const char* name, const std::string& text) const {
    std::ofstream file(path_ / name, std::ios::binary);
    file << text;
    file.close();
    if (!file) {
      throw std::system_error(errno, std::generic_category());
    }
  }

  void publish(const char* name) const { fs::rename(path_ / name, path_.parent_path() / name); }

 private:
  fs::path path_;
};

// Runs work, and says in any failure what was being done.
auto attempt(std::string_view action, const fs::path& path, const auto& work) {
  const auto failure = [&](std::string_view cause) {
    return std::runtime_error(fmt::format("cannot {} '{}': {}", action, path.string(), cause));
  };
  try {
    return work();
  } catch (const std::system_error& error) {
    throw failure(error.code().message());
  } catch (const std::runtime_error& error) {
    throw failure(error.what());
  }
}

}  // namespace

Report read_report(const fs::path& file) {
  return attempt("read", file, [&] {
    if (fs::exists(file) && !fs::is_regular_file(file)) {
      throw std::runtime_error("it is not a regular file; name a report.json");
    }
    const std::uintmax_t bytes = fs::file_size(file);
    if (bytes == 0 || bytes > largest_file) {
      throw std::runtime_error(bytes == 0 ? "it is empty" : "it is over the limit of 64 MiB");
    }
    return parse_json(read_start(file, bytes));
  });
}

void prepare_folder(const fs::path& folder) {
  attempt("write to", folder, [&] {
    const Staging probe(folder);
    for (const char* name : file_names) {
      if (fs::exists(folder / name) && !is_part_of_a_report(folder / name)) {
        throw std::runtime_error(fmt::format("its {} is not from an ogee report; choose another --output", name));
      }
    }
  });
}

void write_report(const Report& report, const fs::path& folder) {
  const Tables tables = tabulate(report);
  const std::array texts{page(report, tables), format_json(report), markdown(report, tables)};
  prepare_folder(folder);
  attempt("write to", folder, [&] {
    const Staging staging(folder);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      staging.write(file_names.at(i), texts.at(i));
    }
    for (const char* name : file_names) {
      staging.publish(name);
    }
  });
}

}  // namespace ogee::report
