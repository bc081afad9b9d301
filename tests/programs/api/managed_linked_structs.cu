// Host and device follow the same pointers through managed structs and __managed__ variables.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

struct Node {
  Node *next;
  int *values;
  int count;
  int *largest;  // set by the device, followed by the host
};

__managed__ Node *head;
__managed__ int scale = 3;
__managed__ unsigned long long total;

__global__ void scaleLists() {
  Node *node = head;
  for (int hop = 0; hop < blockIdx.x; ++hop) node = node->next;
  for (int i = threadIdx.x; i < node->count; i += blockDim.x) {
    node->values[i] = (node->values[i] * scale + blockIdx.x) % 1009;
    atomicAdd(&total, (i + 1ULL) * node->values[i]);
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    node->largest = node->values;
    for (int i = 1; i < node->count; ++i)
      if (node->values[i] > *node->largest) node->largest = &node->values[i];
  }
}

int main() {
  const int nodes = 5;
  for (int k = 0; k < nodes; ++k) {
    Node *node;
    cudaMallocManaged(&node, sizeof(Node));
    node->count = 30 + 41 * k;
    cudaMallocManaged(&node->values, node->count * sizeof(int));
    for (int i = 0; i < node->count; ++i) node->values[i] = i * i + k;
    node->next = head;
    head = node;
  }
  for (int round = 0; round < 2; ++round) {
    scaleLists<<<nodes, 64>>>();
    if (cudaGetLastError() != cudaSuccess) return 1;
    cudaDeviceSynchronize();
    printf("scale %d total %llu\n", scale, total);
    for (Node *node = head; node; node = node->next) {
      printf("  largest of %d is %d at %d\n", node->count, *node->largest,
             int(node->largest - node->values));
      *node->largest = 0;
    }
    scale += 4;
  }
  while (Node *node = head) {
    head = node->next;
    cudaFree(node->values);
    cudaFree(node);
  }
  return 0;
}
