// cuBLAS's handles, statuses and copies.
#include "runtime/cpu/libraries/Blas.h"

#include "runtime/cpu/api/Copies.h"

namespace cuvet::runtime::cpu {
namespace {

std::set<cublasContext *> &handles() { return lasting<std::set<cublasContext *>>(); }

template <class T>
cublasStatus_t getSetting(Entry entry, cublasHandle_t handle, T cublasContext::*setting, T *value) {
  BlasCall call(entry, handle);
  call.require(value != nullptr, "the place for its answer is a null pointer");
  if (call.status == CUBLAS_STATUS_SUCCESS)
    *value = handle->*setting;
  return call.status;
}

template <class T>
cublasStatus_t setSetting(Entry entry, cublasHandle_t handle, T cublasContext::*setting, T value) {
  const BlasCall call(entry, handle);
  if (call.status == CUBLAS_STATUS_SUCCESS)
    handle->*setting = value;
  return call.status;
}

/// A vector is a matrix of one row.
cublasStatus_t transfer(Entry entry, int rows, int columns, int elementBytes, const void *source,
                        int sourceStride, void *target, int targetStride, cudaMemcpyKind kind,
                        std::optional<cudaStream_t> stream) {
  LibraryCall call(entry);
  if (std::min(rows, columns) < 0 || std::min({elementBytes, sourceStride, targetStride}) <= 0) {
    call.reject("a size is negative, or the element's size or a stride is not positive");
    return CUBLAS_STATUS_INVALID_VALUE;
  }
  const auto boxOf = [&](const void *start, std::uint64_t stride) {
    const std::uint64_t width = static_cast<std::uint64_t>(rows) * elementBytes;
    return sourceStride == rows && targetStride == rows
               ? Box::of(start, width * columns)
               : Box::of(start, width, columns, stride * elementBytes);
  };
  const cudaError_t status =
      device().isFaultKnown
          ? device().fault
          : copy(call, boxOf(target, targetStride), boxOf(source, sourceStride), kind, stream);
  return call.finish(status) == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

std::pair<const char *, const char *> wordsFor(cublasStatus_t status) {
#define CUVET_STATUS(name, text)                                                                   \
  case CUBLAS_STATUS_##name:                                                                       \
    return {"CUBLAS_STATUS_" #name, text};
  switch (status) {
    CUVET_STATUS(SUCCESS, "success")
    CUVET_STATUS(NOT_INITIALIZED, "the library was not initialized")
    CUVET_STATUS(ALLOC_FAILED, "the resource allocation failed")
    CUVET_STATUS(INVALID_VALUE, "an unsupported value or parameter was passed to the function")
    CUVET_STATUS(ARCH_MISMATCH,
                 "the function requires an architectural feature absent from the device")
    CUVET_STATUS(MAPPING_ERROR, "an access to GPU memory space failed")
    CUVET_STATUS(EXECUTION_FAILED, "the function failed to launch on the GPU")
    CUVET_STATUS(INTERNAL_ERROR, "an internal operation failed")
    CUVET_STATUS(NOT_SUPPORTED, "the requested functionality is not supported")
    CUVET_STATUS(LICENSE_ERROR, "the license check failed")
  }
#undef CUVET_STATUS
  return {"<unknown>", "<unknown>"};
}

} // namespace

BlasCall::BlasCall(Entry entry, cublasHandle_t handle)
    : LibraryCall(entry), context(handles().contains(handle) ? handle : nullptr) {
  if (context)
    return;
  reject("its handle was not made by cublasCreate, or has been destroyed");
  status = CUBLAS_STATUS_NOT_INITIALIZED;
}

void BlasCall::require(bool holds, const std::string &problem) {
  if (holds || status != CUBLAS_STATUS_SUCCESS)
    return;
  reject(problem);
  status = CUBLAS_STATUS_INVALID_VALUE;
}

void BlasCall::requireSizes(std::initializer_list<int> sizes) {
  require(std::min(sizes) >= 0, join("one of its sizes is ", std::min(sizes)));
}

void BlasCall::requireOperation(cublasOperation_t operation) {
  require(static_cast<unsigned>(operation) <= CUBLAS_OP_C,
          "an operation is none of CUBLAS_OP_N, CUBLAS_OP_T and CUBLAS_OP_C");
}

void BlasCall::requireLeading(const char *matrix, int leading, int rows) {
  require(leading >= std::max(rows, 1),
          join("the leading dimension of '", matrix, "' is ", leading,
               ", but each of its columns has ", counted(rows, "element")));
}

cublasStatus_t BlasCall::run(std::function<void(const Routine &)> work) {
  if (status == CUBLAS_STATUS_SUCCESS && !queue(context->stream, std::move(work)))
    status = CUBLAS_STATUS_EXECUTION_FAILED;
  return status;
}

} // namespace cuvet::runtime::cpu

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
  const LibraryCall call(CUVET_ENTRY);
  if (!handle)
    return CUBLAS_STATUS_INVALID_VALUE;
  if (device().isFaultKnown)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  // A destroyed handle's address is never used again, so that a stale one is known for one.
  *handle = *handles().insert(new cublasContext).first;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  const BlasCall call(CUVET_ENTRY, handle);
  if (handles().erase(handle) != 0)
    waitForAll();
  return call.status;
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t /*handle*/, int *version) {
  if (!version)
    return CUBLAS_STATUS_INVALID_VALUE;
  *version = CUDART_VERSION * 10;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t /*bytes*/) {
  constexpr Address alignment = 256;
  BlasCall call(CUVET_ENTRY, handle);
  call.require(addressOf(workspace) % alignment == 0, "the workspace is not aligned to 256 bytes");
  return call.status;
}

const char *cublasGetStatusName(cublasStatus_t status) { return wordsFor(status).first; }
const char *cublasGetStatusString(cublasStatus_t status) { return wordsFor(status).second; }

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CUVET_SETTING(name, T, setting)                                                            \
  cublasStatus_t cublasGet##name(cublasHandle_t handle, T *value) {                                \
    return getSetting(CUVET_ENTRY, handle, &cublasContext::setting, value);                        \
  }                                                                                                \
  cublasStatus_t cublasSet##name(cublasHandle_t handle, T value) {                                 \
    return setSetting(CUVET_ENTRY, handle, &cublasContext::setting, value);                        \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUVET_SETTING(Stream_v2, cudaStream_t, stream)
