__global__ void complex(float *out) {
  _Complex int z = out[0];  // error: no type like '_Complex int'
  out[0] = __real__(z * z);
}
