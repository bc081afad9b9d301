__global__ void wide(long *out) {
  __int128 product = out[0];  // error: no type like '__int128'
  out[0] = product * out[1] >> 64;
}
