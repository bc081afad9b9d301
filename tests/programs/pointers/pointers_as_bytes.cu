// Pointers keep their spaces through integers, unions, memcpy and raw storage.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdint>
#include <cstdio>
#include <cstring>

struct Pair {
  int *first;
  int *second;
};

union Word {
  int *pointer;
  unsigned long long bits;
};

struct Storage {
  alignas(8) unsigned char bytes[sizeof(Pair)];
};

template <class Derived> struct Readable {
  __device__ int read() const { return *static_cast<const Derived *>(this)->source; }
};

struct Reader : Readable<Reader> {
  const int *source;
};

__device__ uintptr_t next(uintptr_t address) { return address + sizeof(int); }

__global__ void through_integers(int *out) {
  __shared__ int tile[4];
  int own[2] = {1, 2};
  tile[1] = 3;
  tile[2] = 4;
  out[3] = 5;
  uintptr_t address = (uintptr_t)tile;
  address += 2 * sizeof(int);
  out[0] = *(int *)address;
  out[1] = *(int *)next((uintptr_t)own) * 10 + *(int *)next((uintptr_t)tile);
  out[2] = *(int *)next((uintptr_t)(out + 2));
}

__global__ void through_bytes(int *out) {
  __shared__ int tile[2];
  int own = 7;
  tile[0] = 8;
  tile[1] = 9;
  Pair pair{tile, &own}, copy;
  memcpy(&copy, &pair, sizeof pair);
  out[0] = *copy.first * 10 + *copy.second;

  Word word, other;
  word.pointer = tile;
  other.bits = word.bits + sizeof(int);
  out[1] = *other.pointer;

  Storage storage;
  memcpy(storage.bytes, &pair, sizeof pair);
  Storage moved = storage;
  memcpy(&copy.first, moved.bytes + sizeof(int *), sizeof(int *));
  out[2] = *copy.first;
}

__global__ void through_casts(int *out) {
  __shared__ int tile[2];
  int own = 3;
  tile[0] = 4;
  Reader a, b;
  a.source = tile;
  b.source = &own;
  out[0] = a.read() * 10 + b.read();
  Pair pair{tile, &own};
  void *opaque = &pair;
  out[1] = *static_cast<Pair *>(opaque)->second;
  out[2] = **reinterpret_cast<int **>(static_cast<char *>(opaque) + sizeof(int *));
}

static void report(const int *out) {
  int result[3];
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", result[0], result[1], result[2]);
}

int main() {
  int *out;
  cudaMalloc(&out, 4 * sizeof(int));
  through_integers<<<1, 1>>>(out);
  report(out);
  through_bytes<<<1, 1>>>(out);
  report(out);
  through_casts<<<1, 1>>>(out);
  report(out);
}
