// Containers that own heap memory, and new of every kind of type.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
#include <cstdlib>

// Its pointer leads to the thread's own memory at first, and later to the heap.
template <class T, int N> struct SmallVector {
  T inside[N];
  T *data = inside;
  int size = 0, capacity = N;

  __host__ __device__ void push(T value) {
    if (size == capacity) {
      T *larger = new T[capacity *= 2];
      memcpy(larger, data, size * sizeof(T));
      release();
      data = larger;
    }
    data[size++] = value;
  }
  __host__ __device__ void release() {
    if (data != inside)
      delete[] data;
  }
  __host__ __device__ ~SmallVector() { release(); }
};

struct Ramp {
  int *values;
  __device__ explicit Ramp(int count) : values(new int[count]) {
    for (int i = 0; i < count; ++i)
      values[i] = i;
  }
  __device__ ~Ramp() { delete[] values; }
  __device__ void abandon() { delete this; }
};

struct Handle {
  int *pointer;
  __device__ operator int *() const { return pointer; }
};

struct Bits {
  int low : 3, high : 5;
};

union Word {
  int whole;
  float real;
};

__global__ void owners(int three) {
  SmallVector<int, 4> numbers;
  for (int i = 0; i < 7 * three; ++i)
    numbers.push(i * i);
  int **rows = new int *[three];
  for (int i = 0; i < three; ++i)
    rows[i] = new int[three]{i};
  Ramp *ramp = new Ramp(5);
  printf("%d %d, %d %d, %d\n", numbers.data[3], numbers.data[20], rows[2][0], rows[2][1],
         ramp->values[4]);
  ramp->abandon();
  for (int i = 0; i < three; ++i)
    delete[] rows[i];
  delete[] rows;
  delete Handle{new int(4)};
}

__global__ void types(int three) {
  auto *add = new auto([three](int x) { return x + three; });
  const Bits *bits = new Bits[2]{{1, 2}};
  void *nothing = std::malloc(16);
  std::free(nothing);
  printf("%d %d %d %d %g %g %d\n", (*add)(1), bits[0].high, bits[1].low, (new Word{7})->whole,
         (new float4{1, 2, 3, 4})->w, (new float3[three]())[2].z, *new int{});
}

// A pointer crosses to another lane as an integer.
__global__ void lanes() {
  int *own = new int(threadIdx.x);
  __syncwarp();
  int *other = (int *)__shfl_xor_sync(~0u, (unsigned long long)own, 5);
  if (threadIdx.x == 3)
    printf("%d\n", *other);
  delete other;
}

int main() {
  owners<<<1, 1>>>(3);
  types<<<1, 1>>>(3);
  lanes<<<1, 32>>>();
  SmallVector<int, 1> on_host;
  on_host.push(8);
  on_host.push(9);
  printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
  printf(" %d\n", on_host.data[0]);
}
