// The spellings of PyTorch's stable ABI.

using AtenTensorHandle = AtenTensorOpaque *;
using AOTITorchError = int32_t;
using StableIValue = uint64_t;
#define AOTI_TORCH_SUCCESS 0
inline AOTITorchError aoti_torch_get_current_cuda_stream(int32_t, void **stream) {
  *stream = c10::cuda::getCurrentCUDAStream().stream();
  return AOTI_TORCH_SUCCESS;
}

AOTITorchError torch_get_current_cuda_blas_handle(void **handle);

namespace torch::stable {

using at::Tensor;
using c10::Device;
using c10::DeviceType;
using c10::Layout;
using c10::MemoryFormat;
using c10::ScalarType;

namespace accelerator {
using c10::DeviceGuard;
using DeviceIndex = int32_t;
DeviceIndex getCurrentDeviceIndex();
inline c10::cuda::CUDAStream getCurrentStream(DeviceIndex) {
  return c10::cuda::getCurrentCUDAStream();
}
} // namespace accelerator

/// An option that may be left out.
struct Option : TensorOptions {
  Option() {}
  Option(nullopt_t) {}
  Option(ScalarType type) : TensorOptions(type) {}
  Option(Device device) : TensorOptions(device) {}
  Option(DeviceType place) : TensorOptions(place) {}
  Option(Layout) {}
  Option(MemoryFormat) {}
  Option(bool isWanted) { isPinned = isWanted; }
  Option(const optional<ScalarType> &) : TensorOptions(::__cuvet::any<ScalarType>()) {}
  Option(const optional<Device> &) : TensorOptions(::__cuvet::any<DeviceType>()) {}
};
#define CUVET_OPTIONS Option a = {}, Option b = {}, Option c = {}, Option d = {}, Option = {}
#define CUVET_MERGED a.merge_in(b).merge_in(c).merge_in(d)
inline Tensor empty(IntArrayRef shape, CUVET_OPTIONS) {
  return Tensor::made(shape, CUVET_MERGED, false);
}
inline Tensor full(IntArrayRef shape, double, CUVET_OPTIONS) {
  return Tensor::made(shape, CUVET_MERGED, true);
}
inline Tensor new_empty(const Tensor &like, IntArrayRef shape, CUVET_OPTIONS) {
  return like.new_empty(shape, CUVET_MERGED);
}
inline Tensor new_zeros(const Tensor &like, IntArrayRef shape, CUVET_OPTIONS) {
  return like.new_zeros(shape, CUVET_MERGED);
}
inline Tensor to(const Tensor &tensor, CUVET_OPTIONS, Option = {}) {
  return tensor.to(CUVET_MERGED);
}
#undef CUVET_OPTIONS
#undef CUVET_MERGED
inline Tensor contiguous(const Tensor &tensor, MemoryFormat format = MemoryFormat::Contiguous) {
  return tensor.contiguous(format);
}
inline Tensor view(const Tensor &tensor, IntArrayRef shape) { return tensor.view(shape); }
inline Tensor select(const Tensor &tensor, int64_t axis, int64_t index) {
  return tensor.select(axis, index);
}
inline Tensor zero_(const Tensor &tensor) { return tensor.zero_(); }
inline Tensor fill_(const Tensor &tensor, double) { return tensor.fill_(); }
inline Tensor copy_(const Tensor &tensor, CUVET_OPERANDS) { return tensor.copy_(); }
using at::amax;
using at::clone;
using at::empty_like;
using at::flatten;
using at::from_blob;
using at::matmul;
using at::narrow;
using at::pad;
using at::reshape;
using at::squeeze;
using at::sum;
using at::sum_out;
using at::transpose;
using at::unsqueeze;

} // namespace torch::stable
