// Recursion follows stored pointers and virtual calls, sorts in shared memory, and reads its operands
// from left to right.
// expected from: nvcc 13.0 on an NVIDIA GPU
// also on: least
#include <cstdio>
#include <new>

struct Node {
  Node *left, *right;
  int key;
};
__device__ Node *insert(Node *node, Node *leaf) {
  if (!node)
    return leaf;
  Node *&side = leaf->key < node->key ? node->left : node->right;
  side = insert(side, leaf);
  return node;
}
__device__ int height(const Node *node) {
  return node ? 1 + max(height(node->left), height(node->right)) : 0;
}
__device__ void list(const Node *node, int *&out) {
  if (!node)
    return;
  list(node->left, out);
  *out++ = node->key;
  list(node->right, out);
}
__global__ void grow(Node *nodes, int *out) {
  Node *root = nullptr, own[3] = {};
  nodes += 20 * threadIdx.x;
  for (int i = 0; i < 23; ++i) {
    Node *leaf = i < 20 ? nodes + i : own + i - 20;
    *leaf = {nullptr, nullptr, (int)(i * 37 + threadIdx.x * 11) % 53};
    root = insert(root, leaf);
  }
  out += 24 * threadIdx.x;
  *out++ = height(root);
  list(root, out);
}

struct Term {
  __device__ virtual float at(float x) const = 0;
};
struct Power : Term {
  int n;
  __device__ Power(int n) : n(n) {}
  __device__ float at(float x) const override { return n ? x * Power(n - 1).at(x) : 1; }
};
struct Sum : Term {
  const Term *parts[3];
  __device__ Sum(Term *a, Term *b, Term *c) : parts{a, b, c} {}
  __device__ float at(float x) const override {
    float sum = 0;
    for (const Term *part : parts)
      sum += part->at(x);
    return sum;
  }
};
struct Nest : Term {
  const Term *outer, *inner;
  __device__ Nest(Term *outer, Term *inner) : outer(outer), inner(inner) {}
  __device__ float at(float x) const override { return outer->at(inner->at(x) / 4); }
};
__global__ void evaluate(int *out) {
  Power one(0), line(1), cube(3);
  Sum sum(&one, &line, &cube);
  Nest nest(&sum, &sum);
  Sum all(&nest, &sum, threadIdx.x % 2 ? (Term *)&cube : &nest);
  const Term *chosen[] = {&all, &nest};
  out[threadIdx.x] = 64 * chosen[threadIdx.x / 4]->at(threadIdx.x);
}

__device__ void quicksort(int *first, int *last) {
  if (last - first < 2)
    return;
  int *split = first;
  for (int *each = first; each != last; ++each)
    if (*each <= last[-1]) {
      const int kept = *each;
      *each = *split;
      *split++ = kept;
    }
  quicksort(first, split - 1);
  quicksort(split, last);
}
__device__ int consume(const int *&next, int n) { return n ? *next++ - 2 * consume(next, n - 1) : 0; }
__global__ void sort(int *out) {
  __shared__ int rows[4][24];
  int *row = rows[threadIdx.x];
  out += 24 * threadIdx.x;
  for (int i = 0; i < 24; ++i)
    out[i] = row[i] = (i * 29 + threadIdx.x * 5) % 31;
  quicksort(row, row + 24);
  quicksort(out + 4, out + 24);
  const int *next = row;
  out[0] = consume(next, 12);
}

void report(const char *name, const int *out, int count) {
  printf("%s %s", name, cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < count; ++i)
    printf(" %d", out[i]);
  printf("\n");
}

int main() {
  Node *nodes;
  int *out;
  cudaDeviceSetLimit(cudaLimitStackSize, 2048);
  cudaMalloc(&nodes, 80 * sizeof *nodes);
  cudaMallocManaged(&out, 96 * sizeof *out);
  grow<<<1, 4>>>(nodes, out);
  report("grow", out, 96);
  evaluate<<<1, 8>>>(out);
  report("evaluate", out, 8);
  sort<<<1, 4>>>(out);
  report("sort", out, 96);
}
