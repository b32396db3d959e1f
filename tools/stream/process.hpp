// A child process whose standard input and output are joined to this one. POSIX only.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <string>
#include <vector>

namespace ogee::proof {

class Process {
 public:
  // Throws std::system_error if the program, the first word, cannot be started.
  explicit Process(std::vector<std::string> words);
  // Ends the child's input and waits for it.
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // False if the child no longer listens.
  [[nodiscard]] bool write(const void* data, std::size_t bytes) const;
  void end_input() const;
  // The number of bytes read: fewer only if the child's output ended.
  [[nodiscard]] std::size_t read(void* data, std::size_t bytes) const;

 private:
  pid_t child_ = 0;
  int socket_ = -1;
};

}  // namespace ogee::proof
