// Copies matrices between the program's formats and the host's.
#include "cusparse/entries.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace cutocl::libraries::sparse {
namespace {

using Coordinate = int Entry::*;

std::vector<Int> starts_of(const Entries &entries, Coordinate coordinate, Int lines, Int first) {
  std::vector<Int> starts(lines + 1);
  starts[0] = first;
  for (const Entry &entry : entries)
    ++starts[entry.*coordinate + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return starts;
}

void read_rows(Queue &queue, const Sparse &matrix, Entries &entries, Coordinate coordinate) {
  if (!matrix.row_type)
    return;
  const std::vector<Int> indices =
      read_indices(queue, matrix.row_indices(), matrix.row_index_count());
  if (matrix.format == CUSPARSE_FORMAT_CSR) {
    if (indices.front() != matrix.base || indices.back() != matrix.count + matrix.base ||
        !std::is_sorted(indices.begin(), indices.end()))
      fail(cudaErrorInvalidValue, concat("the offsets do not rise from ", +matrix.base, " to ",
                                         matrix.count + matrix.base));
    for (int row = 0; row < matrix.rows; ++row)
      for (Int i = indices[row]; i < indices[row + 1]; ++i)
        entries[i - matrix.base].*coordinate = row;
    return;
  }
  for (Int i = 0; i < matrix.count; ++i) {
    if (indices[i] < matrix.base || indices[i] - matrix.base >= matrix.rows)
      fail(cudaErrorInvalidValue, concat("the index ", indices[i], " is outside the matrix"));
    entries[i].*coordinate = static_cast<int>(indices[i] - matrix.base);
  }
}

void write_rows(Queue &queue, const Sparse &matrix, const Entries &entries, Coordinate coordinate) {
  if (matrix.format == CUSPARSE_FORMAT_CSR)
    return write_indices(queue, matrix.row_indices(),
                         starts_of(entries, coordinate, matrix.rows, matrix.base));
  std::vector<Int> indices;
  for (const Entry &entry : entries)
    indices.push_back(Int{entry.*coordinate} + matrix.base);
  write_indices(queue, matrix.row_indices(), indices);
}

Numbers decode_all(const std::vector<char> &bytes, Type type) {
  const size_t size = info_of(type).size;
  Numbers numbers(bytes.size() / size);
  for (size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = decode(&bytes[i * size], type);
  return numbers;
}

std::vector<char> encode_all(const Numbers &numbers, Type type) {
  const size_t size = info_of(type).size;
  std::vector<char> bytes(numbers.size() * size);
  for (size_t i = 0; i < numbers.size(); ++i)
    encode(&bytes[i * size], type, numbers[i]);
  return bytes;
}

Numbers transpose(const Numbers &numbers, Int rows, Int columns) {
  Numbers result(numbers.size());
  for (Int column = 0; column < columns; ++column)
    for (Int row = 0; row < rows; ++row)
      result[column + row * columns] = numbers[row + column * rows];
  return result;
}

}  // namespace

Rows::Rows(const Entries &unordered, Int rows)
    : entries(unordered.size()), starts(starts_of(unordered, &Entry::row, rows, 0)) {
  std::vector<Int> next = starts;
  for (const Entry &entry : unordered)
    entries[next[entry.row]++] = entry;
  const auto is_left = [](const Entry &a, const Entry &b) { return a.column < b.column; };
  for (Int row = 0; row < rows; ++row)
    if (const auto line = (*this)[row]; !std::is_sorted(line.begin(), line.end(), is_left))
      std::stable_sort(line.begin(), line.end(), is_left);
}

// Indices are never negative and hosts are little-endian, so a narrow index is a wide one's start.
std::vector<Int> read_indices(Queue &queue, Indices indices, Int count) {
  const size_t width = indices.width();
  const auto bytes = queue.read("an array of indices", indices.pointer, Lines{count * width});
  std::vector<Int> values(count);
  for (Int i = 0; width && i < count; ++i)
    std::memcpy(&values[i], &bytes[i * width], width);
  return values;
}

void write_indices(Queue &queue, Indices indices, const std::vector<Int> &values) {
  const size_t width = indices.width();
  std::vector<char> bytes(values.size() * width);
  for (size_t i = 0; width && i < values.size(); ++i)
    std::memcpy(&bytes[i * width], &values[i], width);
  queue.write("an array of indices", indices.pointer, Lines{bytes.size()}, bytes.data());
}

Numbers read_numbers(Queue &queue, Data data, Int count) {
  return read_dense(queue, dense_matrix(count, 1, count, data, CUSPARSE_ORDER_COL));
}

void write_numbers(Queue &queue, Data data, const Numbers &numbers) {
  const Int count = std::ssize(numbers);
  write_dense(queue, dense_matrix(count, 1, count, data, CUSPARSE_ORDER_COL), numbers);
}

Numbers read_dense(Queue &queue, const Dense &matrix) {
  if (matrix.order == CUSPARSE_ORDER_ROW)
    return transpose(read_dense(queue, matrix.transposed()), matrix.columns, matrix.rows);
  Numbers numbers =
      decode_all(queue.read("an array of values", matrix.values, matrix.lines()), matrix.type);
  if (matrix.is_conjugated)
    for (Number &number : numbers)
      number = std::conj(number);
  return numbers;
}

void write_dense(Queue &queue, const Dense &matrix, const Numbers &numbers) {
  if (matrix.order == CUSPARSE_ORDER_ROW)
    return write_dense(queue, matrix.transposed(), transpose(numbers, matrix.rows, matrix.columns));
  queue.write("an array of values", matrix.values, matrix.lines(),
              encode_all(numbers, matrix.type).data());
}

Entries read_pattern(Queue &queue, const Sparse &matrix) {
  Entries entries(matrix.count);
  if (!entries.empty()) {
    read_rows(queue, matrix, entries, &Entry::row);
    read_rows(queue, matrix.transposed(), entries, &Entry::column);
  }
  return entries;
}

Entries read_entries(Queue &queue, const Sparse &matrix) {
  const Numbers values = read_numbers(queue, matrix.data(), matrix.count);
  Entries entries = read_pattern(queue, matrix);
  for (size_t i = 0; i < entries.size(); ++i)
    entries[i].value = matrix.is_conjugated ? std::conj(values[i]) : values[i];
  return entries;
}

void write_values(Queue &queue, Data data, const Entries &entries) {
  Numbers values;
  for (const Entry &entry : entries)
    values.push_back(entry.value);
  write_numbers(queue, data, values);
}

Entries in_order(const Sparse &matrix, Entries entries) {
  if (matrix.format != CUSPARSE_FORMAT_CSC)
    return Rows(entries, matrix.rows).entries;
  const auto flip = [&] {
    for (Entry &entry : entries)
      std::swap(entry.row, entry.column);
  };
  flip();
  entries = Rows(entries, matrix.columns).entries;
  flip();
  return entries;
}

void write_pattern(Queue &queue, const Sparse &matrix, const Entries &entries) {
  if (entries.empty())
    return write_offsets(queue, matrix, entries);
  write_rows(queue, matrix, entries, &Entry::row);
  write_rows(queue, matrix.transposed(), entries, &Entry::column);
}

void write_offsets(Queue &queue, const Sparse &matrix, const Entries &entries) {
  if (matrix.format == CUSPARSE_FORMAT_CSR && matrix.row_pointer)
    write_rows(queue, matrix, entries, &Entry::row);
  if (matrix.format == CUSPARSE_FORMAT_CSC && matrix.column_pointer)
    write_rows(queue, matrix.transposed(), entries, &Entry::column);
}

}  // namespace cutocl::libraries::sparse
