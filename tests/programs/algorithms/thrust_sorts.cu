// Thrust's radix and merge sorts, on more keys than one block takes.
// needs: header thrust/version.h
// needs: minutes
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "reference.h"
#include <thrust/device_vector.h>
#include <thrust/sort.h>

constexpr int kCount = 50021;

struct Job {
  short priority;
  int id;
  bool operator==(const Job &other) const { return id == other.id; }
};
struct IsUrgent {
  __host__ __device__ bool operator()(const Job &a, const Job &b) const {
    return a.priority > b.priority;
  }
};

int main() {
  // The keys share their top digit, which the radix sort passes through by a short cut.
  std::vector<int> keys = scrambled<int>(kCount, 1 << 20), order(kCount);
  std::iota(order.begin(), order.end(), 0);
  thrust::device_vector<int> device_keys = keys, device_order = order;
  thrust::sort_by_key(device_keys.begin(), device_keys.end(), device_order.begin());
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return keys[a] < keys[b]; });
  std::sort(keys.begin(), keys.end());
  expect("sort_by_key",
         holds(device_keys.data().get(), keys) && holds(device_order.data().get(), order));

  std::vector<Job> jobs;
  for (const short priority : scrambled<short>(kCount, 300))
    jobs.push_back({priority, int(jobs.size())});
  thrust::device_vector<Job> device_jobs = jobs;
  thrust::stable_sort(device_jobs.begin(), device_jobs.end(), IsUrgent());
  std::stable_sort(jobs.begin(), jobs.end(), IsUrgent());
  expect("stable_sort", holds(device_jobs.data().get(), jobs));
}
