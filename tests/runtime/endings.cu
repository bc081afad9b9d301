// Ends in the way that its argument names, with work that would go on for minutes.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

__global__ void churn(unsigned long *x, unsigned long rounds) {
  for (unsigned long i = 0; i < rounds; ++i)
    *x = *x * 6364136223846793005UL + (*x >> 7) + 1;
}

__global__ void await(volatile int *flag) {
  while (*flag == 0) {
  }
}

/// Its destructor runs before any exit handler that the runtime installed as it started.
struct Owner {
  unsigned long *memory = nullptr;
  Owner() { cudaMalloc(&memory, sizeof *memory); }
  ~Owner() { cudaFree(memory); }
};

constexpr unsigned long kForEver = 1UL << 42;

int main(int, char **argv) {
  const std::string way = argv[1];
  atexit([] { printf("handlers ran"); });
  unsigned long *plain;
  cudaMalloc(&plain, sizeof *plain);
  if (way == "return") {  // while the driver is still compiling the kernel, or has begun to run it
    churn<<<1, 1>>>(plain, kForEver);
    usleep(atoi(argv[2]));
    return 7;
  }
  if (way == "variant") {
    for (int i = 0; i < 20; ++i)
      churn<<<1, 1>>>(plain, 3);
    return cudaDeviceReset() == cudaSuccess ? 7 : 1;
  }
  if (way == "fork") {
    churn<<<1, 1>>>(plain, kForEver);
    int status = 0;
    if (fork() == 0)
      exit(cudaFree(plain) == cudaErrorInitializationError ? 7 : 1);
    wait(&status);
    return WEXITSTATUS(status);
  }
  if (way == "wait_for_host") {
    static int flag[4];
    cudaHostRegister(flag, sizeof flag, cudaHostRegisterMapped);
    await<<<1, 1>>>(flag);
    usleep(100000);
    flag[0] = flag[3] = 1;
    return cudaDeviceSynchronize() == cudaSuccess ? 7 : 2;
  }

  static Owner owner;
  if (way == "signal") {
    signal(SIGALRM, [](int) { exit(7); });
    alarm(1);
  } else if (way == "host_function") {
    cudaLaunchHostFunc(nullptr, [](void *) { exit(7); }, nullptr);
  } else if (way == "thread") {
    std::thread([] { sleep(1), exit(7); }).detach();
  } else if (way == "destructor") {
    churn<<<1, 1>>>(owner.memory, kForEver);
    return 7;
  } else if (way == "full_disk") {
    const rlimit limit = {strtoul(argv[2], nullptr, 10), RLIM_INFINITY};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
    churn<<<1, 1>>>(owner.memory, 1);
    return cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
  }
  churn<<<1, 1>>>(owner.memory, kForEver);
  cudaDeviceSynchronize();
  pause();
}
