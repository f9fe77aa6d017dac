// DEFINE: %{only} = --disable all --enable tensor-layout
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
#include <torch/extension.h>

__global__ void plain(const float *x) {}
__global__ void strided(const float *x, long rowStride, long columnStride) {}
__global__ void indices(const int *x) {}
__global__ void accessed(torch::PackedTensorAccessor32<float, 2> x) {}

void transposed(torch::Tensor x) {
    plain<<<1, 1>>>(x.t().data_ptr<float>()); // expect: tensor-layout
    // CHECK: without its strides, but that tensor is not contiguous
}

void madeContiguous(torch::Tensor x) { plain<<<1, 1>>>(x.t().contiguous().data_ptr<float>()); }

void asGiven(torch::Tensor x) { plain<<<1, 1>>>(x.data_ptr<float>()); }

void withStrides(torch::Tensor x) {
    auto turned = x.t();
    strided<<<1, 1>>>(turned.data_ptr<float>(), turned.stride(0), turned.stride(1));
}

void throughAnAccessor(torch::Tensor x) {
    auto turned = x.t();
    accessed<<<1, 1>>>(turned.packed_accessor32<float, 2>());
}

void tested(torch::Tensor x) {
    auto turned = x.t();
    TORCH_CHECK(turned.is_contiguous());
    plain<<<1, 1>>>(turned.data_ptr<float>());
}

void otherType(torch::Tensor x) {
    auto sums = torch::zeros({4}, x.options().dtype(torch::kDouble));
    plain<<<1, 1>>>(sums.data_ptr<float>()); // expect: tensor-layout
    // CHECK: asks for float32, but the tensor holds float64
}

void castToNarrower(torch::Tensor x) {
    auto order = torch::zeros({4}, x.options().dtype(torch::kLong));
    indices<<<1, 1>>>((int *)order.data_ptr()); // expect: tensor-layout
    // CHECK: a tensor of int64 is read as 'int'
}

void dispatched(torch::Tensor x) {
    auto copy = torch::zeros_like(x);
    AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "dispatched", [&] { copy.data_ptr<scalar_t>(); });
}
