__global__ void take(int **slot, size_t size) {
  *slot = (int *)malloc(size);
  if (*slot)
    (*slot)[5] = 42;
}

void take_in_other_file(int **slot, size_t size) { take<<<1, 1>>>(slot, size); }
