// Reads and writes bit-fields with shifts and masks, since OpenCL C has none.
#pragma once

#include "lower/builder.h"

namespace cutocl::lower {

struct BitField {
  ir::Expr object;  // a struct that may be named repeatedly
  ir::TypeRef type;
  unsigned first_unit = 0;  // the first field of the struct that holds some of the bits
  std::uint64_t offset = 0;
  unsigned width = 0;
  bool is_signed = false;
};

ir::Expr read_bits(const BitField &field);
void write_bits(const BitField &field, ir::Expr value, Builder &builder);

}  // namespace cutocl::lower
