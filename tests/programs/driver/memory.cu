// flags: -lcuda
// Fills of each width, copies in one to three dimensions and through arrays, streams and events.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <numeric>

#include "support.h"

int main() {
  start();
  CUdeviceptr data, base;
  size_t size;
  MUST(cuMemAlloc(&data, 24 * sizeof(int)));
  MUST(cuMemGetAddressRange(&base, &size, data + 20));
  printf("range %d %zu\n", base == data, size);
  MUST(cuMemsetD32(data, 0x01020304, 24));
  MUST(cuMemsetD16(data + 2, 0x0506, 2));
  MUST(cuMemsetD8(data + 7, 7, 2));
  print<unsigned char>("fills", data, 12);
  MUST(cuMemsetD32(data, 0, 24));
  MUST(cuMemsetD2D32(data + 4, 16, 5, 2, 3));
  print<int>("rows", data, 12);
  SHOW(cuMemsetD32(data + 2, 0, 1));

  int host[24];
  std::iota(host, host + 24, 0);
  SHOW(cuMemcpyHtoD(data + (size_t(1) << 40), host, sizeof host));
  CUDA_MEMCPY3D box = {};
  box.srcMemoryType = CU_MEMORYTYPE_HOST;
  box.srcHost = host;
  box.srcPitch = 16, box.srcHeight = 3, box.srcXInBytes = 4, box.srcY = 1;
  box.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  box.dstDevice = data;
  box.dstPitch = 8, box.dstHeight = 2, box.dstZ = 1;
  box.WidthInBytes = 8, box.Height = 2, box.Depth = 2;
  MUST(cuMemcpy3D(&box));
  print<int>("box", data, 12);

  CUarray array;
  CUDA_ARRAY_DESCRIPTOR shape = {4, 3, CU_AD_FORMAT_SIGNED_INT16, 2};
  MUST(cuArrayCreate(&array, &shape));
  MUST(cuArrayGetDescriptor(&(shape = {}), array));
  printf("array %zu %zu %d %u\n", shape.Width, shape.Height, shape.Format, shape.NumChannels);
  CUDA_MEMCPY2D in = {}, out = {};
  in.srcMemoryType = CU_MEMORYTYPE_HOST, in.srcHost = host, in.srcPitch = 24;
  in.dstMemoryType = out.srcMemoryType = CU_MEMORYTYPE_ARRAY;
  in.dstArray = out.srcArray = array;
  in.WidthInBytes = 16, in.Height = 3;
  out.dstMemoryType = CU_MEMORYTYPE_DEVICE, out.dstDevice = data, out.dstPitch = 8;
  out.srcXInBytes = 8, out.srcY = 1, out.WidthInBytes = 8, out.Height = 2;
  MUST(cuMemcpy2D(&in));
  MUST(cuMemcpy2DUnaligned(&out));
  print<int>("through an array", data, 4);
  out.srcY = 2;
  SHOW(cuMemcpy2DUnaligned(&out));
  MUST(cuArrayDestroy(array));

  int *pinned;
  CUstream stream;
  CUevent before, after;
  CUmemorytype type;
  MUST(cuMemAllocHost((void **)&pinned, 16));
  MUST(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)pinned));
  MUST(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  MUST(cuEventCreate(&before, 0));
  MUST(cuEventCreate(&after, 0));
  MUST(cuEventRecord(before, stream));
  MUST(cuMemsetD32Async(data, 42, 1, stream));
  MUST(cuMemcpyDtoDAsync(data + 8, data, 4, stream));
  MUST(cuMemcpyDtoHAsync(pinned, data, 16, stream));
  const CUstreamCallback report = [](CUstream, CUresult status, void *seen) {
    printf("callback %d sees %d %d\n", status, ((int *)seen)[0], ((int *)seen)[2]);
  };
  MUST(cuStreamAddCallback(stream, report, pinned, 0));
  MUST(cuEventRecord(after, stream));
  MUST(cuStreamSynchronize(stream));
  float time = -1;
  MUST(cuEventElapsedTime(&time, before, after));
  printf("memory type %d, time passes %d\n", type, time >= 0);
  SHOW(cuEventQuery(after));
  SHOW(cuMemFreeHost(pinned));
  SHOW(cuMemFree(data));
  SHOW(cuMemFree(data));
}
