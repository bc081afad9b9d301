// delete through a virtual destructor frees the complete object, with its own class's operator.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <cstdlib>

struct Notes {
  int destroyed;
  int freed_bytes;
  void *given;
  bool got_it_back;
};
__device__ Notes notes;

struct Front {
  __device__ virtual ~Front() {}
  int front[3];
};
struct Item {
  __device__ virtual ~Item() { notes.destroyed += 1; }
};
struct Plain : Front, Item {};
struct Pooled : Front, virtual Item {
  __device__ ~Pooled() override { notes.destroyed += 10; }
  __device__ static void *operator new(size_t size) { return notes.given = malloc(size); }
  __device__ static void operator delete(void *memory, size_t size) {
    notes.freed_bytes = size;
    notes.got_it_back = memory == notes.given;
    free(memory);
  }
};
template <int kSize> struct Larger : Pooled {
  char more[kSize];
};
struct Sealed final : Item {
  __device__ ~Sealed() { notes.destroyed += 100; }
};
struct Leaving : Item {
  __device__ virtual void leave() { delete this; }
};

__global__ void make(Item **item, int kind) {
  notes = {};
  switch (kind) {
  case 0: *item = new Plain; break;
  case 1: *item = new Pooled; break;
  case 2: *item = new Larger<100>; break;
  case 3: *item = ::new Larger<20>; break;
  case 4:
  case 5: *item = new Sealed; break;
  case 6: *item = new Leaving; break;
  default: *item = nullptr;
  }
}

__global__ void remove(Item **item, int kind) {
  if (kind == 3)
    ::delete *item;
  else if (kind == 5)
    delete static_cast<Sealed *>(*item);
  else if (kind == 6)
    static_cast<Leaving *>(*item)->leave();
  else
    delete static_cast<const Item *>(*item);
}

struct Bulk : Front, Item {
  char bytes[1 << 20];
};

// More than the heap holds, unless each is really freed.
__global__ void churn(Item **item, int *made) {
  for (*made = 0; *made < 40 && (*item = new Bulk); ++*made)
    delete *item;
}

int main() {
  Item **item;
  int *made;
  cudaMalloc(&item, sizeof *item);
  cudaMallocManaged(&made, sizeof *made);
  for (int kind = 0; kind < 8; ++kind) {
    make<<<1, 1>>>(item, kind);
    remove<<<1, 1>>>(item, kind);
    Notes seen;
    cudaMemcpyFromSymbol(&seen, notes, sizeof seen);
    printf("%d: %d %d %d\n", kind, seen.destroyed, seen.freed_bytes, seen.got_it_back);
  }
  churn<<<1, 1>>>(item, made);
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%s %d\n", cudaGetErrorName(status), *made);
}
