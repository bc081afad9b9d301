// Each form of new and delete calls the right functions, with the right sizes, in the right order.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least
#include <cstdint>
#include <cstdio>
#include <new>

struct Loud {
  int id;
  __device__ Loud(int id = 9) : id(id) { printf(" +%d", id); }
  __device__ ~Loud() { printf(" -%d", id); }
};

struct Own {
  short value = 5;
  __device__ static void *operator new(size_t size) {
    printf(" new(%d)", (int)size);
    return malloc(size);
  }
  __device__ static void *operator new[](size_t size) {
    printf(" new[](%d)", (int)size);
    return malloc(size);
  }
  __device__ static void operator delete(void *memory, size_t size) {
    printf(" delete(%d)", (int)size);
    free(memory);
  }
  __device__ static void operator delete[](void *memory, size_t size) {
    printf(" delete[](%d)", (int)size);
    free(memory);
  }
};

struct Refuses : Loud {
  __device__ static void *operator new(size_t) noexcept { return nullptr; }
};

struct alignas(256) Wide {
  int value = 3;
  __device__ ~Wide() { printf(" ~%d", value); }
};

struct Arena {
  alignas(16) char bytes[128];
  int used = 0;
};

__device__ void *operator new[](size_t size, Arena &arena) {
  arena.used += size;
  return arena.bytes + arena.used - size;
}

struct Pair {
  int first;
  float second;
};

template <class T> struct Owner {
  T *pointer;
  __device__ explicit Owner(int count) : pointer(new T[count]) {}
  __device__ ~Owner() { delete[] pointer; }
};

__device__ int noisy(int value) {
  printf(" (%d)", value);
  return value;
}

__device__ void scribble(int size) {
  volatile char *bytes = (char *)malloc(size);
  for (int i = 0; i < size; ++i)
    bytes[i] = 77;
  free((void *)bytes);
}

__global__ void objects(int three) {
  printf("one:");
  delete new Loud(1);
  delete new const Loud{Loud(2).id + 1};
  delete (Loud *)nullptr;
  delete[] (Loud *)nullptr;
  printf("\nchosen:");
  delete (three > 5 ? new Loud(4) : three > 2 ? new Loud(5) : nullptr);
  printf("\nrefused: %d", new Refuses == nullptr);
  printf("\nown:");
  delete new Own;
  delete[] new Own[three];
  ::delete ::new Own;
  printf("\nnamed:");
  void *raw = ::operator new(sizeof(Loud));
  (new (raw) Loud(6))->~Loud();
  ::operator delete(raw);
  ::operator delete[](::operator new[](0));
  printf("\n");
}

__global__ void arrays(int three) {
  printf("list:");
  delete[] new Loud[noisy(three) + 1]{1, 2};
  delete[] new Loud[2]{3, 4};
  delete[] new Loud[three - 3];
  printf("\nrows:");
  Loud(*rows)[2] = new Loud[three - 1][2]{{1, 2}, {3}};
  delete[] rows;
  printf("\nowned:");
  { Owner<Loud> owner(three - 1); }

  scribble(12);
  int *zeros = new int[three]();
  scribble(32);
  Pair *pairs = new Pair[three + 1]{{1, 2.5f}};
  scribble(6);
  char *text = new char[6]{"abc"};
  scribble(48);
  int(*grid)[4] = new int[three][4]();
  printf("\nvalues: %d %d %g %d %g %s %d %d", zeros[0] | zeros[2], pairs[0].first, pairs[0].second,
         pairs[3].first, pairs[3].second, text, text[5], grid[0][0] | grid[2][3]);
  delete[] zeros;
  delete[] pairs;
  delete[] text;
  delete[] grid;
  printf("\n");
}

__global__ void places(int three) {
  __shared__ int tile[4];
  printf("shared:");
  Loud *shared = new (tile) Loud[three];
  printf(" at %d", (int)((int *)shared - tile));
  printf("\narena:");
  Arena arena;
  Loud *counted = new (arena) Loud[2];
  printf(" at %d of %d", (int)((char *)counted - arena.bytes), arena.used);

  printf("\naligned:");
  Wide *one = new Wide, *many = new Wide[three];
  void *page = __nv_aligned_device_malloc(5000, 8192);
  printf(" %d %d %d", (int)((uintptr_t)one % 256), (int)((uintptr_t)many % 256),
         (int)((uintptr_t)page % 8192));
  many[2].value = 8;
  delete one;
  delete[] many;
  free(page);
  printf("\n");
}

int main() {
  objects<<<1, 1>>>(3);
  arrays<<<1, 1>>>(3);
  places<<<1, 1>>>(3);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
