#include <cstdlib>
#include <iostream>
#include <vector>

inline void verify(cudaError_t code, const char *step) {
    if (code != cudaSuccess) {
        std::cerr << step << ": " << cudaGetErrorString(code) << '\n';
        std::exit(2);
    }
}

template <typename T>
class DeviceLog {
    T *items = nullptr;
    size_t used = 0, capacity = 4;

    void grow() {
        capacity *= 2;
        T *bigger = nullptr;
        verify(cudaMalloc(&bigger, capacity * sizeof(T)), "grow");
        verify(cudaMemcpy(bigger, items, capacity * sizeof(T), cudaMemcpyDeviceToDevice), "move");
        verify(cudaFree(items), "release");
        items = bigger;
    }

public:
    DeviceLog() { verify(cudaMalloc(&items, capacity * sizeof(T)), "create"); }
    DeviceLog(const DeviceLog &) = delete;
    ~DeviceLog() { verify(cudaFree(items), "release"); }
    void append(const T &value) {
        if (used == capacity) grow();
        verify(cudaMemcpy(items + used, &value, sizeof(T), cudaMemcpyHostToDevice), "append");
        ++used;
    }
    std::vector<T> contents() const {
        std::vector<T> out(used);
        verify(cudaMemcpy(out.data(), items, used * sizeof(T), cudaMemcpyDeviceToHost), "read");
        return out;
    }
};

int main() {
    DeviceLog<long> entries;
    for (long i = 0; i < 50; ++i) entries.append(i * i);
    std::vector<long> all = entries.contents();
    for (long i = 0; i < 50; ++i)
        if (all[i] != i * i) return 1;
    return 0;
}
