// Which launches to patch.
#pragma once

#include "runtime/track/Events.h"

#include <chrono>
#include <map>

namespace cuvet::runtime {

class Selection {
public:
  /// As in `environment`.
  Selection(std::string kernels, std::string suspects)
      : kernels(std::move(kernels)), suspects(std::move(suspects)) {}

  /// Counts the launch as patched if it says yes.
  bool wants(const Launched &launch, const char *mangled);
  [[nodiscard]] bool isSuspect(const std::string &name) const;
  /// A kernel that is slow when patched gets fewer launches patched.
  void charge(std::uint32_t kernel, std::chrono::duration<double> time);

private:
  enum class Share : std::uint8_t { None, First, All };
  struct History {
    Share share = Share::None;
    std::map<std::tuple<SiteId, Triple, Triple, std::uint64_t>, unsigned> shapes;
    std::chrono::duration<double> time{};
  };

  [[nodiscard]] Share shareOf(const std::string &name, Owner owner) const;

  std::string kernels;
  std::string suspects;
  std::map<std::uint32_t, History> histories;
};

} // namespace cuvet::runtime
