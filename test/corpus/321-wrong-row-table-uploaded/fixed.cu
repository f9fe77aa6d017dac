#include <cstdlib>
#include <iostream>

void gpuTry(cudaError_t result)
{
    if (!result) return;
    std::cerr << "CUDA: " << cudaGetErrorString(result) << std::endl;
    std::abort();
}

const int STUDENTS = 6, EXAMS = 4;

__global__ void totals(int **marks, int *sum)
{
    int s = 0;
    for (int e = 0; e < EXAMS; e++) s += marks[threadIdx.x][e];
    sum[threadIdx.x] = s;
}

int main()
{
    int *rows[STUDENTS], *gpuRows[STUDENTS], **table, *dSum, sum[STUDENTS];
    for (int i = 0; i < STUDENTS; i++) {
        rows[i] = new int[EXAMS];
        for (int e = 0; e < EXAMS; e++) rows[i][e] = 10 * i + e;
        gpuTry(cudaMalloc(&gpuRows[i], EXAMS * sizeof(int)));
        gpuTry(cudaMemcpy(gpuRows[i], rows[i], EXAMS * sizeof(int), cudaMemcpyHostToDevice));
    }
    gpuTry(cudaMalloc(&table, STUDENTS * sizeof(int *)));
    gpuTry(cudaMalloc(&dSum, sizeof sum));
    gpuTry(cudaMemcpy(table, gpuRows, STUDENTS * sizeof(int *), cudaMemcpyHostToDevice));
    totals<<<1, STUDENTS>>>(table, dSum);
    gpuTry(cudaGetLastError());
    gpuTry(cudaMemcpy(sum, dSum, sizeof sum, cudaMemcpyDeviceToHost));

    int wrong = 0;
    for (int i = 0; i < STUDENTS; i++) {
        wrong += sum[i] != 40 * i + 6;
        gpuTry(cudaFree(gpuRows[i]));
        delete[] rows[i];
    }
    gpuTry(cudaFree(table));
    gpuTry(cudaFree(dSum));
    return wrong;
}
