// flags: -std=c++20 --extended-lambda --expt-relaxed-constexpr
// expected from: nvcc 13.0 on an NVIDIA GPU
// Overload resolution and unevaluated operands pay no heed to __host__ and __device__.
#include <concepts>
#include <cstdio>
#include <cuda_fp16.h>
#include <functional>
#include <type_traits>

struct Call { __device__ double operator()(int) const noexcept { return 1; } };
struct Mixed {
  __device__ char operator()(int) const { return 1; }
  __host__ long operator()(long) const { return 2; }
};
struct Generic { template <class T> __device__ auto operator()(T x) const { return x + x; } };
template <class T> struct Scaled { __device__ T operator()(T x) const; };
template <class T> __device__ T Scaled<T>::operator()(T x) const { return 2 * x; }
struct Made {
  int value;
  __device__ Made(int value) : value(value) {}
  __device__ Made(const Made &other) : value(other.value + 1) {}
  __device__ Made &operator=(int) { return *this; }
  __device__ operator float() const { return value; }
  __device__ ~Made() {}
  __device__ int size() const { return value; }
  friend __device__ bool operator==(const Made &, const Made &) { return true; }
};
struct Holder { Made made; };
struct HostOnly { short operator()(int) const { return 1; } };
__device__ short pick(int);
long pick(long);
__device__ short pick(int) { return 1; }

template <class T> auto has_size(int) -> decltype(std::declval<T>().size(), std::true_type());
template <class T> std::false_type has_size(...);
template <class T> auto has_atomic(int) -> decltype(atomicAdd((T *)0, T()), std::true_type());
template <class T> std::false_type has_atomic(...);
template <class T> auto has_shuffle(int) -> decltype(__shfl_sync(0, T(), 0), std::true_type());
template <class T> std::false_type has_shuffle(...);
template <class T> concept Sized = requires(T t) { t.size(); };

#define ANSWERS                                                                                       \
  {std::is_invocable_v<Call, int>, std::is_nothrow_invocable_r_v<float, Call, int>,                   \
   std::is_invocable_v<Call, void *>, sizeof(std::invoke_result_t<Mixed, int>),                       \
   sizeof(std::invoke_result_t<Mixed, long>), std::is_invocable_v<Generic, int, int>,                  \
   sizeof(std::invoke_result_t<Scaled<short>, int>), std::is_invocable_v<HostOnly, int>,              \
   std::is_constructible_v<Made, int>, std::is_convertible_v<int, Made>,                              \
   std::is_convertible_v<Made, float>, std::is_assignable_v<Made &, int>,                             \
   std::is_copy_constructible_v<Holder>, std::is_destructible_v<Holder>, std::invocable<Call, int>,   \
   std::equality_comparable<Made>, Sized<Made>, Sized<Call>, decltype(has_size<Made>(0))::value,      \
   sizeof(pick(1)), sizeof(pick(1L)), noexcept(Call()(1)), sizeof(decltype(Mixed()(1))),              \
   decltype(has_atomic<float>(0))::value, decltype(has_atomic<short>(0))::value,                      \
   decltype(has_atomic<__half>(0))::value, decltype(has_shuffle<double>(0))::value,                   \
   std::is_invocable_v<decltype(&Made::size), Made>}

constexpr int at_file_scope[] = ANSWERS;
constexpr int count = sizeof at_file_scope / sizeof(int);

template <class F> __device__ int call_if_possible(F f) {
  if constexpr (std::is_invocable_v<F, int>) return std::invoke(f, 20);
  else return -1;
}

template <class F> __global__ void ask(F from_host, int *out) {
  const int answers[] = ANSWERS;
  for (int answer : answers) *out++ = answer;
  *out++ = call_if_possible(from_host);
  *out++ = call_if_possible(Generic());
  *out++ = call_if_possible(Scaled<int>());
  *out++ = call_if_possible([](int x) { return x + 2; });
}

template <class F> __global__ void call(F f, int *out) { *out += sizeof f(1); }

// An instance that the host picks by a trait must be one that the device code has.
template <int Size> __global__ void store(int *out) { *out = Size; }

template <class F> int can_call(F f, int *out) {
  call<<<1, 1>>>(f, out);
  return std::is_invocable_v<F, int>;
}

void show(const int *values, int size) {
  for (int i = 0; i < size; i++) printf("%d ", values[i]);
  printf("\n");
}

int main() {
  int *d, h[count + 5];
  cudaMalloc(&d, sizeof h);
  ask<<<1, 1>>>([] __device__(int x) { return x + 1; }, d);
  store<sizeof(Mixed()(1)) + 10 * sizeof(pick(1))><<<1, 1>>>(d + count + 4);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  const int in_host_code[] = ANSWERS;
  show(at_file_scope, count);
  show(in_host_code, count);
  show(h, count);
  show(h + count, 5);
  const int lambdas[] = {can_call([] __device__(int x) { return make_int2(x, x); }, d),
                         can_call([d] __device__(auto x) { return x + *d; }, d)};
  show(lambdas, 2);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
