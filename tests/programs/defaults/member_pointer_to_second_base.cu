// expected from: nvcc 13.0 on an NVIDIA GPU
// A pointer to a member of a second base, converted to the derived class, names that member.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
template <class T> T *managed(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); memset((void *)p, 0, n * sizeof(T)); return p; }
struct Position { int x; };
struct Velocity { int v; };
struct Particle : Position, Velocity { int mass; };
__global__ void k(const Particle *p, int *out) {
  int Particle::*field = threadIdx.x == 0 ? &Particle::mass : static_cast<int Particle::*>(&Particle::v);
  out[threadIdx.x] = p->*field;
  int Particle::*speed = &Particle::v;
  out[2] = p->*speed;
}
int main() { auto *p = managed<Particle>(1); p->x = 1; p->v = 2; p->mass = 3; int *o = managed<int>(3); k<<<1, 2>>>(p, o); cudaDeviceSynchronize(); printf("%d %d %d (expected 3 2 2)\n", o[0], o[1], o[2]); }
