// flags: -lcublas
// needs: library cublas
// expected from: nvcc 13.0 on an NVIDIA GPU
// Substitution solves these systems of small integers exactly, in every form and across blocks,
// although their inverses have entries far beyond any float.
#include <complex>
#include <cstdio>
#include <cublas_v2.h>
#include <vector>

using Number = std::complex<double>;

static void put(float &to, Number value) { to = value.real(); }
static void put(double2 &to, Number value) { to = {value.real(), value.imag()}; }
static Number get(float value) { return value; }
static Number get(double2 value) { return {value.x, value.y}; }

template <class T> struct Array {
  explicit Array(size_t size) : host(size) {
    for (T &value : host) put(value, {NAN, NAN});
    cudaMalloc(&device, size * sizeof(T));
  }
  ~Array() { cudaFree(device); }
  void upload() { cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyDefault); }
  void download() { cudaMemcpy(host.data(), device, host.size() * sizeof(T), cudaMemcpyDefault); }
  std::vector<T> host;
  T *device;
};

// The number of wrong unknowns in all 24 forms. With `sides` 0, the routine is trsv.
template <class T, class Trsv, class Trsm, class Batched>
static int mistakes(Trsv trsv, Trsm trsm, Batched batched, int n, int sides, int count) {
  const Number i(0, sizeof(T) > sizeof(float));
  cublasHandle_t handle;
  cublasCreate(&handle);
  int wrong = 0;
  for (int form = 0; form < (sides ? 24 : 12); ++form) {
    const auto half = cublasFillMode_t(form % 2);
    const auto diagonal = cublasDiagType_t(form / 2 % 2);
    const auto operation = cublasOperation_t(form / 4 % 3);
    const auto side = cublasSideMode_t(form / 12);
    const bool is_left = side == CUBLAS_SIDE_LEFT;
    const int width = sides ? sides : 1, lda = n + 1, ldb = (is_left ? n : width) + 2;
    const int a_room = lda * n, b_room = sides ? ldb * (is_left ? width : n) : 2 * n;
    const auto place = [&](int row, int column) {
      return !sides ? 2 * (n - 1 - row) : is_left ? row + column * ldb : column + row * ldb;
    };
    const auto unknown = [&](int row, int column, int matrix) {
      return double((row + 2 * column + matrix) % 5) + i * double(row % 3);
    };
    Array<T> a(count * a_room), b(count * b_room);
    for (int matrix = 0; matrix < count; ++matrix) {
      std::vector<Number> sums(n * width);
      for (int row = 0; row < n; ++row)
        for (int column = 0; column < n; ++column) {
          const int below = half == CUBLAS_FILL_MODE_LOWER ? row - column : column - row;
          const bool is_implied = below == 0 && diagonal == CUBLAS_DIAG_UNIT;
          Number entry = below == 0 ? (is_implied ? 1.0 : 2.0) : below == 1 ? -10.0 : below % 7 == 0 ? 1.0 + i : 0.0;
          if (below < 0) continue;
          if (!is_implied) put(a.host[matrix * a_room + row + column * lda], entry);
          if (operation == CUBLAS_OP_C) entry = std::conj(entry);
          const bool is_plain = is_left == (operation == CUBLAS_OP_N);
          for (int k = 0; k < width && entry != 0.0; ++k)
            sums[(is_plain ? row : column) + k * n] += entry * unknown(is_plain ? column : row, k, matrix);
        }
      for (int k = 0; k < n * width; ++k) put(b.host[matrix * b_room + place(k % n, k / n)], sums[k] / (sides ? 2.0 : 1.0));
    }
    a.upload(), b.upload();
    T alpha, **lists;
    put(alpha, 2);
    cudaMallocManaged(&lists, 2 * count * sizeof(T *));
    for (int k = 0; k < count; ++k) {
      lists[k] = a.device + (count - 1 - k) * a_room;
      lists[count + k] = b.device + (count - 1 - k) * b_room;
    }
    const int rows = is_left ? n : width, columns = is_left ? width : n;
    if (!sides)
      trsv(handle, half, operation, diagonal, n, a.device, lda, b.device, -2);
    else if (count == 1)
      trsm(handle, side, half, operation, diagonal, rows, columns, &alpha, a.device, lda, b.device, ldb);
    else
      batched(handle, side, half, operation, diagonal, rows, columns, &alpha, lists, lda, lists + count, ldb, count);
    b.download();
    for (int matrix = 0; matrix < count; ++matrix)
      for (int k = 0; k < n * width; ++k)
        wrong += get(b.host[matrix * b_room + place(k % n, k / n)]) != unknown(k % n, k / n, matrix);
    cudaFree(lists);
  }
  cublasDestroy(handle);
  return wrong;
}

int main() {
  const int shapes[][3] = {{1, 0, 1}, {300, 0, 1}, {5, 1, 1}, {70, 19, 1}, {290, 3, 1}, {40, 9, 3}};
  for (const auto &[n, sides, count] : shapes)
    std::printf("%d of size %d with %d sides: %d wrong in float, %d in complex double\n", count, n, sides,
                mistakes<float>(cublasStrsv, cublasStrsm, cublasStrsmBatched, n, sides, count),
                mistakes<double2>(cublasZtrsv, cublasZtrsm, cublasZtrsmBatched, n, sides, count));
}
