// A table of pointers to separate allocations is read, permuted and extended by kernels.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

const int BATCH = 12, LENGTH = 20;

__global__ void addNeighbour(int *const *outputs, const int *const *inputs) {
    int b = blockIdx.x, t = threadIdx.x;
    outputs[b][t] += (b + 1) * inputs[b][LENGTH - 1 - t];
}

__global__ void reverseTable(int **table) {
    __shared__ int *copy[BATCH];
    copy[threadIdx.x] = table[threadIdx.x];
    __syncthreads();
    table[threadIdx.x] = copy[BATCH - 1 - threadIdx.x];
}

__global__ void pointAtLargest(int **rows, int **largest) {
    int *row = rows[threadIdx.x], **best = largest + threadIdx.x;
    *best = row;
    for (int *p = row; p < row + LENGTH; ++p)
        if (*p > **best) *best = p;
}

int main() {
    int *rows[BATCH], *largest[BATCH], **dRows, **dLargest, h[LENGTH];
    for (int b = 0; b < BATCH; ++b) {
        for (int i = 0; i < LENGTH; ++i) h[i] = (i * 7 + b * b) % 23;
        cudaMalloc(&rows[b], sizeof h + 100 * b);
        cudaMemcpy(rows[b], h, sizeof h, cudaMemcpyHostToDevice);
    }
    cudaMalloc(&dRows, sizeof rows);
    cudaMalloc(&dLargest, sizeof largest);
    cudaMemcpy(dRows, rows, sizeof rows, cudaMemcpyHostToDevice);

    addNeighbour<<<BATCH / 2, LENGTH>>>(dRows, dRows + BATCH / 2);
    reverseTable<<<1, BATCH>>>(dRows);
    addNeighbour<<<BATCH / 2, LENGTH>>>(dRows, dRows + BATCH / 2);
    pointAtLargest<<<1, BATCH>>>(dRows, dLargest);

    cudaMemcpy(largest, dLargest, sizeof largest, cudaMemcpyDeviceToHost);
    for (int b = 0; b < BATCH; ++b) {
        int *peak = largest[BATCH - 1 - b], value, sum = 0;
        cudaMemcpy(&value, peak, sizeof value, cudaMemcpyDeviceToHost);
        cudaMemcpy(h, rows[b], sizeof h, cudaMemcpyDeviceToHost);
        for (int i = 0; i < LENGTH; ++i) sum += (i + 1) * h[i];
        printf("row %d: peak %d at %d checksum %d\n", b, value, int(peak - rows[b]), sum);
        cudaFree(rows[b]);
    }
    cudaFree(dRows);
    cudaFree(dLargest);
    return 0;
}
