// A line on standard error that shows how far a job is, if that is a terminal.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <string_view>

namespace ogee::cli {

class ProgressBar {
 public:
  ProgressBar(std::string_view label, std::uint64_t total) : label_(label), total_(total) {}
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void clear() {
    if (shown_ > 0) {
      std::fputs("\r\033[K", stderr);
    }
    shown_ = 0;
  }

  void show(std::uint64_t done) {
    const std::uint64_t percent = 100 * done / total_;
    if (on_terminal_ && percent > shown_) {
      shown_ = percent;
      fmt::print(stderr, "\r{} [{:<50}] {}%", label_, std::string(percent / 2, '#'), percent);
    }
  }

 private:
  std::string_view label_;
  std::uint64_t total_;
  std::uint64_t shown_ = 0;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace ogee::cli
