struct Base {
  int id;
};
struct Derived : virtual Base {};

__global__ void read(Derived *object, int *out) {
  *out = object->id;  // error: 'Derived' has a virtual base
}
