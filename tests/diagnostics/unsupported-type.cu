__global__ void complex(float *out) {
  _Complex float z = out[0];  // error: no type like '_Complex float'
  out[0] = __real__(z * z);
}
