// Thrust's answers, against those of the standard library and of arithmetic.
// RUN: cuvet nvcc --device cpu --extended-lambda %s -o %t
// RUN: cuvet run --device cpu %t 2>&1 | FileCheck %s --implicit-check-not 'not checked'
// CHECK: cudaSuccess, 0 failures
// CHECK: a clean run
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

#include "Inputs/library-expect.h"

#include <algorithm>
#include <iterator>
#include <list>
#include <sstream>

using namespace thrust::placeholders;
using Ints = thrust::device_vector<int>;
#define ALL(vector) (vector).begin(), (vector).end()

bool holds(const Ints &vector, std::vector<int> wanted) {
    const thrust::host_vector<int> copy = vector;
    return std::equal(ALL(copy), ALL(wanted));
}

struct AddTo {
    template <class Tuple> __device__ void operator()(Tuple pair) {
        thrust::get<1>(pair) += thrust::get<0>(pair);
    }
};
struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

void vectors() {
    Ints v(3);
    v[1] = 5, v[2] = v[1], v[2] += 2, ++v[0];
    v.push_back(9);
    v.insert(v.begin() + 1, 4);
    v.erase(v.begin() + 2);
    v.resize(6, 8);
    EXPECT(holds(v, {1, 4, 7, 9, 8, 8}) && v.back() == 8);
    EXPECT(holds(Ints(v.rbegin(), v.rend() - 3), {8, 8, 9}));
    std::ostringstream text;
    thrust::copy(ALL(v), std::ostream_iterator<int>(text, " "));
    text << v[1];
    EXPECT(text.str() == "1 4 7 9 8 8 4");
    const std::list<double> list{1.5, 2.5};
    v = Ints(ALL(list));
    const thrust::device_vector<float> floats = v;
    EXPECT(holds(v, {1, 2}) && floats[1] == 2.0f && v == Ints{1, 2});
    thrust::host_vector<bool> flags(2, true);
    EXPECT(flags.data()[1]);
}

void elements() {
    Ints v(5), w(5, 10);
    thrust::sequence(ALL(v), 1, 2);
    thrust::transform(ALL(v), w.begin(), w.begin(), 2 * _1 + _2);
    EXPECT(holds(w, {12, 16, 20, 24, 28}));
    thrust::for_each_n(thrust::make_zip_iterator(v.begin(), w.begin()), 4, AddTo());
    thrust::for_each(ALL(w), _1 -= 3);
    thrust::replace(ALL(w), 16, 0);
    thrust::reverse(ALL(w));
    EXPECT(holds(w, {25, 28, 22, 0, 10}));
    const Ints map{4, 0, 1, 3, 2};
    thrust::gather(ALL(map), v.begin(), w.begin());
    EXPECT(holds(w, {9, 1, 3, 7, 5}));
    thrust::scatter(ALL(v), map.begin(), w.begin());
    thrust::fill_n(thrust::make_permutation_iterator(w.begin(), map.begin()), 1, v[3]);
    EXPECT(holds(w, {3, 5, 9, 7, 7}));

    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    int *raw = thrust::raw_pointer_cast(v.data());
    thrust::tabulate(thrust::cuda::par.on(stream), raw, raw + 5, [] __device__(int i) { return i * i; });
    EXPECT(holds(v, {0, 1, 4, 9, 16}) && thrust::reduce(thrust::device, raw, raw + 5) == 30);
    cudaStreamDestroy(stream);
}

void sums() {
    const Ints v{3, 1, 4, 1, 5}, keys{7, 7, 2, 2, 2};
    Ints w(5), runs(5);
    thrust::inclusive_scan(ALL(v), w.begin());
    EXPECT(holds(w, {3, 4, 8, 9, 14}));
    thrust::adjacent_difference(ALL(w), w.begin());
    thrust::exclusive_scan(ALL(w), w.begin(), 2, thrust::maximum<int>());
    EXPECT(holds(w, {2, 3, 3, 4, 4}));
    thrust::exclusive_scan_by_key(ALL(keys), v.begin(), w.begin());
    EXPECT(holds(w, {0, 3, 0, 4, 5}));
    const auto ends = thrust::reduce_by_key(ALL(keys), v.begin(), runs.begin(), w.begin());
    EXPECT(ends.second - w.begin() == 2 && runs[1] == 2 && w[0] == 4 && w[1] == 10);
    thrust::reduce_by_key(ALL(keys), thrust::constant_iterator<int>(1), thrust::make_discard_iterator(), w.begin());
    EXPECT(w[1] == 3 && thrust::count(ALL(v), 1) == 2 && thrust::count_if(ALL(v), _1 > 2) == 3);
    EXPECT(thrust::inner_product(ALL(v), keys.begin(), 0) == 48);
    EXPECT(thrust::transform_reduce(ALL(v), thrust::square<int>(), 0, thrust::plus<int>()) == 52);
    const thrust::counting_iterator<long> zero(0);
    EXPECT(thrust::reduce(zero, zero + 100001) == 5000050000);

    // Added one after the other, these would be wrong by 1%.
    thrust::device_vector<float> tenths(1 << 20, 0.1f);
    EXPECT(isNear(thrust::reduce(ALL(tenths)), 104857.6));
    thrust::inclusive_scan(ALL(tenths), tenths.begin());
    EXPECT(isNear(tenths[499999], 50000) && isNear(tenths.back(), 104857.6));
    const thrust::device_vector<thrust::complex<float>> turns(4, {0, 1});
    EXPECT(thrust::reduce(ALL(turns)) * thrust::complex<float>(0, 0.5) + 1.0 == -1.0);
}

