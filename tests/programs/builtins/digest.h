// Evaluates a list of expressions for many operands, and prints a hash of each one's results.
//
// The program defines `struct Operands` with a constructor from (Source &), and a macro
// EXPRESSIONS(X) over the members of an Operands `o`.
#pragma once

#include <cstdio>
#include <vector>

typedef unsigned long long u64;

struct Source {
  u64 state = 1;

  u64 next() {
    u64 z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }

  // Long runs of equal bits reach the ties, carries and limits that uniform bits miss.
  u64 ragged(int width) {
    u64 bits = next();
    for (int runs = next() % 4; runs > 0; --runs) {
      const u64 mask = ~0ULL << next() % width ^ (next() % 2 ? ~0ULL << next() % width : ~0ULL);
      bits = next() % 2 ? bits | mask : bits & ~mask;
    }
    return bits;
  }

  // The bits of a floating-point number, whose exponent is often extreme or close to 0.
  u64 real(int fraction_bits, int exponent_bits) {
    const u64 top = (1 << exponent_bits) - 1;
    const u64 exponents[] = {0, 1, top - 1, top, next() % top, top / 2 + next() % 66 % (top / 2)};
    const u64 kind = next() % 16;
    const u64 exponent = kind < 6 ? exponents[kind] : top / 2 - 4 + next() % 9;
    const u64 fraction = next() % 8 ? ragged(fraction_bits) & ((1ULL << fraction_bits) - 1) : 0;
    return (next() % 2 << exponent_bits | exponent) << fraction_bits | fraction;
  }
};

// Devices differ in the bits of NaN.
__device__ inline u64 bits(float x) { return x != x ? ~0ULL : __float_as_uint(x); }
__device__ inline u64 bits(double x) { return x != x ? ~0ULL : __double_as_longlong(x); }
template <class T> __device__ u64 bits(T x) { return x; }

#define DIGEST_NAME(...) #__VA_ARGS__,
#define DIGEST_STORE(...) out[count * row++ + i] = bits(__VA_ARGS__);

#define DIGEST_KERNEL(name, EXPRESSIONS)                                                           \
  __global__ void name(const Operands *operands, u64 *out, int count) {                            \
    const int i = blockIdx.x * blockDim.x + threadIdx.x;                                           \
    const Operands o = operands[i];                                                                \
    int row = 0;                                                                                   \
    EXPRESSIONS(DIGEST_STORE)                                                                      \
  }                                                                                                \
  const std::vector<const char *> name##_names = {EXPRESSIONS(DIGEST_NAME)};

template <class Operands>
void digest(void (*kernel)(const Operands *, u64 *, int), const std::vector<const char *> &names) {
  const int count = 1 << 14;
  Source source;
  std::vector<Operands> operands;
  for (int i = 0; i < count; ++i)
    operands.push_back(Operands(source));
  std::vector<u64> results(names.size() * count);

  Operands *in;
  u64 *out;
  cudaMalloc(&in, count * sizeof(Operands));
  cudaMalloc(&out, results.size() * sizeof(u64));
  cudaMemcpy(in, operands.data(), count * sizeof(Operands), cudaMemcpyHostToDevice);
  kernel<<<count / 128, 128>>>(in, out, count);
  cudaMemcpy(results.data(), out, results.size() * sizeof(u64), cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);

  for (size_t row = 0; row < names.size(); ++row) {
    Source hash;
    for (int i = 0; i < count; ++i)
      hash.state = hash.next() ^ results[row * count + i];
    printf("#%08x %s\n", (unsigned)hash.next(), names[row]);
  }
}
