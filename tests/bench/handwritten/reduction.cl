// Row sums by a tree in local memory, since OpenCL 1.2 has no shuffles. The last argument is the
// scratch memory that the host gives the translated kernel.
__kernel void sum_rows(__global const float *in, __global float *sums, int columns,
                       __local ulong *unused) {
  __local float partial[256];
  const int t = get_local_id(0);
  __global const float *row = in + get_group_id(0) * columns;
  float sum = 0;
  for (int i = t; i < columns; i += get_local_size(0))
    sum += row[i];
  partial[t] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    if (t < stride)
      partial[t] += partial[t + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0)
    sums[get_group_id(0)] = partial[0];
}
