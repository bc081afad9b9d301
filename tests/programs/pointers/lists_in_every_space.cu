// Recursive records are linked in private, shared and global memory, and across them.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

struct Owner;

struct Node {
  int value;
  Node *next;
  Owner *owner;
};

struct Owner {
  Node *head;
  int factor;
};

__constant__ int weights[2] = {3, 5};
__device__ const int *chosen_weight;

__device__ void push(Owner &owner, Node *node, int value) {
  *node = {value, owner.head, &owner};
  owner.head = node;
}

__device__ int digits(const Node *node) {
  int result = 0;
  for (; node; node = node->next)
    result = result * 10 + node->value * node->owner->factor;
  return result;
}

__global__ void separate(int *out) {
  __shared__ Node shared[3];
  __shared__ Owner shared_owner;
  Node own[3];
  Owner own_owner{nullptr, 2};
  shared_owner = {nullptr, 1};
  for (int i = 0; i < 3; ++i) {
    push(shared_owner, &shared[i], i + 1);
    push(own_owner, &own[i], i + 2);
  }
  out[0] = digits(shared_owner.head);
  out[1] = digits(own_owner.head);
}

__global__ void mixed(int *out, Node *global) {
  __shared__ Node shared;
  Node own;
  Owner owner{nullptr, 1};
  push(owner, &shared, 1);
  push(owner, global, 2);
  push(owner, &own, 3);
  push(owner, global + 1, 4);
  out[2] = digits(owner.head);
}

// A constant's address outlives the kernel that takes it.
__global__ void choose(int which) { chosen_weight = &weights[which]; }
__global__ void read_chosen(int *out) { out[3] = *chosen_weight; }

int main() {
  int *out, result[4];
  Node *nodes;
  cudaMalloc(&out, sizeof result);
  cudaMalloc(&nodes, 2 * sizeof(Node));
  separate<<<1, 1>>>(out);
  mixed<<<1, 1>>>(out, nodes);
  choose<<<1, 1>>>(1);
  read_chosen<<<1, 1>>>(out);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", result[0], result[1], result[2], result[3]);
}
