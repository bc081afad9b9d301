// Thrust's maps, searches and reductions through fancy iterators, lambdas and vectors of structs.
// flags: --extended-lambda
// needs: header thrust/version.h
// needs: minutes
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "reference.h"
#include <random>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/random.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

constexpr int kCount = 10007;

struct Particle {
  float3 position;
  int charge = 3;
};

struct Draw {
  __device__ unsigned operator()(int position) const {
    thrust::minstd_rand engine(7);
    engine.discard(position);
    return engine();
  }
};

int main() {
  const std::vector<int> input = scrambled<int>(kCount, kCount);
  const thrust::device_vector<int> in = input;
  const thrust::counting_iterator<int> counter(0);
  thrust::device_vector<int> out(kCount);
  std::vector<int> expected(kCount);

  using namespace thrust::placeholders;
  thrust::transform(in.begin(), in.end(), thrust::make_permutation_iterator(in.begin(), in.begin()),
                    out.begin(), 3 * _1 - _2);
  for (int i = 0; i < kCount; ++i)
    expected[i] = 3 * input[i] - input[input[i]];
  expect("transform", holds(out.data().get(), expected));

  thrust::device_vector<Particle> particles(kCount);
  const int scale = 2;
  thrust::for_each_n(thrust::make_zip_iterator(thrust::make_tuple(particles.begin(), in.begin())),
                     kCount, [=] __device__(thrust::tuple<Particle &, const int &> row) {
                       thrust::get<0>(row).charge += scale * thrust::get<1>(row);
                     });
  const long charge = thrust::transform_reduce(
      particles.begin(), particles.end(),
      [] __host__ __device__(const Particle &each) { return long(each.charge); }, 0L,
      thrust::plus<long>());
  expect("transform_reduce",
         charge == 3L * kCount + scale * std::accumulate(input.begin(), input.end(), 0L));

  expect("max_element", thrust::max_element(in.begin(), in.end()) - in.begin() ==
                            std::max_element(input.begin(), input.end()) - input.begin());

  thrust::lower_bound(thrust::device, thrust::make_transform_iterator(counter, _1 * 5),
                      thrust::make_transform_iterator(counter + kCount, _1 * 5), in.begin(),
                      in.end(), out.begin());
  for (int i = 0; i < kCount; ++i)
    expected[i] = (input[i] + 4) / 5;
  expect("lower_bound", holds(out.data().get(), expected));

  thrust::transform(counter, counter + kCount, out.begin(), Draw());
  std::generate(expected.begin(), expected.end(), std::minstd_rand(7));
  expect("random", holds(out.data().get(), expected));

  const int *numbers = in.data().get();
  thrust::transform(counter, counter + kCount - 5, out.begin(), [=] __host__ __device__(int i) {
    int window[5];
    thrust::copy_n(thrust::seq, numbers + i, 5, window);
    const thrust::complex<float> z(*thrust::min_element(thrust::seq, window, window + 5) % 50, 2);
    return int((z * z).real());
  });
  for (int i = 0; i < kCount - 5; ++i) {
    const int least = *std::min_element(&input[i], &input[i + 5]) % 50;
    expected[i] = least * least - 4;
  }
  expect("sequential algorithms", holds(out.data().get(), expected));
}
