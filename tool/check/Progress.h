// A line on the terminal that counts the files of a long run, and goes when the run ends.
#pragma once

#include <chrono>

namespace cuvet {

class Progress {
public:
  Progress(std::size_t done, std::size_t total) : done(done), total(total) {}
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

  void advance();

private:
  std::size_t done;
  std::size_t total;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  bool isShown = false;
};

} // namespace cuvet
