// Where nvcc refuses a form of new, or faults when it gets no memory, the result is null.
// expected from: the C++ standard's rules for an allocation function that throws nothing
#include <cstdint>
#include <cstdio>
#include <new>

__device__ int made;

struct Large {
  char bytes[5 << 20];
  __device__ Large() { ++made; }
  __device__ ~Large() { --made; }
};

__global__ void ask(int three) {
  Large *first = new (std::nothrow) Large, *second = new (std::nothrow) Large, *third = new Large;
  printf("%d %d %d, made %d\n", first != nullptr, second != nullptr, third != nullptr, made);
  delete first;
  delete second;
  printf("%d %d %d, made %d\n", new Large[three] != nullptr, new Large[-three] != nullptr,
         new int[(size_t{1} << 62) + three] != nullptr, made);
  void *aligned = ::operator new(10, std::align_val_t(512), std::nothrow);
  printf("%d %d\n", aligned != nullptr, (int)((uintptr_t)aligned % 512));
  ::operator delete(aligned, std::align_val_t(512));
}

int main() {
  ask<<<1, 1>>>(3);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
