__global__ void unknown(unsigned *out) {
  asm("mov.u32 %0, %%pm0;" : "=r"(*out));  // warning: runs only on NVIDIA's devices
}

__global__ void known(unsigned *out) { asm("add.u32 %0, %1, 1;" : "=r"(*out) : "r"(out[1])); }
