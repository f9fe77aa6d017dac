#include "runtime/shim/Inventory.h"

#include "runtime/clone/Manifest.h"
#include "runtime/host/Session.h"

#include <utility>

namespace cuvet::runtime {
namespace {

CUresult describe(Context &context) {
  const auto attribute = [&](int which) {
    int value = 0;
    vendor.cuDeviceGetAttribute(&value, static_cast<CUdevice_attribute>(which), context.device);
    return value;
  };
  LaunchLimits &limits = context.limits;
  for (const int axis : {0, 1, 2}) {
    limits.grid[axis] = attribute(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X + axis);
    limits.block[axis] = attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X + axis);
  }
  limits.threads = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  limits.sharedOnRequest = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  limits.architecture = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) * 10 +
                        attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  context.reservedShared = attribute(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK);
  context.multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  vendor.cuDriverGetVersion(&context.driverVersion);
  context.residentThreads =
      context.multiprocessors * attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  context.readsHostMemory = attribute(CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS) != 0;
  std::array<char, 256> name{};
  const CUresult result = vendor.cuDeviceGetName(name.data(), name.size() - 1, context.device);
  session().post(GpuUsed{name.data()});
  return result;
}

void announceVariables(const Module &module) {
  for (const std::string &name : module.cubin.variables()) {
    CUdeviceptr start = 0;
    std::size_t size = 0;
    if (!name.starts_with(clone::manifestPrefix) &&
        vendor.cuModuleGetGlobal_v2(&start, &size, module.handle, name.c_str()) == CUDA_SUCCESS)
      session().post(Allocated{{}, name, Space::Symbol, start, size, addressOf(module.handle)});
  }
}

} // namespace

SiteId Module::siteOf(const std::string &function, std::uint64_t offset) {
  static std::atomic<unsigned> saved;
  if (file.empty()) {
    file = join(++saved, ".cubin");
    session().saveFile(file, cubin.contents());
  }
  return session().siteOf({{file, offset, function}});
}

void Inventory::contextCreated(CUcontext handle, CUdevice device) {
  const std::scoped_lock lock(mutex);
  undescribed.push_back(std::make_shared<Context>(handle, device));
  hasUndescribed = true;
}

void Inventory::contextDestroyed(CUcontext handle) {
  const std::scoped_lock lock(mutex);
  if (const auto node = contexts.extract(handle))
    node.mapped()->isDestroyed = true;
}

void Inventory::moduleLoaded(const Sanitizer_ResourceModuleData &data) {
  if (!data.pCubin)
    return;
  auto module = std::make_shared<Module>(data.module, std::string(data.pCubin, data.cubinSize));
  const std::scoped_lock lock(mutex);
  modules[data.module] = std::move(module);
}

void Inventory::moduleUnloaded(CUmodule handle) {
  const std::scoped_lock lock(mutex);
  // Its kernels' handles may be given out again.
  handles.clear();
  if (const auto node = modules.extract(handle))
    node.mapped()->isUnloaded = true;
}

void Inventory::describeNewContexts() {
  if (!hasUndescribed)
    return;
  // Other threads wait here, so that none launches in a context that is not yet listed.
  static std::mutex describing;
  const std::scoped_lock turn(describing);
  std::unique_lock lock(mutex);
  while (!undescribed.empty()) {
    const std::shared_ptr<Context> context = undescribed.front();
    undescribed.erase(undescribed.begin());
    lock.unlock();
    aside(nullptr, [&] { return describe(*context); }).wait();
    lock.lock();
    contexts[context->handle] = context;
  }
  hasUndescribed = false;
}

std::shared_ptr<Context> Inventory::context(CUcontext handle) {
  describeNewContexts();
  const std::scoped_lock lock(mutex);
  const auto found = contexts.find(handle);
  return found == contexts.end() ? nullptr : found->second;
}

KernelInfo Inventory::inspect(const Context &context, CUfunction kernel) {
  KernelInfo info{.limits = context.limits};
  aside(context.handle, [&] {
    // A launch takes a function, or a library's kernel in its place.
    CUfunction function = kernel;
    CUmodule handle = nullptr;
    if (vendor.cuFuncGetModule(&handle, function) != CUDA_SUCCESS &&
        (vendor.cuKernelGetFunction(&function, reinterpret_cast<CUkernel>(kernel)) !=
             CUDA_SUCCESS ||
         vendor.cuFuncGetModule(&handle, function) != CUDA_SUCCESS))
      return CUDA_ERROR_INVALID_HANDLE;
    const auto attribute = [&](CUfunction_attribute which) {
      int value = 0;
      vendor.cuFuncGetAttribute(&value, which, function);
      return value;
    };
    info.function = function;
    info.carveout = attribute(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT);
    info.limits.kernelThreads = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    info.limits.registers = attribute(CU_FUNC_ATTRIBUTE_NUM_REGS);
    info.limits.staticShared = attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
    info.limits.dynamicShared = attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
    if (const std::scoped_lock lock(mutex); modules.contains(handle))
      info.module = modules[handle];
    if (info.module)
      std::call_once(info.module->variablesListed, announceVariables, *info.module);
    return CUDA_SUCCESS;
  }).wait();
  return info;
}

const KernelSeen &Inventory::kernelNamed(const char *mangled) {
  const std::string name = mangled ? mangled : "(unnamed kernel)";
  const std::scoped_lock lock(mutex);
  const auto [entry, isNew] =
      kernels.try_emplace(name, static_cast<std::uint32_t>(kernels.size()), name);
  if (isNew)
    session().post(entry->second);
  return entry->second;
}

const KernelSeen &Inventory::kernelOf(CUcontext context, CUfunction handle) {
  if (const std::scoped_lock lock(mutex); handles.contains(handle))
    return *handles[handle];
  const char *name = nullptr;
  aside(context, [&] {
    return vendor.cuFuncGetName(&name, handle) == CUDA_SUCCESS
               ? CUDA_SUCCESS
               : vendor.cuKernelGetName(&name, reinterpret_cast<CUkernel>(handle));
  }).wait();
  const KernelSeen &kernel = kernelNamed(name);
  const std::scoped_lock lock(mutex);
  return *(handles[handle] = &kernel);
}

} // namespace cuvet::runtime
