// What OpenCL's printf lacks.
// expected from: the C library's printf, given the same calls
#include <cstdio>

__constant__ char in_constant[8] = "const";

template <class... Values> __device__ void log(const char *format, Values... values) {
  printf(format, values...);
}

__global__ void report(const char *in_global, int n) {
  __shared__ char in_shared[4];
  char in_private[8] = "private";
  in_shared[0] = 's';
  in_shared[1] = 0;
  printf("[%s] [%8s] [%-4s] [%.3s]\n", in_global, in_constant, in_shared, in_private);
  printf("[%*s] [%-*s] [%.*s] [%6.2s]\n", n, "a", n, in_shared, n - 3, in_global, "literal");
  printf("[%s]\n", n > 3 ? in_global : in_private);
  printf("[%*d] [%*d] [%.*f] [%*d]\n", n, 7, -n, 7, n - 3, 2.5f / n, 4, 1);
  printf(n > 3 ? "many %d\n" : "few %d\n", n);
  log("first %d\n", n);
  log("second %d\n", n + 1);
  const char *label = n % 2 ? "odd" : "even";
  printf("%s %zu %llx %hhd %hu %c 50%%\n", label, sizeof(long) + n, -1ULL * n, 60 * n, -n, 60 + n);
  printf("%.12f %.3e %llu\n", 123456789.125 / n, 1.5f * n, 1ULL << (8 * n));
  int evaluated = 0;
  printf("", ++evaluated);
  printf("%d??!\n", evaluated);
}

int main() {
  char *text;
  cudaMalloc(&text, 8);
  cudaMemcpy(text, "global", 7, cudaMemcpyHostToDevice);
  report<<<1, 1>>>(text, 5);
  cudaDeviceSynchronize();
}
