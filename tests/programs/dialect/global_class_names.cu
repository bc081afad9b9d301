// A class may be defined under a name that starts with ::, which g++ alone refuses.
// expected from: the definitions, worked out on the host
#include <cstdio>

namespace traits {
template <class T> struct Rank {
  static constexpr int value = 0;
};
struct Later;
}  // namespace traits

template <class T> struct ::traits::Rank<T *> : ::traits::Rank<T> {
  static constexpr int value = ::traits::Rank<T>::value + 1;
};

#define RANK(Type, rank) template <> struct::traits::Rank<Type> { static constexpr int value = rank; }
RANK(char, 5);

struct ::traits::Later {
  int value;
};

__global__ void show(traits::Later later) { printf("%d\n", later.value + traits::Rank<char *>::value); }

int main() {
  show<<<1, 1>>>({10 * traits::Rank<int **>::value});
  cudaDeviceSynchronize();
}
