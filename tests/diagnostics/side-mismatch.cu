struct Item {
#ifdef __CUDA_ARCH__
  int extra;
#endif
  int value;
};

__global__ void takes(Item item, int *out) {  // error: 'item' has one layout on the host
  *out = item.value;
}
