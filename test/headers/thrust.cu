// Parses with and without a toolkit: the commonly used part of Thrust.
#include <iostream>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

__global__ void thrustKernel(float *, const float *) {}

void useThrust(float *raw, const std::vector<float> &input, cudaStream_t stream) {
  thrust::host_vector<int> counts(10, 1);
  thrust::device_vector<float> a = counts, b(input.begin(), input.end()), c(4);
  thrust::device_ptr<float> wrapped(raw);
  a[0] = b[1] + 1;
  thrustKernel<<<1, 1>>>(thrust::raw_pointer_cast(&a[0]), b.data().get());
  thrust::sort(thrust::cuda::par.on(stream), wrapped, wrapped + 4, thrust::greater<float>());
  thrust::transform(a.begin(), a.end(), c.begin(), [] __host__ __device__(float x) { return x; });
  thrust::copy(thrust::make_counting_iterator(0), thrust::make_counting_iterator(4), c.begin());
  static_assert(sizeof(thrust::reduce(a.begin(), a.end())) == sizeof(float), "");
  static_assert(sizeof(thrust::reduce(thrust::device, raw, raw + 4, 0.0)) == sizeof(double), "");
  std::cout << a[0] << thrust::max_element(a.begin(), a.end()) - a.begin();
  counts = a;
}
