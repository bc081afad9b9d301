// Every way to write a launch, in code and in macros. Each one adds a bit to the same word.
// expected from: nvcc 13.0 on an NVIDIA GPU, with `< < <` and `> > >` closed up
#include <cstdio>

__global__ void set(unsigned *bits, int bit = 0) { *bits |= 1u << bit; }
template <int A, int B> __global__ void sum(unsigned *bits) { *bits |= 1u << (A + B); }
namespace inner {
__global__ void set_float(unsigned *bits) { *bits |= 1u << 9; }
}
template <class T> struct Size {
  static const int value = 1;
};
template <class T> constexpr int one = 1;
typedef void (*Kernel)(unsigned *, int);
struct Table {
  Kernel kernels[2];
};
Kernel pick(int) { return set; }

#define SHAPE(grid, block) <<<grid, block>>>
#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#define CONFIGURED(kernel) kernel<<<1, 1>>>
#define TYPED(type, arguments) inner::set_##type<<<1, 1>>> arguments
#define TWICE(...) do { __VA_ARGS__; __VA_ARGS__; } while (0)

void returned(unsigned *bits) { return ::set<<<1, 1>>>(bits, 12); }

int main() {
  unsigned *bits, result;
  cudaMalloc(&bits, sizeof result);
  cudaMemset(bits, 0, sizeof result);
  Kernel pointer = set;
  Table table = {{set, set}}, *tables = &table;

  set<<<1, 1>>>(bits);
  set << <1, 1>> >(bits, 1);
  set < < < dim3(1, 1), 1, 0, 0 > > > (bits, 2);
  if (bits) (*pointer)<<<1, 1>>>(bits, 3);
  tables->kernels[1]<<<1, 1>>>(bits, 4);
  pick(2 > 1)<<<Size<Size<int>>::value, 1>>>(bits, 5);
  sum<(2 > 1), 5><<<1, 1>>>(bits);
  set SHAPE(1, 1)(bits, 7);
  LAUNCH(set, bits, 8);
  TYPED(float, (bits));
  CONFIGURED(set)(bits, 10);
  !bits ? set<<<1, 1>>>(bits, 31) : set<<<1, 1>>>(bits, 11);
  returned(bits);
  TWICE(set<<<1, 1>>>(bits, 13));
  set<<<1,  // one block
        1>>>(bits,
#ifdef ABSENT
             30);
#else
             14);
#endif
  set<<<1, 1>>>(bits, (set<<<1, 1>>>(bits, 15), 16));
  set<<<{1, 1}, one<int> >>>(bits, 17);

  cudaMemcpy(&result, bits, sizeof result, cudaMemcpyDeviceToHost);
  printf("%x on line %d\n", result, __LINE__);
}

const char *built_on() { return __DATE__ " " __TIME__; }
