// flags: -std=c++20 --expt-relaxed-constexpr
// expected from: nvcc 13.0 on an NVIDIA GPU
// is_constant_evaluated is true where C++ demands a constant or tries for one, and nowhere else.
#include <cstdio>
#include <cstring>
#include <type_traits>

__host__ __device__ constexpr int where() { return std::is_constant_evaluated() ? 1 : 2; }
__host__ __device__ constexpr int nested(int depth) { return depth == 0 ? where() : nested(depth - 1); }
__host__ __device__ constexpr const char *word() { return where() == 1 ? "constant" : "running"; }
__host__ __device__ consteval int immediate() { return where(); }
__host__ __device__ consteval const char *immediate_word() { return word(); }

enum Kind { first = 1, second = 2, chosen = where() };
struct Pair { int a = where(), b = where(); };
struct View { int size; const char *text; const int *cell; };
struct Constants { static const int member = where(); unsigned bits : where(); };

const int global_const = where();
__device__ int global = where();
__device__ float global_real = where();
__device__ Pair global_pair{};
__constant__ int cells[3] = {10 * where(), 20, 30};
__device__ int ones = 1, twos = 2;

template <int N> __device__ int argument() { return N; }
__device__ int defaulted(int value = where()) { return value; }

struct Line {
  int *next;
  template <class... T> __device__ void operator()(T... values) {
    *next++ = sizeof...(values);
    ((*next++ = values), ...);
  }
};

template <class T> __device__ void in_template(Line &line) {
  const T local = where();
  int taken = 0;
  if (where() == 2) taken += 1;
  if constexpr (where() == 1) taken += 10;
  if (local == 1) taken += 100;
  line(local, taken, where() == 1 ? 5 : 6);
}

__global__ void places(int zero, int *out) {
  Line line{out};
  const int number = where();
  const bool flag = std::is_constant_evaluated();
  const Kind kind = Kind(where());
  const long braces{where()};
  const int derived = number + where();
  constexpr double real = where();
  constexpr Pair pair;
  line(number, flag, kind, braces, derived, real, pair.b, [] { const int inner = where(); return inner; }(),
       [&] { return *&number; }());

  static int kept = where();
  static const float kept_real = where();
  line(kept, kept_real, global_const, global, global_real, global_pair.a, cells[0], Constants::member, chosen);

  int array[where()];
  Constants narrow{};
  narrow.bits = 3 + zero;
  int label = 0;
  switch (1 + zero) {
  case where(): label = 1; break;
  default: label = 2;
  }
  line(sizeof array / sizeof(int), argument<where()>(), label, narrow.bits, immediate(), immediate_word()[0]);

  const int &reference = where() == 1 ? ones : twos;
  constexpr const char *text = word();
  constexpr View view{where(), word() + 1, &cells[where()]};
  line(reference, text[0], view.size, view.text[0], *view.cell);

  int plain = where();
  const int mixed = where() + zero;
  const int retried = where() == 1 ? zero : 7;
  const float inexact = where();
  const Pair object;
  const int list[] = {where()};
  const int &temporary = where();
  const char *const pointer = word();
  long from = -1, to = 0;
  memcpy(&to, &from, 8 / where());
  line(__builtin_constant_p(3), __builtin_constant_p(number + 1));
  line(plain, mixed, retried, inexact, object.a, list[0], temporary, pointer[0], defaulted(), nested(3), to < 0);

  in_template<int>(line);
  in_template<float>(line);
}

int main() {
  int *out;
  cudaMallocManaged(&out, 512);
  cudaMemset(out, 0, 512);
  places<<<1, 1>>>(0, out);
  cudaDeviceSynchronize();
  for (int *next = out; *next != 0; printf("\n"))
    for (int count = *next++; count > 0; --count) printf("%d ", *next++);
}
