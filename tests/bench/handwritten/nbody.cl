// The tiled n-body kernel, as one would write it in OpenCL.
__kernel void accelerate(__global const float4 *bodies, __global float4 *pulls, int count,
                         float softening, __local float4 *tile) {
  const int t = get_local_id(0), size = get_local_size(0);
  const float4 own = bodies[get_global_id(0)];
  float3 pull = 0;
  for (int start = 0; start < count; start += size) {
    tile[t] = bodies[start + t];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < size; ++j) {
      const float3 d = tile[j].xyz - own.xyz;
      const float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + softening);
      pull += d * (tile[j].w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  pulls[get_global_id(0)] = (float4)(pull, 0);
}
