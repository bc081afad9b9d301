// Sums the weights that a search tree holds in each of many ranges, by recursion.
#include "../bench.h"

struct Node {
  int left, right;  // -1 for none
  float key, weight;
};

__host__ __device__ float weight_within(const Node *nodes, int at, float low, float high) {
  if (at < 0)
    return 0;
  const Node node = nodes[at];
  float sum = low <= node.key && node.key < high ? node.weight : 0;
  if (low < node.key)
    sum += weight_within(nodes, node.left, low, high);
  if (node.key < high)
    sum += weight_within(nodes, node.right, low, high);
  return sum;
}

__global__ void search(const Node *nodes, const float *lows, float width, float *sums, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    sums[i] = weight_within(nodes, 0, lows[i], lows[i] + width);
}

int main() {
  const int size = bench::size(1 << 17, 1 << 12), count = bench::size(1 << 20, 1 << 13);
  std::vector<Node> nodes;
  for (int i = 0; i < size; ++i) {
    nodes.push_back({-1, -1, bench::uniform(i, 1), bench::uniform(i, 2)});
    for (int at = 0; at != i;) {
      int &side = nodes[i].key < nodes[at].key ? nodes[at].left : nodes[at].right;
      at = side = side < 0 ? i : side;
    }
  }
  const std::vector<float> lows = bench::uniforms(count);
  const float width = 64.0F / size;

  CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  bench::DeviceArray<Node> device_nodes(nodes);
  bench::DeviceArray<float> device_lows(lows), device_sums(count);
  bench::time("language", "treewalk", 10, [&] {
    search<<<bench::blocks_for(count, 128), 128>>>(device_nodes.data, device_lows.data, width,
                                                   device_sums.data, count);
  });

  const std::vector<float> sums = device_sums.download();
  bench::sample(count, 5000, [&](size_t i) {
    bench::require_near(sums[i], weight_within(nodes.data(), 0, lows[i], lows[i] + width), 1e-6);
  });
  bench::report_digest(sums);
}