void selections() {
    Ints v{3, 3, 8, 1, 8, 8, 5}, w(7);
    const auto extremes = thrust::minmax_element(ALL(v));
    EXPECT(*extremes.first == 1 && thrust::max_element(ALL(v)) == v.begin() + 2);
    EXPECT(thrust::find(ALL(v), 8) - v.begin() == 2 && thrust::find(ALL(v), 9) == v.end());
    EXPECT(thrust::all_of(ALL(v), _1 > 0) && !thrust::any_of(ALL(v), _1 > 8));
    w.erase(thrust::copy_if(ALL(v), w.begin(), _1 % 2 == 1), w.end());
    v.erase(thrust::unique(ALL(v)), v.end());
    EXPECT(holds(w, {3, 3, 1, 5}) && holds(v, {3, 8, 1, 8, 5}));
    EXPECT(thrust::stable_partition(ALL(v), _1 > 4) == v.begin() + 3 && holds(v, {8, 8, 5, 3, 1}));
    v.erase(thrust::remove(ALL(v), 8), v.end());
    EXPECT(holds(v, {5, 3, 1}));
}

__global__ void sortInThread(int *values) { thrust::sort(thrust::seq, values, values + 3); }

void sorts() {
    std::vector<int> wanted(3000);
    for (int &value : wanted)
        value = rand() - RAND_MAX / 2;
    Ints v = wanted;
    thrust::stable_sort(ALL(v), ByLastDigit());
    std::stable_sort(ALL(wanted), ByLastDigit());
    EXPECT(holds(v, wanted));
    thrust::sort(ALL(v));
    std::sort(ALL(wanted));
    EXPECT(holds(v, wanted) && thrust::is_sorted(ALL(v)));

    thrust::device_vector<float> keys{-1.5f, 2, -7, 2};
    Ints a{0, 1, 2, 3}, b{4, 5, 6, 7};
    thrust::stable_sort_by_key(ALL(keys), thrust::make_zip_iterator(a.begin(), b.begin()), thrust::greater<float>());
    EXPECT(holds(a, {1, 3, 0, 2}) && holds(b, {5, 7, 4, 6}) && keys[3] == -7);
    sortInThread<<<1, 1>>>(a.data().get());
    EXPECT(cudaGetLastError() == cudaSuccess && holds(a, {0, 1, 3, 2}));

    a = Ints{1, 2, 2, 5}, b = Ints{2, 3, 5, 9}, v.resize(4);
    thrust::upper_bound(ALL(a), ALL(b), v.begin());
    EXPECT(holds(v, {3, 3, 4, 4}) && thrust::lower_bound(ALL(a), 2) == a.begin() + 1);
    EXPECT(thrust::binary_search(ALL(a), 5) && !thrust::binary_search(ALL(a), 3));
    v.resize(8);
    thrust::merge(ALL(a), ALL(b), v.begin());
    EXPECT(holds(v, {1, 2, 2, 2, 3, 5, 5, 9}));
    v.erase(thrust::set_union(ALL(a), ALL(b), v.begin()), v.end());
    EXPECT(holds(v, {1, 2, 2, 3, 5, 9}));
    v.erase(thrust::set_difference(ALL(a), ALL(b), v.begin()), v.end());
    EXPECT(holds(v, {1, 2}));
}

void randomNumbers() {
    // The C++ standard gives the 10000th number.
    thrust::default_random_engine engine;
    engine.discard(9999);
    thrust::default_random_engine second = engine, third = engine, fourth = engine;
    EXPECT(engine() == 399268537);
    EXPECT(isNear(thrust::uniform_real_distribution<float>(1, 3)(second), 1.3718478));
    EXPECT(thrust::uniform_int_distribution<int>(0, 999)(third) == 185);
    EXPECT(isNear(thrust::normal_distribution<double>(0, 1)(fourth), -0.8930175));
}

int main() {
    vectors(), elements(), sums(), selections(), sorts(), randomNumbers();
    return finish();
}
