// cuBLAS's first interface: no handle, letters for operations, and results by value.
// flags: -lcublas
// needs: library cublas
// expected from: the routines' definitions, worked out for these inputs
#include <cublas.h>

#include <cstdio>

int main() {
  const float values[] = {1, 2, 3, 4, 0, -8, 6, 0};
  float product[4], *data;
  cublasInit();
  cublasAlloc(12, sizeof(float), (void **)&data);
  cublasSetVector(8, sizeof(float), values, 1, data, 1);
  printf("dot %g, norm %g, largest %d\n", cublasSdot(4, data, 1, data + 4, 1),
         cublasSnrm2(4, data + 4, 1), cublasIsamax(8, data, 1));
  cublasSgemm('t', 'N', 2, 2, 2, 0.5f, data, 2, data + 4, 2, 0, data + 8, 2);
  cublasGetVector(4, sizeof(float), data + 8, 1, product, 1);
  printf("product %g %g %g %g\n", product[0], product[1], product[2], product[3]);
  printf("error %d\n", cublasGetError());
  cublasSgemm('n', 'n', -2, 2, 2, 1, data, 2, data + 4, 2, 0, data + 8, 2);
  printf("error %d\n", cublasGetError());
  cublasFree(data);
  cublasShutdown();
}
