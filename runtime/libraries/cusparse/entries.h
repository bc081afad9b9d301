// Matrices on the host, for the routines that work there, and their way to and from the device.
#pragma once

#include "cusparse/matrices.h"

#include <span>

namespace cutocl::libraries::sparse {

using Numbers = std::vector<Number>;

/// Its coordinates start at 0.
struct Entry {
  int row, column;
  Number value;
};
using Entries = std::vector<Entry>;

/// Entries in the order of their rows, and of their columns within each row.
struct Rows {
  Rows() = default;
  Rows(const Entries &unordered, Int rows);
  std::span<Entry> operator[](Int row) {
    return std::span(entries).subspan(starts[row], starts[row + 1] - starts[row]);
  }

  Entries entries;
  std::vector<Int> starts;
};

std::vector<Int> read_indices(Queue &queue, Indices indices, Int count);
void write_indices(Queue &queue, Indices indices, const std::vector<Int> &values);
Numbers read_numbers(Queue &queue, Data data, Int count);
void write_numbers(Queue &queue, Data data, const Numbers &numbers);

// On the host, a dense matrix is stored by columns, without gaps.
Numbers read_dense(Queue &queue, const Dense &matrix);
void write_dense(Queue &queue, const Dense &matrix, const Numbers &numbers);

// These keep the order in memory. Reading fails for indices outside the matrix.
Entries read_pattern(Queue &queue, const Sparse &matrix);
Entries read_entries(Queue &queue, const Sparse &matrix);
void write_values(Queue &queue, Data data, const Entries &entries);

/// In the order that the matrix's format requires.
Entries in_order(const Sparse &matrix, Entries entries);
// These need the entries in that order.
void write_pattern(Queue &queue, const Sparse &matrix, const Entries &entries);
/// Does nothing unless the format has offsets, and the program has given their array.
void write_offsets(Queue &queue, const Sparse &matrix, const Entries &entries);

}  // namespace cutocl::libraries::sparse
