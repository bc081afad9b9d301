// Device function pointers are called from tables, parameters, lambdas and values read by the host.
// may be refused: function-pointer
#include <cstdio>

typedef int (*BinaryOp)(int, int);

__device__ int add(int a, int b) { return a + b; }
__device__ int subtract(int a, int b) { return a - b; }
__device__ int larger(int a, int b) { return a > b ? a : b; }
template <int K> __device__ int blend(int a, int b) { return (a * K + b) % 1000; }

__device__ BinaryOp dTable[4] = {add, subtract, larger, blend<3>};
__device__ BinaryOp dExported = blend<7>;

__device__ int fold(const int *values, int n, BinaryOp op) {
    int acc = values[0];
    for (int i = 1; i < n; ++i) acc = (*op)(acc, values[i]);
    return acc;
}

__device__ BinaryOp select(int code) {
    if (code == 0) return nullptr;
    if (code == 1) return [](int a, int b) { return a ^ (b << 1); };
    return code % 2 ? &subtract : &larger;
}

__global__ void apply(const int *values, int *out, BinaryOp fromHost) {
    int t = threadIdx.x;
    BinaryOp chosen = select(t);
    out[3 * t] = fold(values + t, 5, dTable[t % 4]);
    out[3 * t + 1] = chosen ? fold(values, 6, chosen) + 1000 * (chosen == dTable[2]) : -1;
    out[3 * t + 2] = fromHost(values[t], t);
}

__global__ void patchTable() { dTable[0] = blend<11>; }

int main() {
    int values[12], out[18], *dValues, *dOut;
    for (int i = 0; i < 12; ++i) values[i] = (i * 29 + 5) % 47;
    cudaMalloc(&dValues, sizeof values);
    cudaMalloc(&dOut, sizeof out);
    cudaMemcpy(dValues, values, sizeof values, cudaMemcpyHostToDevice);
    BinaryOp ops[2];
    cudaMemcpyFromSymbol(&ops[0], dExported, sizeof(BinaryOp));
    cudaMemcpyFromSymbol(&ops[1], dTable, sizeof(BinaryOp), sizeof(BinaryOp));
    for (BinaryOp op : ops) {
        apply<<<1, 6>>>(dValues, dOut, op);
        patchTable<<<1, 1>>>();
        cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost);
        for (int i = 0; i < 18; ++i) printf("%d%c", out[i], i == 17 ? '\n' : ' ');
    }
    cudaFree(dValues);
    cudaFree(dOut);
    return 0;
}
