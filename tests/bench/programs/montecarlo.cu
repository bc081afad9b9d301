// Prices an Asian option by Monte Carlo in double precision: log, sqrt, cos and exp at each step.
#include "../bench.h"

__host__ __device__ double next_uniform(unsigned long long &state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return ((state >> 11) + 1) * 0x1p-53;
}

__host__ __device__ double payoff(int path, int steps, double drift, double volatility) {
  unsigned long long state = bench::bits(path);
  double price = 100, total = 0;
  for (int step = 0; step < steps; ++step) {
    double radius = sqrt(-2 * log(next_uniform(state)));
    double normal = radius * cos(6.283185307179586 * next_uniform(state));
    price *= exp(drift + volatility * normal);
    total += price;
  }
  return fmax(total / steps - 100, 0.0);
}

__global__ void simulate(double *payoffs, int paths, int steps, double drift, double volatility) {
  int path = blockIdx.x * blockDim.x + threadIdx.x;
  if (path < paths)
    payoffs[path] = payoff(path, steps, drift, volatility);
}

int main() {
  const int paths = bench::size(1 << 21, 1 << 13), steps = 64;
  const double drift = 0.03 / steps, volatility = 0.2 / std::sqrt(steps);
  bench::DeviceArray<double> out(paths);
  bench::time("kernel", "montecarlo", 6, [&] {
    simulate<<<bench::blocks_for(paths, 256), 256>>>(out.data, paths, steps, drift, volatility);
  });

  const std::vector<double> payoffs = out.download();
  bench::sample(paths, 500, [&](size_t path) {
    bench::require_near(payoffs[path], payoff(path, steps, drift, volatility), 1e-11);
  });
  bench::report_digest(payoffs);
}
