__device__ int twice(int x) { return 2 * x; }

__global__ void calls(int (*function)(int), int *out) {
  *out = function(1);  // error: this calls through a pointer
}

// A template argument is known at translation.
template <int (*Function)(int)> __global__ void bound(int *out) { *out = Function(1); }
template __global__ void bound<twice>(int *);

struct Shape {
  __device__ virtual int sides() const { return 0; }
};
__global__ void picks(int (Shape::**out)() const) {
  *out = &Shape::sides;  // error: is used as a value
}
