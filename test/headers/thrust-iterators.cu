// Parses with and without a toolkit: Thrust's iterators, tuples, complex and random numbers.
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/tuple.h>

__global__ void scatter(thrust::complex<float> *points) {
  thrust::default_random_engine engine(7);
  engine.discard(threadIdx.x);
  thrust::uniform_real_distribution<float> uniform(-1, 1);
  thrust::complex<float> z(uniform(engine), uniform(engine));
  z = z * z + 0.5f;
  float radius, angle;
  thrust::tie(radius, angle) = thrust::make_tuple(thrust::abs(z), thrust::arg(z));
  points[threadIdx.x] = thrust::polar(radius, angle);
}

struct Add {
  template <class Tuple> __host__ __device__ void operator()(Tuple t) const {
    thrust::get<0>(t) += thrust::get<1>(t);
  }
};

struct Halve {
  __host__ __device__ int operator()(int x) const { return x / 2; }
};

int main() {
  thrust::device_vector<thrust::complex<float>> points(32);
  scatter<<<1, 32>>>(thrust::raw_pointer_cast(points.data()));
  thrust::device_vector<int> a(8), b(8);
  auto both = thrust::make_zip_iterator(thrust::make_tuple(a.begin(), b.begin()));
  thrust::for_each(both, both + 8, Add());
  auto keys = thrust::make_transform_iterator(thrust::make_counting_iterator(0), Halve());
  thrust::reduce_by_key(keys, keys + 8, thrust::make_permutation_iterator(a.rbegin(), keys),
                        thrust::make_discard_iterator(), b.begin());
  thrust::tuple<int, int> first = both[0];
  return thrust::lower_bound(a.begin(), a.end(), thrust::get<0>(first)) - a.begin();
}
