// Launches a kernel with a size, and with keys in an argument, in branches and in constant memory.
__constant__ unsigned whitening[1];

__global__ void encrypt(unsigned long *words, int count, unsigned long key, unsigned exponent) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count)
    return;
  unsigned long word = words[i] ^ key ^ whitening[0];
  for (; exponent > 0; exponent /= 2)
    word *= exponent % 2 ? word : 3;
  words[i] = word;
}

int main() {
  const int count = 54321;
  const unsigned secret = 0x0BADC0DE;
  unsigned long *words;
  cudaMalloc(&words, count * sizeof *words);
  cudaMemcpyToSymbol(whitening, &secret, sizeof secret);
  encrypt<<<count / 64 + 1, 64>>>(words, count, 0x1122334455667788, 0x5EED1234);
  return cudaDeviceSynchronize();
}
