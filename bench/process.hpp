#pragma once

#include <functional>

namespace ogee::bench {

// Runs work in a child process and waits for it. If it fails, throws std::runtime_error.
void in_child_process(const std::function<void()>& work);

}  // namespace ogee::bench
