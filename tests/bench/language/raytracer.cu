// Traces paths through a scene of objects that one kernel makes with new, and another calls through
// their base classes. A group holds shapes and is one itself, so the calls are also recursive.
#include "../bench.h"

#define BOTH __host__ __device__

struct Vec {
  BOTH Vec operator+(Vec b) const { return {x + b.x, y + b.y, z + b.z}; }
  BOTH Vec operator-(Vec b) const { return {x - b.x, y - b.y, z - b.z}; }
  BOTH Vec operator*(Vec b) const { return {x * b.x, y * b.y, z * b.z}; }
  BOTH Vec operator*(float k) const { return {x * k, y * k, z * k}; }
  BOTH float dot(Vec b) const { return x * b.x + y * b.y + z * b.z; }
  BOTH Vec unit() const { return *this * (1 / sqrtf(dot(*this))); }
  float x, y, z;
};

struct Ray {
  Vec from, along;
};

struct Dice {
  BOTH float roll() { return (bench::bits(count++, seed) >> 8) * 0x1p-24F; }
  BOTH Vec jitter() { return {2 * roll() - 1, 2 * roll() - 1, 2 * roll() - 1}; }
  unsigned seed, count = 0;
};

struct Surface {
  BOTH Surface(Vec tint) : tint(tint) {}
  BOTH virtual ~Surface() {}
  BOTH virtual Vec bounce(Vec along, Vec normal, Dice &dice) const = 0;
  Vec tint;
};

struct Chalk : Surface {
  using Surface::Surface;
  BOTH Vec bounce(Vec, Vec normal, Dice &dice) const override {
    return normal + dice.jitter() * 0.55F;
  }
};

struct Mirror : Surface {
  using Surface::Surface;
  BOTH Vec bounce(Vec along, Vec normal, Dice &) const override {
    return along - normal * (2 * along.dot(normal));
  }
};

struct Hit {
  float distance;
  Vec normal;
  const Surface *surface;
};

struct Shape {
  BOTH virtual ~Shape() {}
  /// Replaces `hit` if this shape is nearer.
  BOTH virtual void meet(const Ray &ray, Hit &hit) const = 0;
};

struct Ball : Shape {
  BOTH Ball(Vec centre, float radius, Surface *surface)
      : centre(centre), radius(radius), surface(surface) {}
  BOTH ~Ball() override { delete surface; }
  BOTH void meet(const Ray &ray, Hit &hit) const override {
    const Vec offset = centre - ray.from;
    const float middle = offset.dot(ray.along);
    const float square = middle * middle - offset.dot(offset) + radius * radius;
    if (square <= 0)
      return;
    const float distance = middle - sqrtf(square);
    if (distance > 0.01F && distance < hit.distance)
      hit = {distance, (ray.along * distance - offset) * (1 / radius), surface};
  }
  Vec centre;
  float radius;
  Surface *surface;
};

struct Floor : Shape, Chalk {
  BOTH Floor() : Chalk({0.6F, 0.6F, 0.5F}) {}
  BOTH void meet(const Ray &ray, Hit &hit) const override {
    const float distance = -ray.from.y / ray.along.y;
    if (distance > 0.01F && distance < hit.distance)
      hit = {distance, {0, 1, 0}, this};
  }
};

struct Group : Shape {
  BOTH Group(int count) : members(new Shape *[count]), count(count) {}
  BOTH ~Group() override {
    for (int i = 0; i < count; ++i)
      delete members[i];
    delete[] members;
  }
  BOTH void meet(const Ray &ray, Hit &hit) const override {
    for (int i = 0; i < count; ++i)
      members[i]->meet(ray, hit);
  }
  Shape **members;
  int count;
};

BOTH Shape *make_scene(int side) {
  Dice dice{1};
  Group *scene = new Group(side + 1);
  for (int i = 0; i < side; ++i) {
    Group *row = new Group(side);
    for (int j = 0; j < side; ++j) {
      const Vec tint = Vec{0.6F, 0.6F, 0.6F} + dice.jitter() * 0.35F;
      const float radius = 0.2F + 0.25F * dice.roll();
      Surface *surface = (i + j) % 3 ? static_cast<Surface *>(new Chalk(tint)) : new Mirror(tint);
      row->members[j] = new Ball({j - side * 0.5F, radius, i + 3.0F}, radius, surface);
    }
    scene->members[i] = row;
  }
  scene->members[side] = new Floor;
  return scene;
}

BOTH float brightness(const Shape &scene, int pixel, int width) {
  const int paths = 4, bounces = 8;
  Dice dice{static_cast<unsigned>(pixel)};
  float sum = 0;
  for (int path = 0; path < paths; ++path) {
    const Vec aim{(pixel % width + dice.roll()) / width - 0.5F,
                  0.2F - (pixel / width + dice.roll()) / width, 1};
    Ray ray{{0, 2.5F, 0}, aim.unit()};
    Vec light{1, 1, 1};
    for (int i = 0; i < bounces; ++i) {
      Hit hit{1000, {}, nullptr};
      scene.meet(ray, hit);
      if (hit.surface == nullptr) {
        sum += light.dot({0.3F, 0.5F, 0.2F});
        break;
      }
      light = light * hit.surface->tint;
      ray = {ray.from + ray.along * hit.distance,
             hit.surface->bounce(ray.along, hit.normal, dice).unit()};
    }
  }
  return sum / paths;
}

__global__ void build(Shape **scene, int side) { *scene = make_scene(side); }
__global__ void release(Shape **scene) { delete *scene; }

__global__ void render(Shape **scene, float *picture, int width) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  picture[y * width + x] = brightness(**scene, y * width + x, width);
}

int main() {
  const int width = bench::size(1024, 64), side = bench::size(16, 8);
  bench::DeviceArray<Shape *> scene(1);
  bench::DeviceArray<float> out(width * width);
  build<<<1, 1>>>(scene.data, side);
  bench::time("language", "raytracer", 2, [&] {
    render<<<dim3(width / 8, width / 8), dim3(8, 8)>>>(scene.data, out.data, width);
  });
  release<<<1, 1>>>(scene.data);

  // A path that grazes a ball may go another way after a different rounding.
  const std::vector<float> picture = out.download();
  const Shape *reference = make_scene(side);
  int checked = 0, agreeing = 0;
  bench::sample(picture.size(), 500, [&](size_t pixel) {
    ++checked;
    agreeing += std::fabs(picture[pixel] - brightness(*reference, pixel, width)) < 1e-3F;
  });
  delete reference;
  bench::require(agreeing >= checked * 0.97, "the check of the picture");
  bench::report_digest(picture);
}
