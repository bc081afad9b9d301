// Formats one record of a kernel's printf, as CUDA does.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace cutocl::runtime {

/// `items` are those of a record in cutocl/print_log.h. A damaged one gives what can be read of it.
std::string format_record(std::span<const std::uint32_t> items);

}  // namespace cutocl::runtime