CUVET_SETTING(PointerMode_v2, cublasPointerMode_t, pointerMode)
CUVET_SETTING(MathMode, cublasMath_t, mathMode)

#define CUVET_TRANSFER(name, kind, height, ...)                                                    \
  cublasStatus_t name(__VA_ARGS__, int bytes, const void *from, int fromStride, void *to,          \
                      int toStride) {                                                              \
    return transfer(CUVET_ENTRY, height, columns, bytes, from, fromStride, to, toStride, kind,     \
                    std::nullopt);                                                                 \
  }                                                                                                \
  cublasStatus_t name##Async(__VA_ARGS__, int bytes, const void *from, int fromStride, void *to,   \
                             int toStride, cudaStream_t stream) {                                  \
    return transfer(CUVET_ENTRY, height, columns, bytes, from, fromStride, to, toStride, kind,     \
                    stream);                                                                       \
  }
CUVET_TRANSFER(cublasSetVector, cudaMemcpyHostToDevice, 1, int columns)
CUVET_TRANSFER(cublasGetVector, cudaMemcpyDeviceToHost, 1, int columns)
CUVET_TRANSFER(cublasSetMatrix, cudaMemcpyHostToDevice, rows, int rows, int columns)
CUVET_TRANSFER(cublasGetMatrix, cudaMemcpyDeviceToHost, rows, int rows, int columns)
