#include <cstdlib>
#include <iostream>
#include <memory>

inline void verify(cudaError_t code, const char *step) {
    if (code != cudaSuccess) {
        std::cerr << step << ": " << cudaGetErrorString(code) << '\n';
        std::exit(2);
    }
}

struct Camera {
    float rotation[3][3];
    float origin[3];
    float focal, skew, nearPlane, farPlane;
};
__constant__ Camera activeCamera;

__global__ void depthOfPlanes(float *depth) {
    depth[threadIdx.x] = activeCamera.nearPlane + activeCamera.focal * threadIdx.x;
}

int main() {
    auto camera = std::make_shared<Camera>();
    camera->focal = 2.0f;
    camera->nearPlane = 0.25f;

    auto activate = [](const std::shared_ptr<Camera> &cam) {
        verify(cudaMemcpyToSymbolAsync(activeCamera, cam.get(), sizeof(*cam)), "camera");
    };
    activate(camera);

    float depth[16], *d_depth;
    verify(cudaMalloc(&d_depth, sizeof depth), "allocate");
    depthOfPlanes<<<1, 16>>>(d_depth);
    verify(cudaGetLastError(), "launch");
    verify(cudaMemcpy(depth, d_depth, sizeof depth, cudaMemcpyDeviceToHost), "read");
    verify(cudaFree(d_depth), "free");
    return depth[15] == 30.25f ? 0 : 1;
}
