// The assumptions under which a kernel is rehearsed.
#pragma once

#include "ir/ir.h"

namespace cutocl::analysis {

inline constexpr unsigned kSquareSide = 8;

/// The assumptions behind one run.
struct Scenario {
  bool is_square = false;       // the threads are 8 by 8, not a row of 64
  bool is_row_only = true;      // the kernel reads no index but threadIdx.x
  bool is_whole_block = false;  // blockDim.x is 64, and not some unknown size
  bool prefers_else = false;    // where it has to guess
};

/// Runs that between them cover most of the kernel; none if it never reads threadIdx.
std::vector<Scenario> scenarios_for(ir::Function &kernel);

}  // namespace cutocl::analysis
