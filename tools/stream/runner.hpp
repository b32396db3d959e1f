// ogee's own kernels in another process: the client of ogee_stream.
#pragma once

#include <string>
#include <vector>

#include "tools/accuracy/kernel.hpp"
#include "tools/catalogue/task.hpp"

namespace ogee::proof {

class Runner {
 public:
  // The command that starts ogee_stream. It is split at spaces outside double quotes; no shell sees it.
  explicit Runner(const std::string& command);

  [[nodiscard]] std::vector<std::string> backends() const;
  // Starts a process that lives as long as the kernel does.
  [[nodiscard]] Kernel kernel(const catalogue::Task& task, const std::string& backend, ogee_accuracy tier) const;

 private:
  std::vector<std::string> words_;
};

}  // namespace ogee::proof
