// The driver's and the Sanitizer API's functions, found at run time so that cuvet links to neither.
#pragma once

#include "runtime/host/HostMemory.h"

#include <functional>
#include <future>
#include <string>

#include <sanitizer.h>

namespace cuvet::runtime {

#define CUVET_DRIVER_FUNCTIONS(F)                                                                  \
  F(cuCtxSetCurrent)                                                                               \
  F(cuCtxSynchronize)                                                                              \
  F(cuDeviceGetAttribute)                                                                          \
  F(cuDeviceGetName)                                                                               \
  F(cuDriverGetVersion)                                                                            \
  F(cuFuncGetAttribute)                                                                            \
  F(cuFuncGetModule)                                                                               \
  F(cuFuncGetName)                                                                                 \
  F(cuFuncSetAttribute)                                                                            \
  F(cuGraphChildGraphNodeGetGraph)                                                                 \
  F(cuGraphClone)                                                                                  \
  F(cuGraphDestroy)                                                                                \
  F(cuGraphExecDestroy)                                                                            \
  F(cuGraphGetNodes)                                                                               \
  F(cuGraphInstantiateWithFlags)                                                                   \
  F(cuGraphKernelNodeGetParams_v2)                                                                 \
  F(cuGraphKernelNodeSetParams_v2)                                                                 \
  F(cuGraphMemcpyNodeGetParams)                                                                    \
  F(cuGraphMemsetNodeGetParams)                                                                    \
  F(cuGraphNodeFindInClone)                                                                        \
  F(cuGraphNodeGetDependencies_v2)                                                                 \
  F(cuGraphNodeGetType)                                                                            \
  F(cuKernelGetFunction)                                                                           \
  F(cuKernelGetName)                                                                               \
  F(cuMemGetAddressRange_v2)                                                                       \
  F(cuMemGetInfo_v2)                                                                               \
  F(cuModuleGetFunction)                                                                           \
  F(cuModuleGetGlobal_v2)                                                                          \
  F(cuOccupancyMaxActiveBlocksPerMultiprocessor)                                                   \
  F(cuStreamGetCaptureInfo_v3)

#define CUVET_SANITIZER_FUNCTIONS(F)                                                               \
  F(sanitizerAddPatchesFromFile)                                                                   \
  F(sanitizerAlloc)                                                                                \
  F(sanitizerAllocHost)                                                                            \
  F(sanitizerEnableDomain)                                                                         \
  F(sanitizerFree)                                                                                 \
  F(sanitizerGetFunctionPcAndSize)                                                                 \
  F(sanitizerGetResultString)                                                                      \
  F(sanitizerMemcpyDeviceToHost)                                                                   \
  F(sanitizerMemcpyHostToDeviceAsync)                                                              \
  F(sanitizerMemset)                                                                               \
  F(sanitizerPatchInstructions)                                                                    \
  F(sanitizerPatchModule)                                                                          \
  F(sanitizerSetLaunchCallbackData)                                                                \
  F(sanitizerStreamSynchronize)                                                                    \
  F(sanitizerSubscribe)                                                                            \
  F(sanitizerUnpatchModule)

struct Vendor {
  // NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define CUVET_POINTER(name) decltype(&::name) name = nullptr;
  CUVET_DRIVER_FUNCTIONS(CUVET_POINTER)
  CUVET_SANITIZER_FUNCTIONS(CUVET_POINTER)
#undef CUVET_POINTER

  /// Returns what went wrong, or nothing.
  std::string load(const char *sanitizerPath);
  [[nodiscard]] std::string spell(SanitizerResult result) const;
};

inline Vendor vendor;

/// The driver may not be called from inside its own callbacks, so such work gets a thread of its
/// own, with `context` current. Never wait for it while holding a lock that a callback takes.
std::future<CUresult> aside(CUcontext context, std::function<CUresult()> work);

/// Waits for it. At first it does not sleep, since waking takes longer than a small kernel.
bool endsWithin(const std::future<CUresult> &work, std::chrono::milliseconds time);

/// Whether this is such a thread, whose calls are not the program's.
bool isAside();

/// As `locateOnHost`, and also asks the driver. The shim's own memory is nowhere.
Whereabouts locateThoroughly(Address address, const Stack &stack, CUcontext context);

} // namespace cuvet::runtime
