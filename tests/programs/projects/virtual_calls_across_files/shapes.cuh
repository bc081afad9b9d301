#pragma once

struct Tagged {
  __device__ Tagged(int tag) : tag(tag) {}
  int tag;
};

struct Shape : virtual Tagged {
  __device__ Shape();
  __device__ virtual ~Shape();
  __device__ virtual int area() const = 0;
};

struct Square : Shape {
  __device__ Square(int side) : Tagged(1), side(side) {}
  __device__ int area() const override;
  int side;
};

using Step = int (*)(int);
using Measure = int (Shape::*)() const;

struct Scene {
  Shape *shapes[4];
  Step steps[3];
  Measure measure;
  long long room[4][8];
};

void build(Scene *scene);
int steps_taken();
