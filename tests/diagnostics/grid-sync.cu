__global__ void by_hand(int *arrived) {
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x) {  // error: waits for all blocks to arrive
  }
}
