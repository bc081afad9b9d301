__global__ void kernel() {}

int main() {
  kernel
#define BETWEEN
      <<<1, 1>>>();  // error: cannot tell where this launch starts or ends
}
