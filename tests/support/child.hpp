// Runs code in a forked process and collects what it prints.
#pragma once

#include <functional>
#include <string>

namespace ogee::test {

struct Outcome {
  int status;  // what the body returned; -1 after a signal
  std::string out;
  std::string err;
};

Outcome in_child(const std::function<int()>& body);

}  // namespace ogee::test
