// Moves signals between the program's layout and a dense complex one. The build defines REAL.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PAIR_(T) T##2
#define PAIR(T) PAIR_(T)
typedef PAIR(REAL) complex_number;

// As Form in plan.h.
enum { COMPLEX_SIGNAL, REAL_SIGNAL, HALF_SPECTRUM };

// A work-item's element, as its position on the three axes and its number in the batch.
int4 position(int4 sizes) {
  uint index = get_global_id(0), row = index / sizes.x, plane = row / sizes.y;
  return (int4)(index % sizes.x, row % sizes.y, plane % sizes.z, plane / sizes.z);
}

long place(long first, long4 steps, int4 at) {
  return first + at.x * steps.x + at.y * steps.y + at.z * steps.z + at.w * steps.w;
}

__kernel void gather(int4 sizes, int form, __global complex_number *dense, __global REAL *data,
                     long first, long4 steps) {
  int4 at = position(sizes);
  if (at.w >= sizes.w)
    return;
  // The spectrum of a real signal is its own conjugate mirror image, so half of it is left out.
  bool is_mirrored = form == HALF_SPECTRUM && at.x > sizes.x / 2;
  if (is_mirrored)
    at.xyz = (sizes.xyz - at.xyz) % sizes.xyz;
  long index = place(first, steps, at);
  complex_number value = form == REAL_SIGNAL ? (complex_number)(data[index], 0)
                                             : ((__global complex_number *)data)[index];
  dense[get_global_id(0)] = is_mirrored ? (complex_number)(value.x, -value.y) : value;
}

__kernel void scatter(int4 sizes, int form, __global complex_number *dense, __global REAL *data,
                      long first, long4 steps) {
  int4 at = position(sizes);
  if (at.w >= sizes.w || (form == HALF_SPECTRUM && at.x > sizes.x / 2))
    return;
  if (form == REAL_SIGNAL)
    data[place(first, steps, at)] = dense[get_global_id(0)].x;
  else
    ((__global complex_number *)data)[place(first, steps, at)] = dense[get_global_id(0)];
}
