// Puts off Ctrl-C and requests to terminate until the work in hand has been cleared away.
#pragma once

#include <array>
#include <csignal>

namespace cuvet {

/// While one lives those signals are only noted. When it goes, a noted one ends the program.
class Interruption {
public:
  Interruption();
  Interruption(const Interruption &) = delete;
  Interruption &operator=(const Interruption &) = delete;
  ~Interruption();

  static bool isPending();
  /// For a forked process, which is to die of them as usual.
  static void forget();

private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, signals.size()> earlier{};
};

} // namespace cuvet
