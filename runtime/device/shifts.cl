// Shifts whose count may reach the operand's width. OpenCL C would keep only the count's low bits.

// x << count, where a count of the whole width or more shifts every bit out.
static TYPE cutocl_shl_TYPE(TYPE x, uint count) { return count < 8 * sizeof x ? x << count : 0; }

// x >> count, where a count of the whole width or more shifts every bit out.
static TYPE cutocl_shr_TYPE(TYPE x, uint count) {
  return count < 8 * sizeof x ? x >> count : x >> (8 * sizeof x - 1) >> 1;
}
