template <class Body> __global__ void apply(Body body) { body(); }

template <class... Values> void launch(int *out, Values... values) {
  apply<<<1, 1>>>([=] __device__() { *out = (values + ...); });  // error: a parameter pack
}

int main() { launch(nullptr, 1, 2); }
