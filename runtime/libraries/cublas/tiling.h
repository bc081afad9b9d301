// Chooses the kernel and the size of its tiles for a device and a product.
#pragma once

#include "cublas/work.h"

namespace cutocl::libraries::blas {

enum class Engine : std::uint8_t {
  Sums,      // plain arithmetic
  Mma,       // NVIDIA's matrix units
  GroupMma,  // the same on Hopper, whose own instruction is twice as fast
  Unit,      // AMD's or Intel's matrix units
  Dots,      // plain arithmetic, for a result with few rows or columns
};

struct Tiling {
  Engine engine;
  int rows, columns, threads;
  std::string options;

  [[nodiscard]] Int tiles_in(const Shape &result) const {
    return ((result.rows + rows - 1) / rows) * ((result.columns + columns - 1) / columns);
  }
};

/// The best engine that the device claims to have for such a product.
Engine engine_for(const DeviceFacts &device, Type factors, const Shape &result, bool allows_tf32);

/// Whether the result has so few rows or columns that its sums are best made one by one.
bool is_thin(const Shape &result);

Tiling tiling_for(const DeviceFacts &device, Engine engine, const Shape &result,
                  std::array<bool, 2> are_along_k);

/// The kernel for these types, and for factors that lie along k or not.
Kernel kernel_for(const Work &work, const Tiling &tiling, Type factors, Type result,
                  std::array<bool, 2> are_along_k);

}  // namespace cutocl::libraries::blas
