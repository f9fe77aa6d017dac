// Streams, guards, and the helpers of PyTorch's own kernels.

#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#endif
#if __has_include(<cublasLt.h>)
#include <cublasLt.h>
#endif

struct cublasContext;
struct cublasLtContext;

namespace c10 {

struct DeviceGuard {
  explicit DeviceGuard(CUVET_OPERAND) {}
  void set_device(::__cuvet::Anything) {}
  void set_index(DeviceIndex) {}
  void reset_device(::__cuvet::Anything) {}
};
using OptionalDeviceGuard = DeviceGuard;

struct DataPtr {
  void *get() const;
  void *mutable_get();
  void *pointer;
};
struct Allocator {
  DataPtr allocate(size_t);
  void *raw_allocate(size_t);
  void raw_deallocate(void *);
};

namespace cuda {

using CUDAGuard = DeviceGuard;
using OptionalCUDAGuard = DeviceGuard;
using CUDAStreamGuard = DeviceGuard;
using OptionalCUDAStreamGuard = DeviceGuard;

struct CUDAStream {
  operator cudaStream_t() const { return handle; }
  cudaStream_t stream() const { return handle; }
  void synchronize() const { C10_CUDA_CHECK(cudaStreamSynchronize(handle)); }
  bool query() const { return cudaStreamQuery(handle) == cudaSuccess; }
  DeviceIndex device_index() const;
  Device device() const;
  int64_t id() const;
  cudaStream_t handle;
};
CUDAStream getCurrentCUDAStream(DeviceIndex = -1);
CUDAStream getDefaultCUDAStream(DeviceIndex = -1);
CUDAStream getStreamFromPool(bool isUrgent = false, DeviceIndex = -1);
inline CUDAStream getStreamFromExternal(cudaStream_t stream, DeviceIndex) { return {stream}; }
void setCurrentCUDAStream(CUDAStream);
DeviceIndex current_device();
DeviceIndex device_count();
inline void set_device(DeviceIndex device) { C10_CUDA_CHECK(cudaSetDevice(device)); }
inline cudaError_t SetDevice(DeviceIndex device) { return cudaSetDevice(device); }
inline cudaError_t MaybeSetDevice(DeviceIndex device) { return cudaSetDevice(device); }
cudaError_t GetDevice(DeviceIndex *);
inline void device_synchronize() { C10_CUDA_CHECK(cudaDeviceSynchronize()); }

namespace CUDACachingAllocator {
Allocator *get();
void *raw_alloc(size_t);
void raw_delete(void *);
void emptyCache();
} // namespace CUDACachingAllocator

} // namespace cuda
} // namespace c10

namespace at {

struct PhiloxCudaState {
  union Payload {
    uint64_t val;
    int64_t *ptr;
  } seed_, offset_;
  uint64_t offset_intragraph_;
  bool captured_;
};
struct CUDAGeneratorImpl {
  PhiloxCudaState philox_cuda_state(uint64_t);
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t);
  uint64_t current_seed() const;
  std::mutex mutex_;
};
template <class T> T *get_generator_or_default(const optional<Generator> &, const Generator &);
template <class T> T *check_generator(optional<Generator>);

namespace cuda {

inline const cudaDeviceProp *getDeviceProperties(DeviceIndex device) {
  static cudaDeviceProp properties;
  C10_CUDA_CHECK(cudaGetDeviceProperties(&properties, device));
  return &properties;
}
inline cudaDeviceProp *getCurrentDeviceProperties() {
  return const_cast<cudaDeviceProp *>(getDeviceProperties(0));
}
inline int warp_size() { return C10_WARP_SIZE; }
bool is_available();
::cublasContext *getCurrentCUDABlasHandle();
::cublasLtContext *getCurrentCUDABlasLtHandle();
template <class T> C10_HOST_DEVICE T ATenCeilDiv(T a, T b) { return (a + b - 1) / b; }

namespace philox {
inline C10_HOST_DEVICE std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState state) {
  return {state.seed_.val, state.offset_.val};
}
} // namespace philox

namespace detail {
const Generator &getDefaultCUDAGenerator(DeviceIndex = -1);
inline bool canUse32BitIndexMath(const Tensor &tensor, int64_t most = INT32_MAX) {
  return tensor.numel() < most;
}
/// Its layout is not followed, so no index that comes from it is known.
template <class T, class Index> struct TensorInfo {
  void reduceDim(int axis);
  int collapseDims(int except = -1);
  C10_HOST_DEVICE bool isContiguous() const { return dims == 1 && strides[0] == 1; }
  T *data;
  Index sizes[25];
  Index strides[25];
  int dims;
};
template <class T, class Index> TensorInfo<T, Index> getTensorInfo(const Tensor &tensor) {
  auto info = ::__cuvet::any<TensorInfo<T, Index>>();
  info.data = tensor.elements<T>(true);
  return info;
}
template <class T, class Index, int rank> struct IndexToOffset {
  static C10_HOST_DEVICE Index get(Index, const TensorInfo<T, Index> &) {
    return ::__cuvet::any<Index>();
  }
};
constexpr int CUDA_NUM_THREADS = 1024;
inline int GET_BLOCKS(int64_t count, int64_t threads = CUDA_NUM_THREADS) {
  TORCH_CHECK(count > 0);
  return (count - 1) / threads + 1;
}
} // namespace detail

} // namespace cuda
} // namespace at

namespace torch::cuda {
using namespace at::cuda;
inline void synchronize(int64_t = -1) { device_synchronize(); }
} // namespace torch::cuda
