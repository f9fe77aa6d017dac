#include <stdexcept>
#include <vector>

inline void chk(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T> struct PageLocked {
    using value_type = T;
    PageLocked() = default;
    template <class U> PageLocked(const PageLocked<U> &) {}
    T *allocate(size_t n) { T *p; chk(cudaMallocHost(&p, n * sizeof(T))); return p; }
    void deallocate(T *p, size_t) { chk(cudaFreeHost(p)); }
    bool operator==(const PageLocked &) const { return true; }
    bool operator!=(const PageLocked &) const { return false; }
};
using Prices = std::vector<int, PageLocked<int>>;

__global__ void discount(int *cents, int off) { cents[threadIdx.x] -= off; }

template <class Container> void applyDiscount(Container &c, int off) {
    discount<<<1, c.size()>>>(c.data(), off);
    chk(cudaGetLastError());
    chk(cudaDeviceSynchronize());
}

int main() {
    Prices regular(30, 500);
    applyDiscount(regular, 20);
    Prices members(regular.begin(), regular.end());
    applyDiscount(members, 50);
    return regular.back() == 480 && members.back() == 430 ? 0 : 1;
}
