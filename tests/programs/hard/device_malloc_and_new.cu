// Memory from device malloc and new is shared within a block, outlives its kernel and runs destructors.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <cstdlib>

const int BLOCKS = 3, THREADS = 16;

__device__ int dDestroyed;
__device__ int *dPerBlock[BLOCKS];

struct Cell {
    int value = 7;
    Cell *next = nullptr;
    __device__ Cell() {}
    __device__ Cell(int v, Cell *n) : value(v), next(n) {}
    __device__ ~Cell() { atomicAdd(&dDestroyed, value); }
};

__global__ void produce(Cell **lists) {
    __shared__ int *buffer;
    int t = threadIdx.x, id = blockIdx.x * THREADS + t;
    if (t == 0) dPerBlock[blockIdx.x] = buffer = (int *)malloc(THREADS * sizeof(int));
    __syncthreads();
    int n = t % 4 + 1;
    int *zeroed = new int[n]();
    Cell *defaults = new Cell[n], *head = nullptr;
    zeroed[0] = id;
    buffer[t] = 0;
    for (int i = 0; i < n; ++i) {
        buffer[t] += zeroed[i] + defaults[i].value;
        head = new Cell(id + i, head);
    }
    lists[id] = head;
    delete[] zeroed;
    delete[] defaults;
}

__global__ void consume(Cell **lists, int *out) {
    int id = blockIdx.x * THREADS + threadIdx.x;
    int code = dPerBlock[blockIdx.x][THREADS - 1 - threadIdx.x];
    for (Cell *c = lists[BLOCKS * THREADS - 1 - id], *next; c; c = next) {
        code = code * 10 + c->value;
        next = c->next;
        delete c;
    }
    out[id] = code;
    __syncthreads();
    if (threadIdx.x == 0) free(dPerBlock[blockIdx.x]);
}

int main() {
    int out[BLOCKS * THREADS], *dOut, destroyed;
    Cell **dLists;
    cudaMalloc(&dOut, sizeof out);
    cudaMalloc(&dLists, BLOCKS * THREADS * sizeof(Cell *));
    produce<<<BLOCKS, THREADS>>>(dLists);
    consume<<<BLOCKS, THREADS>>>(dLists, dOut);
    cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&destroyed, dDestroyed, sizeof destroyed);
    for (int i = 0; i < BLOCKS * THREADS; ++i) printf("%d%c", out[i], i % 8 == 7 ? '\n' : ' ');
    printf("destroyed %d\n", destroyed);
    cudaFree(dOut);
    cudaFree(dLists);
    return 0;
}
