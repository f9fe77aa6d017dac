// Lets one program hold many small ones; its argument names the one to run.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

inline std::map<std::string, void (*)()> scenarios;

#define SCENARIO(name)                                                                             \
    void name();                                                                                   \
    const bool name##Listed = (scenarios[#name] = name);                                           \
    void name()

#define OK(call) ((call) ? (printf("line %d failed\n", __LINE__), exit(3)) : void())
#define DONE() (OK(cudaGetLastError()), OK(cudaDeviceSynchronize()))

/// Device memory that is zeroed and freed.
template <typename T = int> struct Zeros {
    explicit Zeros(size_t count) {
        OK(cudaMalloc(&data, count * sizeof(T)));
        OK(cudaMemset(data, 0, count * sizeof(T)));
    }
    ~Zeros() { cudaFree(data); }
    operator T *() const { return data; }
    T *data = nullptr;
};

int main(int, char **argv) { scenarios.at(argv[1])(); }
