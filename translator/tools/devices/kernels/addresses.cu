// The kernels of `cutocl devices --test` that find addresses in memory. They stand apart because
// their presence changes the allocator, which the others should meet as ordinary programs do.

struct Node {
  const Node *next;
  long long value;
};

extern "C" __global__ void walk(long long *out, const Node *node) {
  for (; node; node = node->next)
    *out++ = node->value;
}

extern "C" __global__ void sample(float *out, cudaTextureObject_t texture) {
  out[threadIdx.x] = tex2D<float>(texture, threadIdx.x + 0.75f, 1.0f);
}
