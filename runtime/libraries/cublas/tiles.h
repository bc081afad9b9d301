// Matrix products by kernels of our own, which read narrow types as they lie and use a device's
// matrix units.
#pragma once

#include "cublas/work.h"

namespace cutocl::libraries::blas {

/// A factor as it is stored, and whether the product takes its transpose.
struct StoredFactor {
  Operand operand;
  bool is_transposed = false;
};

struct Terms {
  Number alpha, beta;
  StoredFactor a, b;
  bool allows_tf32 = false;
};

/// D = alpha A B + beta C + bias. These have one type, and C may be D.
struct Destination {
  View c, d;
  View bias;  // without a buffer if there is none
};

/// Whether such a product can be made here, and is better so than by CLBlast.
bool is_for_tiles(const Queue &queue, Type factors, Type result, const Shape &of_result, Int depth);

/// The work's arithmetic must be that of floats, also for integers.
void multiply_in_tiles(Work &work, const Terms &terms, const Destination &to);
/// The same into C, which may be a list.
void multiply_in_tiles(Work &work, const Terms &terms, const Operand &c);

}  // namespace cutocl::libraries::blas
