#include "shapes.cuh"

__device__ Shape::Shape() : Tagged(0) {}
__device__ Shape::~Shape() {}
__device__ int Square::area() const { return side * side; }
