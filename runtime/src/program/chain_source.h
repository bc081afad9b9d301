// Writes the kernel that stands for a chain of launches.
#pragma once

#include <span>

#include "program/limits.h"

namespace cutocl::runtime {

/// As chained.cl has them.
inline constexpr const char *kChainKernel = "cutocl_chain";
inline constexpr size_t kChainBuffers = 12, kChainBufferBits = 4;

/// Whether the kernel takes only what a row of the table can hold, and needs nothing of the host.
bool can_be_chained(const Kernel &kernel, const Device &device);
/// Whether the device is sure to hold all the blocks at once.
bool can_be_chained(const Shape &shape, const Device &device);

size_t chain_row_words(std::span<const Kernel *const> kernels);
/// What follows the module's source. A kernel's case is its position.
std::string chain_source(std::span<const Kernel *const> kernels, const Shape &shape);

}  // namespace cutocl::runtime
