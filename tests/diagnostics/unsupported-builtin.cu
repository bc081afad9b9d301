__global__ void where(void **out) {
  *out = __builtin_return_address(0);  // error: '__builtin_return_address' has no OpenCL C
}

__device__ unsigned unreached() { return __clusterSizeInBlocks(); }

__global__ void __cluster_dims__(2) in_cluster(unsigned *out) {
  *out = __clusterRelativeBlockRank();  // error: '__clusterRelativeBlockRank'
}
