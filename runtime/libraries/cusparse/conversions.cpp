// Converts between formats, and sorts entries.
#include "cusparse/routines.h"

#include <algorithm>
#include <numeric>

namespace cutocl::libraries::sparse {
namespace {

Entries nonzeros(Queue &queue, const Dense &matrix) {
  const Numbers numbers = read_dense(queue, matrix);
  Entries entries;
  for (int column = 0; column < matrix.columns; ++column)
    for (int row = 0; row < matrix.rows; ++row)
      if (const Number value = numbers[row + column * matrix.rows]; value != 0.0)
        entries.push_back({row, column, value});
  return entries;
}

void store_entries(Queue &queue, const Sparse &to, Entries entries, bool with_values) {
  entries = in_order(to, std::move(entries));
  write_pattern(queue, to, entries);
  if (with_values)
    write_values(queue, to.data(), entries);
}

}  // namespace

void convert(const Call &call, const Sparse &from, const Sparse &to, bool with_values) {
  call.submit([=](Queue &queue) {
    store_entries(queue, to, (with_values ? read_entries : read_pattern)(queue, from), with_values);
  });
}

void to_dense(const Call &call, const Sparse &from, const Dense &to) {
  require_size("the dense matrix", to, from.rows, from.columns);
  call.submit([=](Queue &queue) {
    Numbers numbers(to.rows * to.columns);
    for (const Entry &entry : read_entries(queue, from))
      numbers[entry.row + entry.column * to.rows] = entry.value;
    write_dense(queue, to, numbers);
  });
}

void find_entries(const Call &call, const Dense &from, Sparse &to) {
  require_size("the dense matrix", from, to.rows, to.columns);
  call.submit_now([&](Queue &queue) {
    const Entries entries = nonzeros(queue, from);
    write_offsets(queue, to, entries);
    to.count = std::ssize(entries);
  });
}

void to_sparse(const Call &call, const Dense &from, const Sparse &to) {
  require_size("the dense matrix", from, to.rows, to.columns);
  call.submit([=](Queue &queue) {
    Entries entries = nonzeros(queue, from);
    if (std::ssize(entries) > to.count)
      fail(cudaErrorInvalidValue,
           concat("there are ", entries.size(), " entries, but room for ", to.count));
    store_entries(queue, to, std::move(entries), true);
  });
}

void count_entries(const Call &call, cusparseDirection_t direction, const Dense &matrix,
                   const int *counts, int *total) {
  const Dense by_columns =
      at_most(direction, CUSPARSE_DIRECTION_COLUMN) ? matrix : matrix.transposed();
  call.find(total, [=](Queue &queue) {
    const Entries entries = nonzeros(queue, by_columns);
    std::vector<Int> found(by_columns.columns);
    for (const Entry &entry : entries)
      ++found[entry.column];
    write_indices(queue, counts, found);
    return static_cast<int>(entries.size());
  });
}

void count_up(const Call &call, int count, const int *order) {
  require(count >= 0);
  call.submit([=](Queue &queue) {
    std::vector<Int> identity(count);
    std::iota(identity.begin(), identity.end(), 0);
    write_indices(queue, order, identity);
  });
}

void sort_coordinates(const Call &call, int count, const int *major, const int *minor,
                      const int *order) {
  require(count >= 0);
  call.submit([=](Queue &queue) {
    const std::vector<Int> first = read_indices(queue, major, count),
                           second = read_indices(queue, minor, count);
    std::vector<std::pair<Int, int>> keys(count);
    for (int i = 0; i < count; ++i)
      keys[i] = {first[i] << 32 | second[i], i};
    std::sort(keys.begin(), keys.end());
    const auto permute = [&](const int *array, const std::vector<Int> &values) {
      std::vector<Int> sorted(count);
      for (int i = 0; i < count; ++i)
        sorted[i] = values[keys[i].second];
      write_indices(queue, array, sorted);
    };
    if (order)
      permute(order, read_indices(queue, order, count));
    permute(major, first);
    permute(minor, second);
  });
}

void sort_rows(const Call &call, const Sparse &matrix) {
  convert(call, matrix, matrix, matrix.values != nullptr);
}

}  // namespace cutocl::libraries::sparse
