// Pools' counts, hints that are read back, batches of copies, user objects, kernels' parameters and
// occupancy.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cuda_occupancy.h>

#include <atomic>
#include <cstdio>
#include <thread>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

struct Args { int values[4]; };
extern "C" __global__ void locate(char tag, const __grid_constant__ Args args, int *out) {
  *out = tag + args.values[2] + 10 * __isGridConstant(&args) + 100 * __isGridConstant(out);
}

static cudaStream_t stream;

static void pools() {
  cudaMemPoolProps props = {cudaMemAllocationTypePinned};
  props.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool, current;
  cudaMemPoolCreate(&pool, &props);
  SHOW(cudaDeviceSetMemPool(0, pool));
  const auto count = [&] {
    unsigned long long used = 1, highest = 1;
    cudaStreamSynchronize(stream);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &highest);
    printf("used %llu, at most %llu\n", used, highest);
  };
  void *first, *second;
  cudaMallocAsync(&first, 4096, stream);
  cudaMallocFromPoolAsync(&second, 8192, pool, stream);
  count();
  cudaFreeAsync(second, stream);
  count();
  cudaFreeAsync(first, stream);
  count();
  cudaMemAccessFlags access;
  cudaMemPoolGetAccess(&access, pool, &props.location);
  cudaMemPoolDestroy(pool);
  cudaDeviceGetMemPool(&current, 0);
  cudaDeviceGetDefaultMemPool(&pool, 0);
  printf("access %d, default again %d\n", access, current == pool);
}

static void hints() {
  char *managed;
  cudaMallocManaged(&managed, 4096);
  const auto read = [&] {
    int values[4] = {};
    for (int i = 0; i < 4; ++i)
      cudaMemRangeGetAttribute(values + i, 4, cudaMemRangeAttribute(i + 1), managed, 4096);
    printf("hints: %d %d %d %d\n", values[0], values[1], values[2], values[3]);
  };
  read();
  cudaMemAdvise(managed, 4096, cudaMemAdviseSetReadMostly, {cudaMemLocationTypeDevice, 0});
  cudaMemAdvise(managed, 4096, cudaMemAdviseSetPreferredLocation, {cudaMemLocationTypeHost, 0});
  cudaMemAdvise(managed, 4096, cudaMemAdviseSetAccessedBy, {cudaMemLocationTypeDevice, 0});
  cudaMemPrefetchAsync(managed, 4096, {cudaMemLocationTypeDevice, 0}, 0, stream);
  cudaStreamSynchronize(stream);
  read();
}

static void batches() {
  int *device, host[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  cudaMalloc(&device, sizeof host);
  void *to[] = {device, device + 5};
  const void *from[] = {host + 3, host};
  size_t sizes[] = {20, 12}, start = 0;
  cudaMemcpyAttributes how = {cudaMemcpySrcAccessOrderDuringApiCall};
  SHOW(cudaMemcpyBatchAsync(to, from, sizes, 2, &how, &start, 1, stream));
  cudaMemcpy3DBatchOp box = {};
  box.src.type = box.dst.type = cudaMemcpyOperandTypePointer;
  box.src.op.ptr = {device, 16};
  box.dst.op.ptr = {host};
  box.extent = {8, 2, 1};
  box.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  SHOW(cudaMemcpy3DBatchAsync(1, &box, 0, stream));
  cudaStreamSynchronize(stream);
  printf("copied: %d %d %d %d %d\n", host[0], host[1], host[2], host[3], host[4]);
}

static std::atomic<int> destroyed;

static void graphs() {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaUserObject_t object;
  cudaUserObjectCreate(&object, nullptr, [](void *) { ++destroyed; }, 1, cudaUserObjectNoDestructorSync);
  SHOW(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  cudaMemAllocNodeParams wanted = {{cudaMemAllocationTypePinned}}, kept;
  wanted.poolProps.location = {cudaMemLocationTypeDevice, 0};
  wanted.bytesize = 1000;
  cudaGraphNode_t allocation, release;
  cudaGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &wanted);
  cudaGraphAddMemFreeNode(&release, graph, &allocation, 1, wanted.dptr);
  void *freed;
  cudaGraphMemAllocNodeGetParams(allocation, &kept);
  cudaGraphMemFreeNodeGetParams(release, &freed);
  printf("node: %zu bytes, same address %d\n", kept.bytesize, kept.dptr == freed);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphDestroy(graph);
  cudaGraphLaunch(exec, stream);
  cudaStreamSynchronize(stream);
  unsigned long long highest = 0;
  cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &highest);
  printf("counted %d, destroyed %d\n", highest >= 1000, destroyed.load());
  cudaGraphExecDestroy(exec);
  for (int i = 0; i < 5000 && !destroyed; ++i) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  printf("destroyed %d\n", destroyed.load());
}

