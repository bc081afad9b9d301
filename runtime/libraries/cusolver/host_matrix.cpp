// Checks operands, and copies them to and from the host.
#include "cusolver/host_matrix.h"

#include <climits>

namespace cutocl::libraries::solver {

Operand::Operand(const char *name, Data data, Int rows, Int columns, Int ld)
    : name(name), pointer(data.pointer), type(data.type), is_list(data.is_list), rows(rows),
      columns(columns), ld(ld) {
  if (rows < 0 || columns < 0)
    fail(cudaErrorInvalidValue, concat(name, " has a negative size"));
  if (ld < std::max<Int>(rows, 1))
    fail(cudaErrorInvalidValue,
         concat(name, " has ", rows, " rows, but a leading dimension of ", ld));
  if (std::max(ld, columns) > INT_MAX)
    fail(cudaErrorNotSupported, concat(name, " is too large for LAPACK"));
}

Operand::Operand(const char *name, Data data, Int size)
    : Operand(name, data, size, 1, std::max<Int>(size, 1)) {}

Operand Operand::item(Queue &queue, Int index) const {
  Operand result = *this;
  if (is_list)
    queue.read(name, static_cast<void *const *>(pointer) + index, sizeof pointer, &result.pointer);
  else
    result.pointer = static_cast<const char *>(pointer) + index * columns * lines().pitch;
  return result;
}

Lines Operand::lines() const {
  const size_t size = info_of(type).size;
  return {rows * size, static_cast<size_t>(columns), ld * size};
}

void Operand::require_type(Type wanted) const {
  if (type != wanted || info_of(type).arithmetic != type)
    fail(cudaErrorInvalidValue, concat(name, " cannot be of type ", info_of(type).name));
}

HostMatrix::HostMatrix(Type type, int rows, int columns)
    : type(type), rows(rows), columns(columns), ld(std::max(rows, 1)), size_(info_of(type).size),
      bytes_(place(0, columns)) {}

HostMatrix::HostMatrix(Queue &queue, const Operand &from)
    : type(from.type), rows(from.rows), columns(from.columns), ld(std::max(rows, 1)),
      size_(info_of(type).size), bytes_(queue.read(from.name, from.pointer, from.lines())) {}

void HostMatrix::store(Queue &queue, const Operand &to, int first_column) const {
  if (to.rows > 0)
    queue.write(to.name, to.pointer, to.lines(), bytes_.data() + place(0, first_column));
}

void HostMatrix::fill(Number value) {
  for (size_t at = 0; at < bytes_.size(); at += size_)
    encode(&bytes_[at], type, value);
}

bool HostMatrix::is_finite(char half) const {
  for (int column = 0; column < columns; ++column)
    for (int row = half == 'L' ? column : 0; row < (half == 'U' ? column + 1 : rows); ++row)
      if (const Number x = get(row, column); !std::isfinite(x.real()) || !std::isfinite(x.imag()))
        return false;
  return true;
}

HostMatrix HostMatrix::adjoint() const {
  HostMatrix result(type, columns, rows);
  for (int column = 0; column < columns; ++column)
    for (int row = 0; row < rows; ++row)
      result.set(column, row, std::conj(get(row, column)));
  return result;
}

char letter_of(const char *name, int value, std::string_view letters) {
  if (static_cast<size_t>(value) >= letters.size())
    fail(cudaErrorInvalidValue, concat(name, " cannot be ", value));
  return letters[value];
}

}  // namespace cutocl::libraries::solver
