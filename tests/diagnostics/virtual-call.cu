struct Shape {
  __device__ virtual int corners() const { return 0; }
};
struct Square final : Shape {
  __device__ int corners() const override { return 4; }
};

__global__ void unknown(const Shape *shape, int *out) {
  *out = shape->corners();  // error: 'Shape::corners' is virtual
}

__global__ void known(const Square *square, int *out) { *out = square->corners(); }
