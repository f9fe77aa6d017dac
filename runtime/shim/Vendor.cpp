#include "runtime/shim/Vendor.h"

#include <thread>

#include <dlfcn.h>

namespace cuvet::runtime {
namespace {

thread_local bool onOwnThread = false;

} // namespace

std::string Vendor::load(const char *sanitizerPath) {
  std::string problem;
  void *library = nullptr;
  const auto find = [&]<typename Pointer>(Pointer &pointer, const char *name) {
    pointer = library ? reinterpret_cast<Pointer>(dlsym(library, name)) : nullptr;
    if (!pointer && problem.empty())
      problem = dlerror();
  };
#define CUVET_FIND(name) find(name, #name);
  library = dlopen("libcuda.so.1", RTLD_LAZY);
  CUVET_DRIVER_FUNCTIONS(CUVET_FIND)
  library = dlopen(sanitizerPath, RTLD_LAZY);
  CUVET_SANITIZER_FUNCTIONS(CUVET_FIND)
#undef CUVET_FIND
  return problem;
}

std::string Vendor::spell(SanitizerResult result) const {
  const char *text = nullptr;
  sanitizerGetResultString(result, &text);
  return text ? text : "error " + std::to_string(result);
}

std::future<CUresult> aside(CUcontext context, std::function<CUresult()> work) {
  std::packaged_task<CUresult()> task([context, work = std::move(work)] {
    onOwnThread = true;
    vendor.cuCtxSetCurrent(context);
    return work();
  });
  std::future<CUresult> result = task.get_future();
  std::thread(std::move(task)).detach();
  return result;
}

bool isAside() { return onOwnThread; }

Whereabouts locateThoroughly(Address address, const Stack &stack, CUcontext context) {
  if (const Whereabouts where = locateOnHost(address, stack);
      where.kind != Whereabouts::Kind::Unknown)
    return where;
  CUdeviceptr start = 0;
  std::size_t size = 0;
  aside(context, [&] { return vendor.cuMemGetAddressRange_v2(&start, &size, address); }).wait();
  return {address - start < size ? Whereabouts::Kind::Foreign : Whereabouts::Kind::Unknown};
}

} // namespace cuvet::runtime
