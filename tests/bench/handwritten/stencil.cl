// The seven-point stencil, as one would write it in OpenCL.
__kernel void diffuse(__global const float *in, __global float *out, int nx, int ny, int nz,
                      float rate) {
  const int x = get_global_id(0), y = get_global_id(1), plane = nx * ny;
  if (x >= nx || y >= ny)
    return;
  for (int z = 0; z < nz; ++z) {
    const int i = z * plane + y * nx + x;
    const float around = in[x > 0 ? i - 1 : i] + in[x < nx - 1 ? i + 1 : i] +
                         in[y > 0 ? i - nx : i] + in[y < ny - 1 ? i + nx : i] +
                         in[z > 0 ? i - plane : i] + in[z < nz - 1 ? i + plane : i];
    out[i] = in[i] + rate * (around - 6 * in[i]);
  }
}
