// What the kernels with barriers or warp operations compute, as plain loops with OpenMP. The macro
// KERNEL names the one to time. Their sizes are those of the programs.
#include <cmath>
#include <numeric>
#include <random>

#include "../timing.h"

namespace loops {

template <class T> std::vector<T> random_values(size_t count) {
  std::minstd_rand random;
  std::vector<T> values(count);
  for (T &value : values)
    value = std::is_integral_v<T> ? T(random()) : T(random() % 1024) / 1024;
  return values;
}

template <class Step> void time(const char *name, const Step &step) {
  bench::report("kernel", name, bench::median_seconds(4, step, [] {}));
}

void histogram() {
  const int count = bench::size(1 << 25, 1 << 20);
  const auto values = random_values<unsigned>(count);
  const volatile unsigned unknown = 250;  // it is the kernel's argument
  const unsigned bins = unknown;
  std::vector<unsigned> totals(bins);
  time("histogram", [&] {
    unsigned *counts = totals.data();
    std::fill_n(counts, bins, 0);
#pragma omp parallel for reduction(+ : counts[ : bins])
    for (int i = 0; i < count; ++i)
      ++counts[values[i] % bins];
  });
  bench::require(std::accumulate(totals.begin(), totals.end(), 0) == count, "the count");
}

void matmul() {
  const int n = bench::size(2048, 256);
  const auto a = random_values<float>(n * n), b = a;
  std::vector<float> c(a.size());
  time("matmul", [&] {
#pragma omp parallel for
    for (int row = 0; row < n; ++row) {
      float *sums = &c[row * n];
      std::fill_n(sums, n, 0);
      for (int k = 0; k < n; ++k) {
        const float factor = a[row * n + k], *line = &b[k * n];
#pragma omp simd
        for (int column = 0; column < n; ++column)
          sums[column] += factor * line[column];
      }
    }
  });
  bench::require(c.back() > 0, "the product");
}

void nbody() {
  const int count = bench::size(65536, 2048);
  const auto bodies = random_values<float>(4 * count);
  std::vector<float> pulls(bodies.size());
  time("nbody", [&] {
#pragma omp parallel for
    for (int i = 0; i < count; ++i) {
      const float *own = &bodies[4 * i], *all = bodies.data();
      float x = 0, y = 0, z = 0;
#pragma omp simd reduction(+ : x, y, z)
      for (long j = 0; j < count; ++j) {
        const float dx = all[4 * j] - own[0], dy = all[4 * j + 1] - own[1],
                    dz = all[4 * j + 2] - own[2];
        const float inverse = 1 / std::sqrt(dx * dx + dy * dy + dz * dz + 0.01F);
        const float strength = all[4 * j + 3] * inverse * inverse * inverse;
        x += dx * strength, y += dy * strength, z += dz * strength;
      }
      pulls[4 * i] = x, pulls[4 * i + 1] = y, pulls[4 * i + 2] = z;
    }
  });
  bench::require(std::isnormal(pulls[0]), "the pull");
}

void reduction() {
  const int rows = bench::size(16384, 2048), columns = 2048;
  const auto matrix = random_values<float>(rows * columns);
  std::vector<float> sums(rows);
  time("reduction", [&] {
#pragma omp parallel for
    for (int row = 0; row < rows; ++row) {
      const float *in = &matrix[row * columns];
      float sum = 0;
#pragma omp simd reduction(+ : sum)
      for (int i = 0; i < columns; ++i)
        sum += in[i];
      sums[row] = sum;
    }
  });
  bench::require(sums.back() == std::accumulate(matrix.end() - columns, matrix.end(), 0.0F),
                 "the sum");
}

void scan() {
  const int count = bench::size(1 << 25, 1 << 18), part = 512;
  const auto in = random_values<unsigned>(count);
  std::vector<unsigned> out(count), totals(count / part);
  time("scan", [&] {
#pragma omp parallel for
    for (int first = 0; first < count; first += part)
      totals[first / part] = std::inclusive_scan(&in[first], &in[first] + part, &out[first])[-1];
    std::exclusive_scan(totals.begin(), totals.end(), totals.begin(), 0U);
#pragma omp parallel for
    for (int first = 0; first < count; first += part)
      for (int i = first; i < first + part; ++i)
        out[i] += totals[first / part];
  });
  bench::require(out.back() == std::accumulate(in.begin(), in.end(), 0U), "the scan");
}

void softmax() {
  const int rows = bench::size(32768, 512), columns = 1000;
  const auto matrix = random_values<float>(rows * columns);
  std::vector<float> shares(matrix.size());
  time("softmax", [&] {
#pragma omp parallel for
    for (int row = 0; row < rows; ++row) {
      const float *in = &matrix[row * columns];
      const float largest = *std::max_element(in, in + columns);
      float sum = 0;
      for (int i = 0; i < columns; ++i)
        sum += std::exp(in[i] - largest);
      for (int i = 0; i < columns; ++i)
        shares[row * columns + i] = std::exp(in[i] - largest) / sum;
    }
  });
  bench::require(std::fabs(std::accumulate(shares.begin(), shares.end(), 0.0) - rows) < 1,
                 "the shares");
}

void sort() {
  const unsigned count = bench::size(1 << 24, 1 << 15), span = 1024;
  const auto in = random_values<unsigned>(count);
  std::vector<unsigned> keys;
  const auto order = [&](unsigned first, unsigned size, unsigned stride) {
    for (unsigned rank = first / 2; rank < (first + span) / 2; ++rank) {
      const unsigned low = 2 * rank - (rank & (stride - 1));
      if ((keys[low] > keys[low + stride]) == ((rank & size / 2) == 0))
        std::swap(keys[low], keys[low + stride]);
    }
  };
  time("sort", [&] {
    keys = in;
    for (unsigned size = 2; size <= count; size *= 2) {
      for (unsigned stride = size / 2; stride >= span; stride /= 2)
#pragma omp parallel for
        for (unsigned first = 0; first < count; first += span)
          order(first, size, stride);
#pragma omp parallel for
      for (unsigned first = 0; first < count; first += span)
        for (unsigned stride = std::min(size, span) / 2; stride > 0; stride /= 2)
          order(first, size, stride);
    }
  });
  bench::require(std::is_sorted(keys.begin(), keys.end()), "the order");
}

void transpose() {
  const int rows = bench::size(4096, 1024), columns = bench::size(8192, 2048), tile = 32;
  const auto in = random_values<float>(rows * columns);
  std::vector<float> out(in.size());
  time("transpose", [&] {
#pragma omp parallel for
    for (int top = 0; top < rows; top += tile)
      for (int left = 0; left < columns; left += tile)
        for (int x = left; x < left + tile; ++x)
          for (int y = top; y < top + tile; ++y)
            out[x * rows + y] = in[y * columns + x];
  });
  bench::require(out[1] == in[columns], "the transposition");
}

}  // namespace loops

int main() { loops::KERNEL(); }
