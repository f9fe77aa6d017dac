// A bar on the terminal that shows how far a long run has come, and goes when the run ends.
#pragma once

#include <chrono>

namespace cuvet {

class Progress {
public:
  Progress(std::size_t done, std::size_t total, const char *label)
      : done(done), total(total), label(label) {}
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

  void advance();

private:
  std::size_t done;
  std::size_t total;
  /// As in "files checked".
  const char *label;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  bool isShown = false;
};

} // namespace cuvet
