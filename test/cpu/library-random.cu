// cuRAND's numbers. The expected ones are from NVIDIA's own generators, run on the host.
// RUN: cuvet nvcc --device cpu %s -o %t
// RUN: cuvet run --device cpu %t 2>&1 | FileCheck %s --implicit-check-not 'not checked'
// CHECK: cudaSuccess, 0 failures
// CHECK: a clean run
#include "Inputs/library-expect.h"

#include <curand_kernel.h>

/// Draws with each function in turn.
template <class State> __device__ void draw(unsigned long long sequence, double *out) {
    State state;
    curand_init(0x123456789abcull, sequence, 0x100000003ull, &state);
    *out++ = curand(&state);
    *out++ = curand_uniform(&state);
    *out++ = curand_uniform_double(&state);
    *out++ = curand_normal(&state);
    *out++ = curand_normal_double(&state);
    *out++ = curand_normal(&state);
    *out++ = curand_log_normal(&state, 1, 0.5f);
    skipahead(1001, &state);
    skipahead_sequence(~0ull, &state);
    *out++ = curand(&state);
}

template <class State> __global__ void drawAll(double *out) {
    draw<State>(1000000 + threadIdx.x, out + 8 * (99 - threadIdx.x));
}

template <class State> std::vector<double> drawnByLastThread() {
    OnGpu<double> out{std::vector<double>(800)};
    drawAll<State><<<1, 100>>>(out);
    EXPECT(!cudaGetLastError());
    return out.read();
}

/// The last number of each of some calls, which go round the generator's 4096 sequences.
std::vector<double> generate(curandGenerator_t generator) {
    OnGpu<unsigned> bits{std::vector<unsigned>(5000)};
    OnGpu<float> floats{std::vector<float>(9000)};
    OnGpu<double> doubles{std::vector<double>(10)};
    std::vector<double> last;
    curandSetPseudoRandomGeneratorSeed(generator, 42);
    curandSetGeneratorOffset(generator, 10000);
    curandGenerate(generator, bits, 5000), last.push_back(bits.read().back());
    curandGenerateUniform(generator, floats, 9000), last.push_back(floats.read().back());
    curandGenerateNormal(generator, floats, 9000, 5, 2), last.push_back(floats.read().back());
    curandGenerateUniformDouble(generator, doubles, 10), last.push_back(doubles.read().back());
    curandGenerateLogNormalDouble(generator, doubles, 10, 0, 1), last.push_back(doubles.read().back());
    curandSetPseudoRandomGeneratorSeed(generator, 43);
    curandGenerate(generator, bits, 5000), last.push_back(bits.read().back());
    curandGenerateNormal(generator, floats, 9000, 5, 2);
    curandSetPseudoRandomGeneratorSeed(generator, 43);
    curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DEFAULT);
    curandGenerate(generator, bits, 5000), last.push_back(bits.read().back());
    return last;
}

/// Whole numbers must be the same.
void compare(std::vector<double> values, std::vector<double> wanted) {
    for (size_t i = 0; i < wanted.size(); ++i)
        if (wanted[i] == floor(wanted[i]) ? values[i] != wanted[i] : !isNear(values[i], wanted[i]))
            ++failures, printf("number %zu is %.10g, not %.10g\n", i, values[i], wanted[i]);
}

int main() {
    compare(drawnByLastThread<curandState>(),
            {2893704047, 0.834215343, 0.8250636089, -2.373217344, -0.2897538733, 0.2818333507, 1.419276237, 3063815803});
    compare(drawnByLastThread<curandStatePhilox4_32_10_t>(),
            {3578170426, 0.5577135086, 0.4027994871, -0.3527798355, -0.3852191664, -0.06809396297, 1.807343841, 2268971892});
    curandGenerator_t generator;
    EXPECT(!curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    compare(generate(generator),
            {1298143705, 0.5523920655, 5.179521084, 0.6935571862, 4.715894208, 1831861250, 2001170748});
    EXPECT(!curandDestroyGenerator(generator));
    return finish();
}
