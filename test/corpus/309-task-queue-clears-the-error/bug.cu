#include <deque>
#include <functional>
#include <stdexcept>

inline void expect(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

class TaskQueue {
public:
    void post(std::function<void()> task) { pending_.push_back(std::move(task)); }
    void drain() {
        while (!pending_.empty()) {
            pending_.front()();
            pending_.pop_front();
            (void)cudaGetLastError();
        }
        expect(cudaDeviceSynchronize());
    }
private:
    std::deque<std::function<void()>> pending_;
};

__global__ void deposit(int *accounts, int amount) { accounts[threadIdx.x] += amount; }

int main() {
    int balance[16], *accounts;
    expect(cudaMalloc(&accounts, sizeof balance));
    expect(cudaMemset(accounts, 0, sizeof balance));

    TaskQueue queue;
    for (int amount : {5, 20, 100})
        queue.post([=] { deposit<<<1, 16>>>(accounts, amount); });
    queue.drain();
    expect(cudaGetLastError());

    expect(cudaMemcpy(balance, accounts, sizeof balance, cudaMemcpyDeviceToHost));
    expect(cudaFree(accounts));
    for (int b : balance)
        if (b != 125) return 1;
    return 0;
}
