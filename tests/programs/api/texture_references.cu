// Texture and surface references, with settings made before and after binding.
// CUDA 12 removed them, so nvcc 13.0 cannot build this.
// also on: discrete,no-svm,separate-memory
// expected from: the programming guide's formulas, worked out for these texels
#include <cstdio>

texture<int2> pairs;
texture<float, 2> image;
texture<unsigned char, 2, cudaReadModeNormalizedFloat> pitched;
surface<void, 2> canvas;

__global__ void paint() { surf2Dwrite(10.0f * threadIdx.x + 100 * threadIdx.y, canvas, 4 * threadIdx.x, threadIdx.y); }

__global__ void sample(float x, float *out) {
  out[0] = tex1Dfetch(pairs, 1).y;
  out[1] = tex1Dfetch(pairs, 2).x;
  out[2] = tex2D(image, x, 0.75f);
  out[3] = tex2D(pitched, 1, 1);
}

void show(float x, float *device) {
  float out[4];
  sample<<<1, 1>>>(x, device);
  cudaMemcpy(out, device, sizeof out, cudaMemcpyDeviceToHost);
  printf("%g %g %g %g %s\n", out[0], out[1], out[2], out[3], cudaGetErrorName(cudaGetLastError()));
}

int main() {
  const int2 values[] = {{1, 2}, {3, 4}, {5, 6}};
  int2 *linear;
  float *out;
  cudaMalloc(&out, 4 * sizeof(float));
  cudaMalloc(&linear, sizeof values);
  cudaMemcpy(linear, values, sizeof values, cudaMemcpyHostToDevice);
  cudaBindTexture(0, pairs, linear, 2 * sizeof(int2));

  unsigned char *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, 2, 2);
  cudaMemset(rows + pitch + 1, 51, 1);
  cudaBindTexture2D(0, pitched, rows, 2, 2, pitch);

  cudaArray *array;
  cudaMallocArray(&array, &image.channelDesc, 4, 2, cudaArraySurfaceLoadStore);
  cudaBindSurfaceToArray(canvas, array);
  paint<<<1, dim3(4, 2)>>>();
  image.filterMode = cudaFilterModeLinear;
  cudaBindTextureToArray(image, array);
  show(2, out);

  image.filterMode = cudaFilterModePoint;
  image.addressMode[0] = cudaAddressModeWrap;
  image.normalized = true;
  cudaBindTexture(0, pairs, linear);
  show(1.3f, out);
  return cudaUnbindTexture(pairs);
}
