// Memory from device new outlives its kernel, is read by a second and deleted by a third.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>
struct Link { int value; Link *next; };
__global__ void grow(Link **heads) {
  Link *h = nullptr;
  for (int i = 0; i <= (int)threadIdx.x; ++i) h = new Link{i * i + 1, h};
  heads[threadIdx.x] = h;
}
__global__ void total(Link **heads, int *out) {
  int s = 0;
  for (Link *l = heads[threadIdx.x]; l; l = l->next) s += l->value;
  out[threadIdx.x] = s;
}
__global__ void drop(Link **heads) { for (Link *l = heads[threadIdx.x]; l;) { Link *n = l->next; delete l; l = n; } }
int main() {
  Link **heads; int *out;
  cudaMalloc(&heads, 8 * sizeof *heads); cudaMallocManaged(&out, 8 * sizeof *out);
  grow<<<1, 8>>>(heads); total<<<1, 8>>>(heads, out); drop<<<1, 8>>>(heads);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < 8; ++i) printf("%d\n", out[i]);
}
