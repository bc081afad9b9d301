// Objects with virtual functions in every kind of memory, and ones that the host made.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <new>

struct Tag {
  __device__ virtual int tag() const { return 9; }
};
struct Rule {
  __device__ virtual int apply(int x) const = 0;
};
struct Shift : Tag, Rule {
  __host__ __device__ constexpr Shift(int by = 0) : by(by) {}
  __device__ int apply(int x) const override { return x + by; }
  int by;
};
struct Lookup : Rule {
  __host__ __device__ constexpr Lookup(const int *table = nullptr) : table(table) {}
  __device__ int apply(int x) const override { return table[x % 4]; }
  const int *table;
};
// No kernel constructs this one.
struct Square : Rule {
  __device__ int apply(int x) const override { return x * x; }
};
struct Pair {
  Shift shifts[2];
  int count;
};

__device__ int primes[4] = {2, 3, 5, 7};
__device__ Square square;
__device__ Lookup lookup(primes);
__constant__ Shift fixed(100);
__device__ const Pair pair = {{200, 300}, 2};
__shared__ Shift of_file;
__device__ const Rule *listed[] = {&square, &lookup};

__global__ void spaces(int *out) {
  __shared__ int tile[4];
  __shared__ alignas(Lookup) char bytes[sizeof(Lookup)];
  __shared__ const Rule *of_block;
  static Shift once(400);
  const int t = threadIdx.x;
  if (t < 4)
    tile[t] = 10 * t + 1;
  if (t == 1)
    new (&of_file) Shift(600);
  if (t == 0)
    of_block = new (bytes) Lookup(tile);
  __syncthreads();
  const int own[4] = {t, -t, 2 * t, -2 * t};
  const Lookup mine(own);
  constexpr Shift known(500);
  const Rule *rules[] = {listed[0], listed[1], &fixed, &pair.shifts[1], &once, of_block, &mine, &known, &of_file};
  out[t] = rules[t]->apply(t + 1);
}

// Overriders in which threads meet.
struct Reducer {
  __device__ virtual int reduce(int x) = 0;
};
struct InBlock : Reducer {
  __device__ int reduce(int x) override {
    __shared__ int values[64];
    values[threadIdx.x] = x;
    __syncthreads();
    return values[63 - threadIdx.x] + x * 2;
  }
};
struct InWarp : Reducer {
  __device__ int reduce(int x) override { return x + __shfl_xor_sync(~0U, x, 5); }
};

__global__ void meetings(int *out) {
  InBlock block;
  InWarp warp;
  Reducer *reducer = blockIdx.x % 2 ? static_cast<Reducer *>(&block) : &warp;
  const int result = reducer->reduce(threadIdx.x * (blockIdx.x + 1));
  if (threadIdx.x % 32 == 9)
    out[blockIdx.x * 2 + threadIdx.x / 32] = result;
}

// Only the host calls these virtually, and kernels use their data.
struct Storage {
  virtual ~Storage() {}
  virtual void describe() const { printf("storage\n"); }
  int *data = nullptr;
};
struct Sized : virtual Storage {
  void describe() const override { printf("%d elements\n", size); }
  __host__ __device__ virtual int last() const { return size - 1; }
  int size = 0;
};

__global__ void by_value(Sized sized) { sized.data[threadIdx.x] = sized.last() - threadIdx.x; }

// A copy on the device gives an object of the host's a class there.
struct Shown {
  __host__ __device__ virtual int show() const { return value; }
  int value = 0;
};
struct Doubled : Shown {
  __host__ __device__ int show() const override { return 2 * value; }
};

__global__ void adopt(Doubled *object) {
  const Doubled copy(*object);
  memcpy(static_cast<void *>(object), &copy, sizeof copy);
}
__global__ void show(const Shown *object, int *out) { out[threadIdx.x] = object->show(); }

void print(const int *out, int count) {
  printf("%s:", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < count; ++i)
    printf(" %d", out[i]);
  printf("\n");
}

int main() {
  int *out;
  cudaMallocManaged(&out, 9 * sizeof *out);
  spaces<<<1, 9>>>(out);
  print(out, 9);
  meetings<<<2, 64>>>(out);
  print(out, 4);

  Sized sized;
  sized.data = out;
  sized.size = 3;
  static_cast<const Storage &>(sized).describe();
  by_value<<<1, 3>>>(sized);
  print(out, 3);

  Doubled doubled, *object;
  doubled.value = 21;
  cudaMalloc(&object, sizeof doubled);
  cudaMemcpy(object, &doubled, sizeof doubled, cudaMemcpyHostToDevice);
  adopt<<<1, 1>>>(object);
  show<<<1, 1>>>(object, out);
  print(out, 1);

  // Without that, the call is a fault.
  cudaMemcpy(object, &doubled, sizeof doubled, cudaMemcpyHostToDevice);
  show<<<1, 1>>>(object, out);
  printf("%s\n", cudaDeviceSynchronize() == cudaSuccess ? "ran" : "failed");
}
