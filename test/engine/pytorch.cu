// RUN: %{set-apart} && %expect %{alone}
// RUN: %expect %{alone} --cuda-path none
// Tensors give lengths, places and contents, with none of PyTorch's headers at hand.
#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>
#define ID (int)(blockIdx.x * blockDim.x + threadIdx.x)
#define LAUNCH(kernel, n, ...)                                                                     \
    kernel<<<((n) + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(__VA_ARGS__);          \
    C10_CUDA_KERNEL_LAUNCH_CHECK()

__global__ void twice(const float *x, float *y, int n) { // bounds: faulty
    if (ID < n) y[ID] = 2 * x[ID]; // expect: out-of-bounds
}
torch::Tensor oneForEachRow(torch::Tensor x) {
    TORCH_CHECK(x.dim() == 2);
    torch::Tensor y = torch::empty({x.size(0)}, x.options());
    LAUNCH(twice, x.numel(), x.data_ptr<float>(), y.data_ptr<float>(), x.numel());
    return y;
}

template <class T> __global__ void negate(const T *x, T *y, int n) { // bounds: proved races: proved
    if (ID < n) y[ID] = -x[ID];
}
torch::Tensor ofTheSameShape(torch::Tensor x) {
    torch::Tensor y = torch::empty_like(x);
    AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "negate", [&] {
        LAUNCH(negate, x.numel(), x.data_ptr<scalar_t>(), y.data_ptr<scalar_t>(), x.numel());
    });
    return y;
}

__global__ void whole(float *x) { x[ID] = 0; } // bounds: proved races: proved
void limitedByACheck(torch::Tensor x) {
    TORCH_CHECK(x.numel() % 256 == 0, "needs whole blocks");
    LAUNCH(whole, x.numel(), x.data_ptr<float>());
}

__global__ void total(const float *x, float *sum, int n) {
    if (ID < n) atomicAdd(sum, x[ID]); // expect: uninitialized-memory
}
torch::Tensor intoEmpty(torch::Tensor x) {
    torch::Tensor sum = torch::empty({1}, x.options());
    LAUNCH(total, x.numel(), x.data_ptr<float>(), sum.data_ptr<float>(), x.numel());
    return sum;
}

__global__ void scatter(const int *at, float *sums, int n) {
    if (ID < n) atomicAdd(sums + at[ID], 1); // expect: uninitialized-memory
}
torch::Tensor anywhereInEmpty(torch::Tensor at, int bins) {
    torch::Tensor sums = torch::empty({bins}, at.options().dtype(torch::kFloat));
    LAUNCH(scatter, at.numel(), at.data_ptr<int>(), sums.data_ptr<float>(), at.numel());
    return sums;
}

__global__ void count(float *sum, int n) {
    if (ID < n) atomicAdd(sum, 1);
}
torch::Tensor intoCleared(torch::Tensor x) {
    torch::Tensor sum = torch::empty({1}, x.options());
    sum.zero_();
    LAUNCH(count, x.numel(), sum.data_ptr<float>(), x.numel());
    return sum;
}

__global__ void fill(float *y, int n) {
    if (ID < n) y[ID] = 1;
}
torch::Tensor onTheCpu(int n) {
    torch::Tensor y = torch::zeros({n});
    LAUNCH(fill, n, y.data_ptr<float>(), n); // expect: host-pointer-to-kernel
    return y;
}

__global__ void rows(torch::PackedTensorAccessor32<float, 2> x) { // bounds: proved races: proved
    if (ID < x.size(0)) x[ID][0] = 0;
}
void throughAnAccessor(torch::Tensor x) {
    TORCH_CHECK(x.size(1) > 0);
    LAUNCH(rows, x.size(0), x.packed_accessor32<float, 2>());
}

torch::Tensor copiedToTheCpu(torch::Tensor x) {
    torch::Tensor y = x.cpu();
    LAUNCH(fill, y.numel(), y.data_ptr<float>(), y.numel()); // expect: host-pointer-to-kernel
    return y;
}

__global__ void pastAClone(float *y, int n) { // bounds: faulty
    if (ID <= n) y[ID] = 1; // expect: out-of-bounds
}
torch::Tensor cloned(torch::Tensor x) {
    torch::Tensor y = (x + 1).clone();
    LAUNCH(pastAClone, x.numel() + 1, y.data_ptr<float>(), x.numel());
    return y;
}

// A dispatch may have cases that the checks before it rule out.
#define EIGHTH_OF_SIXTEEN_BYTES(T) reinterpret_cast<const T *>(&raw)[7]
#define DISPATCH(kernel, x)                                                                        \
    AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "",                                       \
                                        [&] { LAUNCH(kernel<scalar_t>, 1, int4{}); })
template <class T> __global__ void ofCheckedType(int4 raw) { // bounds: sampled
    float eighth = EIGHTH_OF_SIXTEEN_BYTES(T);
}
template <class T> __global__ void ofCheckedWidth(int4 raw) { // bounds: sampled
    float eighth = EIGHTH_OF_SIXTEEN_BYTES(T);
}
template <class T> __global__ void ofWrongWidth(int4 raw) { // bounds: faulty
    float eighth = EIGHTH_OF_SIXTEEN_BYTES(T); // expect: out-of-bounds
}
template <class T> __global__ void ofEarlierBranch(int4 raw) { // bounds: sampled
    float eighth = EIGHTH_OF_SIXTEEN_BYTES(T);
}
void checkedInABranch(torch::Tensor x, int mode) {
    if (mode == 1) { TORCH_CHECK(x.element_size() == 2 && x.dim() == 2); }
    else { TORCH_CHECK(x.dim() == 3); }
    if (mode == 1) DISPATCH(ofEarlierBranch, x);
}
void dispatched(torch::Tensor x, torch::Tensor y, torch::Tensor z) {
    TORCH_CHECK(x.scalar_type() == at::kHalf && y.element_size() == 2 && z.element_size() <= 4);
    DISPATCH(ofCheckedType, x);
    DISPATCH(ofCheckedWidth, y);
    DISPATCH(ofWrongWidth, z);
}

using Info = at::cuda::detail::TensorInfo<float, int>;
__global__ void anyLayout(Info x, int n) { // bounds: undecided
    if (ID < n) atomicAdd(x.data + at::cuda::detail::IndexToOffset<float, int, -1>::get(ID, x), 1);
}
void throughAnInfo(torch::Tensor x) {
    LAUNCH(anyLayout, x.numel(), (at::cuda::detail::getTensorInfo<float, int>(x)), x.numel());
}

__global__ void onePast(float *y, int n) { // bounds: faulty
    y[n] = 0; // expect: out-of-bounds
}
struct Derived : torch::autograd::Function<Derived> {
    static torch::Tensor forward(torch::autograd::AutogradContext *context, torch::Tensor x, int n) {
        context->saved_data["n"] = n;
        context->save_for_backward({x});
        onePast<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), n);
        return x;
    }
};
torch::Tensor applied(torch::Tensor x) {
    torch::Tensor y = Derived::apply(x.new_zeros({4}), 4);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return y.true_divide_(2);
}
static auto registry = torch::RegisterOperators().op("test::rows", &throughAnAccessor);

__device__ at::Half __shfl_up(at::Half value, unsigned by) { return __shfl_up(value.operator __half(), by); }

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
    m.def("negate", &ofTheSameShape);
    m.def("cloned", py::overload_cast<torch::Tensor>(&cloned));
    py::class_<Info>(m, "Info").def(py::init<>());
}
