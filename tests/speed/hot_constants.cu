// Launches a kernel that reads __constant__ memory, which each argument first changes in its own
// way, and checks each result on the host.
#include <cstdio>
#include <string>

__constant__ int weights[2] = {3, 4};

__global__ void weigh(int *sum) { *sum = 100 * weights[0] + weights[1]; }

// Its __constant parameter is in the same program as each variant of `weigh`.
__global__ void look_up(int *each) { each[threadIdx.x] = weights[threadIdx.x]; }

int main(int argc, char **argv) {
  int *device, *pinned, *address, expected[2] = {3, 4};
  cudaMalloc(&device, 1 << 20);
  cudaMallocHost(&pinned, sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (int phase = 1; phase < argc; ++phase) {
    const std::string way = argv[phase];
    const size_t size = sizeof(int);
    int value = way == "same" ? expected[1] : ++expected[1];
    if (way == "copy" || way == "same") {
      cudaMemcpyToSymbol(weights, &value, size, size);
    } else if (way == "async") {
      cudaMemcpyToSymbolAsync(weights, &value, size, size, cudaMemcpyHostToDevice, stream);
    } else if (way == "pinned") {  // whose bytes arrive only when the stream gets there
      cudaMemcpy(device, &value, size, cudaMemcpyHostToDevice);
      cudaMemcpyAsync(pinned, device, size, cudaMemcpyDeviceToHost, stream);
      cudaMemcpyToSymbolAsync(weights, pinned, size, size, cudaMemcpyHostToDevice, stream);
    } else if (way == "device") {
      cudaMemcpy(device, &value, size, cudaMemcpyHostToDevice);
      cudaMemcpyToSymbol(weights, device, size, size, cudaMemcpyDeviceToDevice);
    } else if (way == "address") {
      cudaGetSymbolAddress((void **)&address, weights);
      cudaMemcpy(address + 1, &value, size, cudaMemcpyHostToDevice);
    } else if (way == "graph") {
      cudaGraph_t graph;
      cudaGraphExec_t ready;
      *pinned = -1;
      cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
      cudaMemcpyToSymbolAsync(weights, pinned, size, size, cudaMemcpyHostToDevice, stream);
      cudaStreamEndCapture(stream, &graph);
      cudaGraphInstantiate(&ready, graph, 0);
      *pinned = value;
      cudaGraphLaunch(ready, stream);
    }
    int found[3];
    weigh<<<1, 1, 0, stream>>>(device);
    cudaMemcpy(found, device, size, cudaMemcpyDeviceToHost);
    look_up<<<1, 2>>>(device);
    cudaMemcpy(found + 1, device, 2 * size, cudaMemcpyDeviceToHost);
    if (found[0] != 100 * expected[0] + expected[1] || found[2] != expected[1])
      return printf("wrong after %s\n", argv[phase]), 1;
  }
  return cudaGetLastError();
}
