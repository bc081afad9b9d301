// The real libcu++'s containers and numbers give a kernel what they give the host.
// needs: cccl
// needs: minutes
// expected from: the same function on the host
#include "reference.h"

#include <cuda/annotated_ptr>
#include <cuda/bit>
#include <cuda/cmath>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/bitset>
#include <cuda/std/chrono>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/expected>
#include <cuda/std/inplace_vector>
#include <cuda/std/mdspan>
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/variant>
#include <cuda_fp16.h>

namespace cs = cuda::std;

constexpr int kCount = 32, kResults = 9;

__host__ __device__ cs::expected<int, char> halved(int n) {
  if (n % 2 != 0)
    return cs::unexpected<char>('o');
  return n / 2;
}

struct Weight {
  __host__ __device__ int operator()(int n) const { return n; }
  __host__ __device__ int operator()(cs::pair<float, short> p) const { return p.first * p.second; }
};

__host__ __device__ void compute(int n, const int *table, int *results) {
  const cs::mdspan<const int, cs::extents<int, 4, cs::dynamic_extent>, cs::layout_left> grid(table, 8);
  const cs::span<const int> row = cs::span<const int>(table, kCount).subspan(n / 2, 5);
  results[0] = grid(n % 4, n / 4) + cs::accumulate(row.begin(), row.end(), 0);

  cs::inplace_vector<int, 8> digits;
  for (int rest = n * 977; rest != 0; rest /= 10)
    digits.insert(digits.begin(), rest % 10);
  results[1] = digits.empty() ? -1 : digits.front() * 10 + digits.size();

  cs::variant<int, cs::pair<float, short>> either = n;
  if (n % 3 == 0)
    either = cs::pair<float, short>(1.5f, n * 2);
  results[2] = cs::visit(Weight(), either) + halved(n).value_or(-7);

  const cs::complex<float> z = cs::complex<float>(n, 2) * cs::complex<float>(3, -n);
  results[3] = cs::lround(z.imag() + cs::abs(cs::complex<float>(3 * n, 4 * n)) + cs::exp(z - z).real());

  cs::bitset<70> bits(n * 2654435761u);
  results[4] = (bits << 40).count() + cs::popcount(cs::rotl(n * 77u, n)) + cs::bit_width(n * 1000u);
  results[5] = cuda::bitfield_extract(0xdeadbeefu, n / 2, 9) ^ cs::bit_cast<int>(n * 0.25f) ^
               cs::byteswap(n) ^ cuda::bit_reverse(n * 3u);

  const auto time = cs::chrono::minutes(n) + cs::chrono::milliseconds(2500);
  results[6] = cs::chrono::duration_cast<cs::chrono::seconds>(time).count();

  const cs::optional<cs::tuple<int, cs::array<char, 3>>> maybe =
      n > 4 ? cs::make_optional(cs::make_tuple(n, cs::array<char, 3>{1, 2, 3})) : cs::nullopt;
  results[7] = maybe ? cs::get<1>(*maybe)[n % 3] + cs::gcd(cs::get<0>(*maybe), 12) : 0;
  results[8] = cuda::ceil_div(n, 5) + cs::isinf(__float2half(n * 4000.f)) +
               __half2float(cs::numeric_limits<__half>::max());
}

__global__ void compute_all(cuda::annotated_ptr<const int, cuda::access_property::streaming> table,
                            int *results) {
  compute(threadIdx.x, table.get(), results + threadIdx.x * kResults);
}

int main() {
  const std::vector<int> table = scrambled<int>(kCount, 100);
  std::vector<int> expected(kCount * kResults);
  for (int n = 0; n < kCount; ++n)
    compute(n, table.data(), &expected[n * kResults]);
  int *results = zeros<int>(expected.size());
  compute_all<<<1, kCount>>>(
      cuda::annotated_ptr<const int, cuda::access_property::streaming>(upload(table)), results);
  expect("values", holds(results, expected));
}
