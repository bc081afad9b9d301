// flags: --expt-relaxed-constexpr
// expected from: nvcc 13.0 on an NVIDIA GPU
// Corners where an object must be copied, built or named exactly as C++ says.
#include <cstdio>

struct Node {
  Node *next;
  int value;
  __device__ Node(Node *next, int value) : next(next), value(value) {}
};
__device__ void advance(Node &node) { node = *node.next; }

// Last keeps its member in the padding of its base's base.
struct Padded {
  long wide;
  char narrow;
  __device__ Padded(long wide, char narrow) : wide(wide), narrow(narrow) {}
};
struct Middle : Padded {
  using Padded::Padded;
  __device__ void set(const Padded &other) { Padded::operator=(other); }
};
struct Last : Middle {
  char own = 3;
  __device__ Last() : Middle(1, 2) {}
};

struct Copied {
  int value;
  __device__ constexpr Copied(int value) : value(value) {}
  __device__ constexpr Copied(const Copied &other) : value(other.value) {}
};
__device__ Copied constant_result() {
  constexpr Copied result(41);
  return result;
}

struct Located {
  size_t address;
  __device__ Located() : address(size_t(this)) {}
};
struct Bits { int index : 4; };
struct Cell {
  int value;
  __device__ void operator=(int given) { value = given; }
};

__device__ int bump(int *value) { return ++*value; }
__device__ int first(const int *const &values) { return *values; }
__device__ int value_of(Node *const &node) { return node->value; }
__device__ int line(int caller = __builtin_LINE()) { return caller; }
struct Marked { int line = __builtin_LINE(); };

__global__ void corners(int zero, int *out) {
  Node c(nullptr, 3), b(&c, 2), a(&b, 1);
  advance(a);
  *out++ = a.value;

  Last x, y;
  x.set(Padded(7, 8));
  static_cast<Padded &>(y) = Padded(5, 6);
  *out++ = 10 * x.own + x.narrow;
  *out++ = 10 * y.own + y.narrow;

  *out++ = constant_result().value;
  Located located;
  *out++ = located.address == size_t(&located);
  Bits bits[2] = {{zero}};
  *out++ = bits[bits[0].index].index = 1;
  Cell cells[2] = {};
  cells[zero] = ++zero;
  *out++ = cells[1].value;
  int index = 0, *alias = &index;
  cells[index] = bump(alias) + 10;
  *out++ = cells[1].value;
  *out++ = first(&c.value) + value_of(&b);
  *out++ = line() - __LINE__;
  *out++ = Marked{}.line - __LINE__;
}

int main() {
  int *d, h[11];
  cudaMalloc(&d, sizeof h);
  corners<<<1, 1>>>(0, d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  for (int value : h) printf("%d ", value);
  printf("\n");
}
