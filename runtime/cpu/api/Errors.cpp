// The last error, and the errors' names and texts. Programs print the texts, so they are CUDA's
// own.
#include "runtime/cpu/api/Device.h"
#include "runtime/cpu/threads/Worker.h"

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

namespace {

struct Entry {
  cudaError_t status;
  const char *name;
  const char *text;
};

#define CUVET_ERROR(status, text)                                                                  \
  Entry { status, #status, text }
constexpr std::array entries{
    CUVET_ERROR(cudaSuccess, "no error"),
    CUVET_ERROR(cudaErrorInvalidValue, "invalid argument"),
    CUVET_ERROR(cudaErrorMemoryAllocation, "out of memory"),
    CUVET_ERROR(cudaErrorInitializationError, "initialization error"),
    CUVET_ERROR(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    CUVET_ERROR(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    CUVET_ERROR(cudaErrorInvalidSymbol, "invalid device symbol"),
    CUVET_ERROR(cudaErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    CUVET_ERROR(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    CUVET_ERROR(cudaErrorInvalidFilterSetting, "linear filtering not supported for non-float type"),
    CUVET_ERROR(cudaErrorInvalidNormSetting,
                "read as normalized float not supported for data type"),
    CUVET_ERROR(cudaErrorInvalidDeviceFunction, "invalid device function"),
    CUVET_ERROR(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    CUVET_ERROR(cudaErrorInvalidDevice, "invalid device ordinal"),
    CUVET_ERROR(cudaErrorUnsupportedLimit, "limit is not supported on this architecture"),
    CUVET_ERROR(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    CUVET_ERROR(cudaErrorIllegalState, "the operation cannot be performed in the present state"),
    CUVET_ERROR(cudaErrorNotReady, "device not ready"),
    CUVET_ERROR(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    CUVET_ERROR(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    CUVET_ERROR(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
    CUVET_ERROR(cudaErrorAssert, "device-side assert triggered"),
    CUVET_ERROR(cudaErrorHostMemoryAlreadyRegistered,
                "part or all of the requested memory range is already mapped"),
    CUVET_ERROR(cudaErrorHostMemoryNotRegistered,
                "pointer does not correspond to a registered memory region"),
    CUVET_ERROR(cudaErrorHardwareStackError, "hardware stack error"),
    CUVET_ERROR(cudaErrorMisalignedAddress, "misaligned address"),
    CUVET_ERROR(cudaErrorInvalidPc, "invalid program counter"),
    CUVET_ERROR(cudaErrorLaunchFailure, "unspecified launch failure"),
    CUVET_ERROR(cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    CUVET_ERROR(cudaErrorNotPermitted, "operation not permitted"),
    CUVET_ERROR(cudaErrorNotSupported, "operation not supported"),
    CUVET_ERROR(cudaErrorStreamCaptureUnsupported,
                "operation not permitted when stream is capturing"),
    CUVET_ERROR(cudaErrorStreamCaptureInvalidated,
                "operation failed due to a previous error during capture"),
    CUVET_ERROR(cudaErrorStreamCaptureMerge,
                "operation would result in a merge of separate capture sequences"),
    CUVET_ERROR(cudaErrorStreamCaptureUnmatched,
                "capture was not ended in the same stream as it began"),
    CUVET_ERROR(cudaErrorStreamCaptureUnjoined, "capturing stream has unjoined work"),
    CUVET_ERROR(cudaErrorStreamCaptureIsolation,
                "dependency created on uncaptured work in another stream"),
    CUVET_ERROR(cudaErrorStreamCaptureImplicit,
                "operation would make the legacy stream depend on a capturing blocking stream"),
    CUVET_ERROR(cudaErrorCapturedEvent,
                "operation not permitted on an event last recorded in a capturing stream"),
    CUVET_ERROR(cudaErrorGraphExecUpdateFailure,
                "the graph update was not performed because it included changes which violated "
                "constraints specific to instantiated graph update"),
    CUVET_ERROR(cudaErrorUnknown, "unknown error")};
#undef CUVET_ERROR

cudaError_t fetch(bool isLastError, cudaError_t status) {
  if (running)
    return isLastError ? cudaSuccess : status;
  const Call call("", 0);
  if (isLastError)
    status = device().isFaultKnown ? device().fault : lastError;
  post(Fetched{call.stack->caller, isLastError, status});
  return status;
}

const char *spell(cudaError_t status, const char *Entry::*part) {
  const auto *entry = std::ranges::find(entries, fetch(false, status), &Entry::status);
  return entry == entries.end() ? "unrecognized error code" : entry->*part;
}

} // namespace

cudaError_t cudaPeekAtLastError() { return fetch(true, cudaSuccess); }

cudaError_t cudaGetLastError() {
  const cudaError_t status = cudaPeekAtLastError();
  lastError = running ? lastError : cudaSuccess;
  return status;
}

const char *cudaGetErrorName(cudaError_t status) { return spell(status, &Entry::name); }
const char *cudaGetErrorString(cudaError_t status) { return spell(status, &Entry::text); }
