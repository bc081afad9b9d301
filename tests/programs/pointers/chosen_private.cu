// A pointer that a thread chooses among its own variables sees what is written to them by name.
// expected from: the host compiler, which runs the same functions
// also on: rusticl
#include <cstdio>

#define BOTH __host__ __device__

struct Counter {
  BOTH Counter(long &total, int step) : total(&total), step(step) { add(); }
  BOTH void add() const { *total = *total * 31 + step; }
  long *total;
  int step;
};

BOTH void meddle(long *by_choice, long &by_name) {
  *by_choice += 5;
  by_name *= 3;
  *by_choice += 7;
}

BOTH long &either(int t, long &odd, long &even) {
  if (t % 2)
    return odd;
  return even;
}

BOTH void aim(long **pointer, long *target) { *pointer = target; }

BOTH long walk(long *values, int count) {
  long sum = 0;
  int i = 0;
  for (long *each = values; each < values + count; ++each) {
    *each += 1;
    values[i++] *= 2;
    sum += *each;
  }
  return sum;
}

constexpr int kWays = 9;

template <int way> BOTH long choose(int t) {
  long a = 1, b = 9, *pointer = &b;
  if (way == 0) {
    meddle(t % 2 ? &a : &b, a);
  } else if (way == 1) {
    if (t % 2)
      pointer = &a;
    meddle(pointer, a);
  } else if (way == 2) {
    meddle(&either(t, a, b), a);
  } else if (way == 3) {
    long *const both[] = {&a, &b};
    meddle(both[t % 2], a);
  } else if (way == 4) {
    if (t % 2)
      aim(&pointer, &a);
    meddle(pointer, a);
  } else if (way == 5) {
    const Counter counter = t % 2 ? Counter(a, t) : Counter(a, 20);
    counter.add();
    a += 4;
    counter.add();
  } else if (way == 6) {
    long values[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    a = walk(values, 5 + t % 4);
  } else if (way == 7) {
    meddle((long *)((size_t)&a + t / 64 * sizeof a), a);
  } else {
    long *other = &a;
    for (int turn = 0; turn < t; ++turn) {
      long *const last = pointer;
      pointer = other;
      other = last;
      meddle(pointer, a);
    }
  }
  return a + 1000 * b;
}

template <int way> __global__ void run(long *out) { out[threadIdx.x] = choose<way>(threadIdx.x); }

template <int way> void check(long *out) {
  constexpr int kThreads = 8;
  run<way><<<1, kThreads>>>(out);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int t = 0; t < kThreads; ++t)
    wrong += out[t] != choose<way>(t);
  printf("way %d: %d wrong\n", way, wrong);
  if constexpr (way + 1 < kWays)
    check<way + 1>(out);
}

int main() {
  long *out;
  cudaMallocManaged(&out, 64);
  check<0>(out);
}
