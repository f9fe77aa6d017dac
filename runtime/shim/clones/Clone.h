// A kernel's clone, as the driver has loaded it.
#pragma once

#include "runtime/clone/Layout.h"
#include "runtime/clone/Manifest.h"
#include "runtime/shim/Inventory.h"

namespace cuvet::runtime {

/// Where a launch's shared memory has room for what the checks keep there.
struct Fit {
  clone::SharedLayout layout{};
  /// The dynamic shared memory to launch with.
  std::uint32_t sharedBytes = 0;
};

class Clone {
public:
  /// Null if the kernel has none.
  static std::shared_ptr<Clone> load(const std::shared_ptr<Context> &context,
                                     const KernelInfo &info, const std::string &kernel);

  /// Nothing if the kernel's own launch would fail, or the clone's could fail or hang.
  std::optional<Fit> fit(const Launched &launch, bool mayBeCooperative);
  /// Says what was left unchecked. The text follows the kernel's name.
  void postGap(const std::string &text) const;
  [[nodiscard]] SiteId siteOf(const std::vector<clone::Line> &lines) const;
  SiteId siteOf(std::size_t site);
  [[nodiscard]] bool uses(clone::Root::Kind kind) const;

  std::shared_ptr<Context> context;
  KernelInfo original;
  std::string kernel;
  bool isFromLibrary = false;
  bool seeksRaces = false;
  clone::Manifest manifest;
  std::vector<Parameter> parameters;
  CUfunction function = nullptr;

  /// Of the roots that are global variables.
  std::map<std::string, Address> addresses;

private:
  CUresult describe();
  /// How many blocks the GPU can run at once.
  std::int64_t residents(CUfunction which, int threads, std::uint32_t sharedBytes);

  std::uint32_t staticBytes = 0;
  int mostThreads = 0;
  int mostSharedBytes = 0;
  std::map<std::size_t, SiteId> sites;
  std::map<std::tuple<CUfunction, int, std::uint32_t>, int> occupancies;
};

} // namespace cuvet::runtime
