// Each stub finds its own kernel, whatever its template arguments, linkage and signature.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <type_traits>

namespace {
struct Hidden {
  static const int value = 1;
};
template <class T> __global__ void hidden(int *out) { *out = T::value; }
}
enum class Mode { Low = 3, High };
template <class T> struct Box {
  static const int value = sizeof(T);
};
__device__ int seven() { return 7; }

template <class T> static __global__ void internal(int *out, T) { *out = T::value; }
template <Mode M, bool B, char C, long L> __global__ void values(int *out) { *out = int(M) + B + C + L; }
template <template <class> class C, class = void> __global__ void boxed(int *out) { *out = C<char[6]>::value; }
template <int (*F)()> __global__ void calls(int *out) { *out = F(); }
template <class... T> __global__ void counts(int *out, T...) { *out = sizeof...(T) + 6; }
template <class T> __global__ void special(int *__restrict__ out, const T) { *out = 9; }
template <> __global__ void special(int *__restrict__ out, const float) { *out = 10; }
template <class T> __global__ void special(int *out, T, T) { *out = 11; }
template <class T, typename std::enable_if<std::is_integral<T>::value, int>::type = 0>
__global__ void chosen(int *out, T) { *out = 12; }
template <class T>
__global__ typename std::enable_if<std::is_floating_point<T>::value && (sizeof(T) > 2)>::type
chosen(int *out, T) { *out = 13; }
template <int N> __global__ void scale(int *out, int scale) { *out = N * scale; }
template <class T> __global__ void constant(int *out) { *out = T::value; }

#define DEFINE_KERNEL(name, number) \
  __global__ void __launch_bounds__(32) make_##name(int *out) { *out = number; }
DEFINE_KERNEL(first, 17)
DEFINE_KERNEL(second, 18)

int *out;
void show() {
  int value = -1;
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  printf("%d\n", value);
}

struct Two {
  static const int value = 2;
};
struct Fifteen {
  static const int value = 15;
};

int main() {
  cudaMalloc(&out, sizeof(int));
  hidden<Hidden><<<1, 1>>>(out), show();
  internal<<<1, 1>>>(out, Two()), show();
  values<Mode::Low, false, 0, 0><<<1, 1>>>(out), show();
  values<Mode::High, true, 1, -2><<<1, 1>>>(out), show();
  values<Mode::High, true, 2, -2><<<1, 1>>>(out), show();
  boxed<Box><<<1, 1>>>(out), show();
  calls<seven><<<1, 1>>>(out), show();
  counts<<<1, 1>>>(out, 'a', 2.0), show();
  special<<<1, 1>>>(out, 1), show();
  special<<<1, 1>>>(out, 1.0f), show();
  special<<<1, 1>>>(out, 1, 1), show();
  chosen<<<1, 1>>>(out, 1), show();
  chosen<<<1, 1>>>(out, 1.0f), show();
  scale<2><<<1, 1>>>(out, 7), show();
  // Neither of these is ever launched with chevrons.
  void *arguments[] = {&out};
  cudaLaunchKernel((const void *)constant<Fifteen>, 1, 1, arguments), show();
  cudaLaunchKernel(constant<Box<double[2]>>, 1, 1, arguments), show();
  make_first<<<1, 1>>>(out), show();
  make_second<<<1, 1>>>(out), show();
}
