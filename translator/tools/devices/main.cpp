// cutocl-devices: lists the OpenCL devices. It links the runtime and nothing of the translator.
#include <cutocl/devices.h>

#include <cstdio>

int main(int argc, char ** /*argv*/) {
  if (argc > 1) {
    std::fputs("Usage: cutocl-devices\nLists the OpenCL devices. It takes no arguments.\n", stderr);
    return 2;
  }
  return cutoclPrintDevices(stdout) == 0 ? 0 : 1;
}
