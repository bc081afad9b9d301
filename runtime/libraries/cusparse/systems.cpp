// Solves triangular and tridiagonal systems.
#include "cusparse/routines.h"

namespace cutocl::libraries::sparse {
namespace {

/// Takes the triangle and its diagonal from the stored entries, and ignores the rest.
void split(const Triangle &triangle) {
  Triangle::Copy &copy = *triangle.copy;
  copy.diagonal.assign(triangle.matrix.rows, 0);
  Entries others;
  for (const Entry &entry : copy.as_stored)
    if (entry.row == entry.column)
      copy.diagonal[entry.row] += entry.value;
    else if ((entry.row < entry.column) == triangle.matrix.is_upper)
      others.push_back(entry);
  copy.others = Rows(others, triangle.matrix.rows);
}

void require_analysis(const Triangle &triangle) {
  if (!triangle.copy)
    fail(cudaErrorInvalidValue, "the matrix has not been analysed");
}

/// Gaussian elimination with row exchanges, which fill a second band above.
void eliminate(const Number *below, const Number *diagonal, const Number *above, Number *x,
               int size) {
  using Row = std::array<Number, 4>;  // from the column in hand onwards, then the right-hand side
  std::vector<Row> rows(size);
  rows[0] = {diagonal[0], above[0], 0, x[0]};
  for (int i = 1; i < size; ++i) {
    Row &pivot = rows[i - 1], next = {below[i], diagonal[i], above[i], x[i]};
    if (std::abs(next[0]) > std::abs(pivot[0]))
      std::swap(next, pivot);
    const Number ratio = next[0] / pivot[0];
    rows[i] = {next[1] - ratio * pivot[1], next[2] - ratio * pivot[2], 0,
               next[3] - ratio * pivot[3]};
  }
  for (int i = size - 1; i >= 0; --i) {
    Number rest = rows[i][3];
    for (int step = 1; step <= 2 && i + step < size; ++step)
      rest -= rows[i][step] * x[i + step];
    x[i] = rest / rows[i][0];
  }
}

}  // namespace

void analyse(const Call &call, const Sparse &matrix, Triangle &triangle) {
  require_size("the triangular matrix", matrix, matrix.rows, matrix.rows);
  const Triangle fresh = {matrix, std::make_shared<Triangle::Copy>()};
  call.submit([fresh](Queue &queue) {
    fresh.copy->as_stored = read_entries(queue, fresh.matrix);
    split(fresh);
  });
  triangle = fresh;
}

void update(const Call &call, const Triangle &triangle, const void *values, bool is_diagonal) {
  require_analysis(triangle);
  call.submit([=](Queue &queue) {
    const Sparse &matrix = triangle.matrix;
    const Int count = is_diagonal ? matrix.rows : matrix.count;
    Dense array = dense_matrix(count, 1, count, {values, matrix.type}, CUSPARSE_ORDER_COL);
    array.is_conjugated = matrix.is_conjugated;
    const Numbers numbers = read_dense(queue, array);
    if (is_diagonal) {
      triangle.copy->diagonal = numbers;
      return;
    }
    for (size_t i = 0; i < triangle.copy->as_stored.size(); ++i)
      triangle.copy->as_stored[i].value = numbers[i];
    split(triangle);
  });
}

void solve(const Call &call, Data alpha, const Triangle &triangle, const Dense &b, const Dense &c) {
  require_analysis(triangle);
  require_product(triangle.matrix, b, c);
  call.submit([=, scale = call.factor(alpha)](Queue &queue) {
    const Sparse &matrix = triangle.matrix;
    if (std::ssize(triangle.copy->diagonal) != matrix.rows)
      fail(cudaErrorInvalidValue, "the graph that analyses the matrix has not run");
    const Number factor = scale.value(queue);
    Numbers numbers = read_dense(queue, b);
    for (Int column = 0; column < b.columns; ++column) {
      Number *x = numbers.data() + column * b.rows;
      for (Int step = 0; step < b.rows; ++step) {
        const Int row = matrix.is_upper ? b.rows - 1 - step : step;
        Number rest = factor * x[row];
        for (const Entry &entry : triangle.copy->others[row])
          rest -= entry.value * x[entry.column];
        x[row] = matrix.has_unit_diagonal ? rest : rest / triangle.copy->diagonal[row];
      }
    }
    write_dense(queue, c, numbers);
  });
}

void solve_tridiagonal(const Call &call, int size, int count, std::array<Data, 3> bands, Data b,
                       int ld, bool is_batch) {
  const Dense sides = dense_matrix(size, count, ld, b, CUSPARSE_ORDER_COL);
  call.submit([=](Queue &queue) {
    const auto band = [&](Data data) {
      return read_dense(queue, dense_matrix(size, is_batch ? count : 1, ld, data, sides.order));
    };
    const Numbers below = band(bands[0]), diagonal = band(bands[1]), above = band(bands[2]);
    Numbers x = read_dense(queue, sides);
    for (size_t first = 0; first < x.size(); first += size) {
      const size_t at = is_batch ? first : 0;
      eliminate(&below[at], &diagonal[at], &above[at], &x[first], size);
    }
    write_dense(queue, sides, x);
  });
}

}  // namespace cutocl::libraries::sparse
