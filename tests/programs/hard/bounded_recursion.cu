// Direct, tail, tree and mutual recursion of small run-time depth, with references to callers' locals.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

__device__ int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

__host__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__device__ int descendOdd(int n);
__device__ int descendEven(int n) { return n == 0 ? 1 : 2 * descendOdd(n - 1) + n; }
__device__ int descendOdd(int n) { return n == 0 ? 5 : descendEven(n - 1) - 3 * n; }

__device__ void hanoi(int discs, int from, int to, unsigned &trace) {
    if (discs == 0) return;
    int spare = 3 - from - to;
    hanoi(discs - 1, from, spare, trace);
    trace = trace * 31 + from * 3 + to;
    hanoi(discs - 1, spare, to, trace);
}

__device__ void sumRange(const int *values, int n, int *result) {
    if (n == 1) {
        *result = *values;
        return;
    }
    int halves[2];
    sumRange(values, n / 2, &halves[0]);
    sumRange(values + n / 2, n - n / 2, &halves[1]);
    *result = halves[0] + 2 * halves[1];
}

__global__ void recurse(const int *values, long long *out) {
    int t = threadIdx.x, sum;
    unsigned trace = t;
    hanoi(t % 5 + 1, 0, 2, trace);
    sumRange(values, 3 + t, &sum);
    out += 5 * t;
    out[0] = gcd(values[t] * 6, 84);
    out[1] = fibonacci(t + 1);
    out[2] = descendEven(t);
    out[3] = trace;
    out[4] = sum;
}

int main() {
    int values[10], *dValues;
    long long out[35], *dOut;
    for (int i = 0; i < 10; ++i) values[i] = fibonacci(i + 3) + i;
    cudaMalloc(&dValues, sizeof values);
    cudaMalloc(&dOut, sizeof out);
    cudaMemcpy(dValues, values, sizeof values, cudaMemcpyHostToDevice);
    recurse<<<1, 7>>>(dValues, dOut);
    cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 35; ++i) printf("%lld%c", out[i], i % 5 == 4 ? '\n' : ' ');
    cudaFree(dValues);
    cudaFree(dOut);
    return 0;
}
