// The contexts, modules and kernels that the program has, and what the driver says of them.
#pragma once

#include "runtime/shim/Cubin.h"
#include "runtime/shim/Vendor.h"
#include "runtime/track/Events.h"

#include <atomic>
#include <mutex>
#include <optional>

namespace cuvet::runtime {

struct Context {
  CUcontext handle = nullptr;
  CUdevice device = 0;
  LaunchLimits limits;
  std::uint32_t reservedShared = 0;
  /// The most threads that the GPU runs at once.
  std::int64_t residentThreads = 0;
  std::int64_t multiprocessors = 0;
  bool readsHostMemory = false;
  /// As in CUDA_VERSION.
  int driverVersion = 0;
  std::atomic<bool> isDestroyed;
};

struct Module {
  Module(CUmodule handle, std::string bytes) : handle(handle), cubin(std::move(bytes)) {}

  /// Saves the code, so that the tool can find the line.
  SiteId siteOf(const std::string &function, std::uint64_t offset);

  CUmodule handle;
  Cubin cubin;
  std::string file;
  std::once_flag variablesListed;
  std::atomic<bool> isUnloaded;
};

struct KernelInfo {
  std::shared_ptr<Module> module;
  LaunchLimits limits;
  CUfunction function = nullptr;
  /// The share of the cache that it would like as shared memory.
  int carveout = 0;
};

class Inventory {
public:
  void contextCreated(CUcontext handle, CUdevice device);
  void contextDestroyed(CUcontext handle);
  void moduleLoaded(const Sanitizer_ResourceModuleData &data);
  void moduleUnloaded(CUmodule handle);
  /// Asks about the GPUs of new contexts. Call it outside the driver.
  void describeNewContexts();

  std::shared_ptr<Context> context(CUcontext handle);
  /// Loads the kernel's module, if the driver has put that off, and announces its variables.
  KernelInfo inspect(const Context &context, CUfunction kernel);
  /// Announces a kernel the first time that it is named.
  const KernelSeen &kernelNamed(const char *mangled);
  /// Asks the driver for the name, since the callbacks' is wrong for cuLaunchKernelEx.
  const KernelSeen &kernelOf(CUcontext context, CUfunction handle);

private:
  std::mutex mutex;
  std::map<CUcontext, std::shared_ptr<Context>> contexts;
  std::vector<std::shared_ptr<Context>> undescribed;
  std::atomic<bool> hasUndescribed;
  std::map<CUmodule, std::shared_ptr<Module>> modules;
  std::map<std::string, KernelSeen> kernels;
  std::map<CUfunction, const KernelSeen *> handles;
};

} // namespace cuvet::runtime
