// flags: --extended-lambda
// Lambdas reach kernels in Clang's layout, and the host can still call those marked for it.
// expected from: nvcc 13.0 on an NVIDIA GPU, with no init-capture, and scaled's parameters named
#include <cstdio>
#include <type_traits>

template <class F> __global__ void evaluate(int *out, F f) { *out = f(1); }

int *out;
template <class F> int on_device(F f) {
  int value = -1;
  evaluate<<<1, 1>>>(out, f);
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}
template <class F> void on_both(F f) { printf("%d %d\n", on_device(f), f(1)); }

#define BOTH [=] __host__ __device__
#define SHOW(...) printf("%d\n", on_device([=] __device__(int i) { return __VA_ARGS__; }))

struct Counter {
  char step;
  int start;
  __host__ __device__ int twice(int i) const { return 2 * i; }
  void show() {
    on_both([*this] __host__ __device__(int i) { return start + this->step * twice(i); });
  }
};

template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
static void scaled(T factor) {
  on_both([=] __host__ __device__(int i) -> int { return factor * T(2 * i); });
}

int main() {
  cudaMalloc(&out, sizeof(int));
  char small = 1;
  double large = 2;
  int table[3] = {3, 4, 5};
  const int &alias = table[2];
  const int constant = 6;

  on_both([=] __host__ __device__(int i) { return int(small + large) * i; });
  on_both(BOTH(int i) { return table[i] + alias + constant; });
  on_both([sum = small + large, small] __host__ __device__(int i) { return int(sum) + small + i; });
  auto inner = [small] __host__ __device__(int i) { return small + i; };
  on_both([=] __host__ __device__(int i) { return inner(i) * int(large); });
  Counter{3, 10}.show();
  SHOW(small + table[0] + i);
  printf("%d %d\n", on_device([=] __device__(auto i) { return small + i; }),
         on_device([=] __device__(int i) mutable { return small += 5 * i; }));
  // The host's own lambdas around it are numbered differently by each compiler.
  auto first = [&](char) { return 0; };
  auto second = [&](int extra) { return on_device([=] __device__(int i) { return extra + i; }); };
  printf("%d\n", second(first(0) + 40));
  scaled(7);
  scaled(8.5f);
}
