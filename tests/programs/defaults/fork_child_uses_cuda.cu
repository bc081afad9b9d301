// expected from: nvcc 13.0 on an NVIDIA GPU
// A child forked before the first CUDA call can use CUDA; one forked after gets an error and does not hang.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cstdlib>
#include <sys/wait.h>
#include <unistd.h>
__global__ void set(int *p) { *p = 7; }
int work() { int *p, h = 0; if (cudaMalloc(&p, 4)) return 1; set<<<1, 1>>>(p); cudaMemcpy(&h, p, 4, cudaMemcpyDeviceToHost); return h == 7 ? 0 : 2; }
int child() { pid_t c = fork(); if (!c) { alarm(6); _exit(work()); } int st; waitpid(c, &st, 0); return WIFEXITED(st) ? WEXITSTATUS(st) : -WTERMSIG(st); }
int main() { int a = child(), b = work(), c = child(); printf("%d %d %d\n", a, b, c); }
