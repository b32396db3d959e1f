// A report on disk. Failures throw std::runtime_error, naming the file and the cause.
#pragma once

#include <filesystem>

#include "tools/report/report.hpp"

namespace ogee::report {

Report read_report(const std::filesystem::path& file);

// Makes the folder, and refuses one that cannot be written or where a report would replace anything else.
void prepare_folder(const std::filesystem::path& folder);

// Writes index.html, report.json and report.md. None replaces an earlier file until all three are complete.
void write_report(const Report& report, const std::filesystem::path& folder);

}  // namespace ogee::report
