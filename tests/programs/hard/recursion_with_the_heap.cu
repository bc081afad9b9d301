// Constructors, destructors and virtual functions that recurse over objects on the heap, with doubles,
// references, printf, assert and inline PTX on the way.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least
#include <cassert>
#include <cstdio>

__device__ int alive;

struct Tree {
  Tree *children[2] = {};
  double weight;
  __device__ Tree(int height, int seed) : weight(seed * 0.25) {
    atomicAdd(&alive, 1);
    for (int i = 0; i < 2; ++i)
      if (height > i)
        children[i] = new Tree(height - 1 - i, seed * 3 % 17 + i);
  }
  __device__ ~Tree() {
    delete children[0];
    delete children[1];
    atomicSub(&alive, 1);
  }
  __device__ double &heaviest() {
    double *best = &weight;
    for (Tree *child : children)
      if (child && child->heaviest() > *best)
        best = &child->heaviest();
    return *best;
  }
  __device__ void print(int depth) const {
    assert(depth < 10);
    if (children[0])
      children[0]->print(depth + 1);
    printf("%d:%.2f ", depth, weight);
    if (children[1])
      children[1]->print(depth + 1);
  }
};

struct Stage {
  __device__ virtual ~Stage() {}
  __device__ virtual unsigned apply(unsigned x) const { return x + 1; }
};
struct Reversed : Stage {
  Stage *inner;
  __device__ Reversed(int depth) : inner(depth ? new Reversed(depth - 1) : new Stage) {
    atomicAdd(&alive, 1);
  }
  __device__ ~Reversed() override {
    delete inner;
    atomicSub(&alive, 1);
  }
  __device__ unsigned apply(unsigned x) const override {
    unsigned bits;
    asm("brev.b32 %0, %1;" : "=r"(bits) : "r"(inner->apply(x * 5)));
    return bits ^ x;
  }
};

struct Interval {
  float low, high;
  __device__ Interval(int n) : low(n ? Interval(n - 1).high : 0), high(low * 2 + n) {}
};

__global__ void grow(Tree **trees, Stage **stages) {
  trees[threadIdx.x] = new Tree(1 + threadIdx.x % 4, threadIdx.x);
  stages[threadIdx.x] = new Reversed(threadIdx.x % 5);
}
__global__ void use(Tree **trees, Stage **stages, unsigned *out) {
  const int t = threadIdx.x;
  trees[t]->heaviest() /= 4;
  out[t] = stages[t]->apply(t) % 1000 + trees[t]->heaviest() * 16 + Interval(t % 6).high;
  if (t == 7)
    trees[t]->print(0);
}
__global__ void fell(Tree **trees, Stage **stages) {
  delete trees[threadIdx.x];
  delete stages[threadIdx.x];
}

int main() {
  constexpr int kThreads = 36;
  Tree **trees;
  Stage **stages;
  unsigned *out;
  int before, after;
  cudaDeviceSetLimit(cudaLimitStackSize, 4096);
  cudaMalloc(&trees, kThreads * sizeof *trees);
  cudaMalloc(&stages, kThreads * sizeof *stages);
  cudaMallocManaged(&out, kThreads * sizeof *out);
  grow<<<1, kThreads>>>(trees, stages);
  use<<<1, kThreads>>>(trees, stages, out);
  cudaMemcpyFromSymbol(&before, alive, sizeof before);
  fell<<<1, kThreads>>>(trees, stages);
  cudaMemcpyFromSymbol(&after, alive, sizeof after);
  printf("\n%s, %d then %d alive\n", cudaGetErrorName(cudaDeviceSynchronize()), before, after);
  for (int t = 0; t < kThreads; ++t)
    printf("%u%c", out[t], t % 12 == 11 ? '\n' : ' ');
}