static void kernels() {
  const char *name;
  size_t offset, size;
  cudaFuncGetName(&name, locate);
  for (int i = 0; i < 3; ++i) {
    cudaFuncGetParamInfo((void *)locate, i, &offset, &size);
    printf("%s, parameter %d: %zu bytes at %zu\n", name, i, size, offset);
  }
  SHOW(cudaFuncGetParamInfo((void *)locate, 3, &offset, &size));
  cudaKernel_t kernel;
  cudaGetKernel(&kernel, locate);
  char tag = 1;
  Args args = {{1, 2, 3, 4}};
  int *out;
  cudaMallocManaged(&out, sizeof *out);
  void *arguments[] = {&tag, &args, &out};
  cudaLaunchKernel((void *)kernel, 1, 1, arguments, 0, stream);
  cudaStreamSynchronize(stream);
  int blocks;
  cudaOccupancyAvailableDynamicSMemPerBlock(&size, locate, 1, 32);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, locate, 32, size);
  printf("result %d, room %d\n", *out, size > 0 && blocks >= 1);
}

static void calculator() {
  cudaDeviceProp all = {};
  all.major = 9, all.warpSize = 32, all.multiProcessorCount = 10;
  all.maxThreadsPerBlock = 1024, all.maxThreadsPerMultiProcessor = 2048;
  all.regsPerBlock = all.regsPerMultiprocessor = 65536;
  all.sharedMemPerBlock = 48 << 10, all.sharedMemPerBlockOptin = 227 << 10;
  all.sharedMemPerMultiprocessor = 228 << 10, all.reservedSharedMemPerBlock = 1024;
  const cudaOccDeviceProp device = all;
  const cudaOccDeviceState state;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = 1024, kernel.numBlockBarriers = 1;
  for (int i = 0; i < 6; ++i) {
    kernel.numRegs = 20 + 13 * i;
    cudaOccResult result;
    int grid, block;
    cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, 700 - 130 * i, 2300 * i * i);
    cudaOccMaxPotentialOccupancyBlockSize(&grid, &block, &device, &kernel, &state, 100);
    printf("%d blocks, limited by %u; best %d by %d\n", result.activeBlocksPerMultiprocessor, result.limitingFactors, grid, block);
  }
}

int main() {
  cudaStream_t other;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&other);
  unsigned long long ids[3];
  for (int i = 0; i < 3; ++i) cudaStreamGetId(i == 1 ? other : stream, ids + i);
  cudaStreamAttrValue value = {};
  value.syncPolicy = cudaSyncPolicyYield;
  cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value);
  cudaStreamCopyAttributes(other, stream);
  value = {};
  cudaStreamGetAttribute(other, cudaStreamAttributeSynchronizationPolicy, &value);
  printf("ids %d %d, policy %d\n", ids[0] == ids[1], ids[0] == ids[2], value.syncPolicy);
  pools();
  hints();
  batches();
  graphs();
  kernels();
  calculator();
}
