// expected from: nvcc 13.0 on an NVIDIA GPU
// Pointers to data members and member functions: conversions, nulls, comparisons and calls.
#include <cassert>
#include <cstdio>

struct Position {
  int x;
  __host__ __device__ int get_x(int add) const { return x + add; }
};
struct Velocity {
  int v, w;
  __host__ __device__ int get_v(int add) const { return v + add; }
  __host__ __device__ void push(int by) { v += by; }
};
struct Particle : Position, Velocity {
  int mass;
  union { int charge; unsigned bits; };
  __host__ __device__ int get_mass(int add) const { return mass + add; }
};
struct Tag { double pad; };
struct Tagged : Tag, Particle {};

using Field = int Particle::*;
using Getter = int (Particle::*)(int) const;

struct Column { int width; Field field; Getter get; };
struct Table : Tag { Column columns[2]; };
struct Built { int width = 7; Field field; };
struct Wide { char name[80]; Field field; int width = 7; };
struct Flagged { unsigned flag : 3; Field field; };
struct Listed { Field field; __host__ __device__ Listed() : field() {} };
union Either { Field field; long number; };

__device__ Field unset;
__device__ Field unset_array[3];
__device__ Table unset_table;
__device__ Field partly_set[3] = {&Particle::w};
__constant__ Column constant_column;
__constant__ Field constant_field = &Particle::v;
__device__ Getter getters[] = {&Particle::get_x, &Particle::get_v, &Particle::get_mass, nullptr};
constexpr int Tagged::*deep = &Velocity::w;

struct Line {
  int *next;
  template <class... T> __device__ void operator()(T... values) {
    *next++ = sizeof...(values);
    ((*next++ = values), ...);
  }
};

template <class T> __device__ T made() { return T(); }
template <auto Member> __device__ int read(const Particle &p) { return p.*Member; }
__device__ Field widen(int Velocity::*field) { return field; }
__device__ int Velocity::*narrow(Field field) { return static_cast<int Velocity::*>(field); }
__device__ int apply(const Particle &p, Getter get) { return get ? (p.*get)(100) : -1; }

__global__ void data_members(Tagged t, Field given, Field none, Column column, int *out) {
  Line line{out};
  int Velocity::*base = column.width == 0 ? &Velocity::w : nullptr;
  const Particle &p = t;
  const Velocity &velocity = t;
  line(p.*given, p.*widen(base), velocity.*narrow(&Particle::w), t.*deep, p.*column.field,
       read<&Velocity::w>(p), p.*Field(&Particle::charge), p.*constant_field, p.*partly_set[0]);
  int Velocity::*outside = narrow(&Particle::mass);
  int Tagged::*twice = widen(base);
  line(velocity.*outside, t.*twice, (&p)->*reinterpret_cast<Field>(reinterpret_cast<char Particle::*>(given)));
  line(bool(none), bool(widen(nullptr)), bool(narrow(none)), bool(Field(&Particle::x)), none == nullptr,
       given == &Velocity::v, given != widen(base), !none, nullptr != given);

  Field braces{}, zero = 0, array[4] = {}, tail[4] = {given}, grid[2][2] = {{given}};
  Column empty{}, short_list = {3}, value = Column(), columns[3] = {{1, given}};
  Table table{};
  static Field kept;
  static Column kept_columns[2];
  line(!braces, !zero, !array[3], !tail[1], !tail[3], !grid[0][1], !grid[1][1], !Field{}, !made<Field>());
  line(!empty.field, !short_list.field, !value.field, !table.columns[1].field,
       !made<Built>().field, !made<Wide>().field, !Flagged{1}.field,
       !Flagged().field, !Listed().field, !Either{}.field);
#ifdef __CUTOCL__  // against the standard, nvcc 13.0 leaves these three naming the first member
  assert(!columns[2].field && !made<Table>().columns[0].field && !made<Either>().field);
#endif
  line(!kept, !kept_columns[1].field, !unset, !unset_array[2], !unset_table.columns[1].field,
       !partly_set[2], !constant_column.field);
}

__global__ void member_functions(Tagged t, int one, Getter none, int *out) {
  Line line{out};
  Particle &p = t;
  constexpr Getter second = &Velocity::get_v;
  constexpr int (Tagged::*further)(int) const = second;
  constexpr auto back = static_cast<int (Velocity::*)(int) const>(&Particle::get_mass);
  line((p.*second)(10), (t.*further)(20), (static_cast<Velocity &>(p).*back)(30),
       ((&p)->*static_cast<Getter>(&Velocity::get_v))(40));
  int (Velocity::*base)(int) const = one ? &Velocity::get_v : nullptr;
  Getter converted = base, braces{};
  void (Tagged::*push)(int) = &Velocity::push;
  (t.*push)(5);
  line(apply(p, getters[one - 1]), apply(p, getters[one]), apply(p, getters[one + 1]),
       apply(p, getters[one + 2]), apply(p, converted));
  Getter converted_null = one ? nullptr : base;
  base = nullptr;
  line(converted == second, converted != getters[0], !braces, !none, !Column{}.get, converted_null == nullptr,
       Getter(base) == braces, bool(converted));
}

void show(int *out) {
  if (cudaDeviceSynchronize() != cudaSuccess) printf("failed\n");
  for (int *next = out; *next != 0; printf("\n"))
    for (int count = *next++; count > 0; --count) printf("%d ", *next++);
  cudaMemset(out, 0, 512);
}

int main() {
  int *out;
  cudaMallocManaged(&out, 512);
  cudaMemset(out, 0, 512);
  Tagged t;
  t.x = 1, t.v = 2, t.w = 3, t.mass = 4, t.charge = 5;
  data_members<<<1, 1>>>(t, &Particle::v, nullptr, Column{0, &Particle::mass}, out);
  show(out);
  member_functions<<<1, 1>>>(t, 1, nullptr, out);
  show(out);
}
