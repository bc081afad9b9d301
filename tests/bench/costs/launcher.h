// A way to launch the kernel `*total += *step * times` on one thread, where *step is 1.
#pragma once

#include <memory>

class Launcher {
public:
  virtual ~Launcher() = default;
  virtual void launch(int times) = 0;
  virtual void wait() = 0;
  virtual int total() = 0;
};

/// By OpenCL's own calls, on the device of this name.
std::unique_ptr<Launcher> make_bare_launcher(const char *device_name);
