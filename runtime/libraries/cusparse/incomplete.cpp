// Incomplete LU and Cholesky factorisations, which fill in no entry.
#include "cusparse/routines.h"

#include <algorithm>

namespace cutocl::libraries::sparse {
namespace {

/// A square matrix that is factorised in place, row by row.
class Elimination {
public:
  Elimination(Queue &queue, const Sparse &matrix, const Factorisation &info)
      : matrix_(matrix), zero_pivot_(*info.zero_pivot), in_row_(matrix.rows) {
    const Entries entries = read_entries(queue, matrix);
    for (size_t i = 1; i < entries.size(); ++i)
      if (entries[i - 1].row == entries[i].row && entries[i - 1].column >= entries[i].column)
        fail(cudaErrorInvalidValue,
             concat("the columns of row ", entries[i].row + matrix.base, " are not sorted"));
    rows = Rows(entries, matrix.rows);
    pivots.resize(matrix.rows);
    zero_pivot_ = -1;
  }

  /// Lets find() search this row.
  void enter(int row) {
    row_ = row;
    for (Entry &entry : rows[row])
      in_row_[entry.column] = &entry;
  }

  Number *find(int column) const {
    Entry *entry = in_row_[column];
    return entry && entry->row == row_ ? &entry->value : nullptr;
  }

  void note_zero_pivot() {
    if (zero_pivot_ < 0)
      zero_pivot_ = row_ + matrix_.base;
  }

  Rows rows;
  Numbers pivots;

private:
  const Sparse &matrix_;
  int &zero_pivot_;
  std::vector<Entry *> in_row_;
  int row_ = 0;
};

/// The entries of a row that lie left of the diagonal.
std::span<Entry> lower_part(std::span<Entry> row) {
  return {row.begin(), std::find_if(row.begin(), row.end(),
                                    [](const Entry &entry) { return entry.column >= entry.row; })};
}

}  // namespace

void find_diagonal(const Call &call, const Sparse &matrix, const Factorisation &info) {
  call.submit([=](Queue &queue) {
    std::vector<bool> is_there(matrix.rows);
    for (const Entry &entry : read_pattern(queue, matrix))
      if (entry.row == entry.column)
        is_there[entry.row] = true;
    const Int row = std::find(is_there.begin(), is_there.end(), false) - is_there.begin();
    *info.zero_pivot = row == matrix.rows ? -1 : static_cast<int>(row + matrix.base);
  });
}

void set_boost(const Call &call, csrilu02Info &info, bool is_enabled, Data tolerance, Data value) {
  info.boost.reset();
  if (is_enabled)
    info.boost = {call.factor(tolerance), call.factor(value)};
}

void factorise(const Call &call, const Sparse &matrix, const csrilu02Info &info) {
  call.submit([=](Queue &queue) {
    const double tolerance = info.boost ? info.boost->tolerance.value(queue).real() : -1;
    const Number boost = info.boost ? info.boost->value.value(queue) : 0;
    Elimination work(queue, matrix, info);
    for (int row = 0; row < matrix.rows; ++row) {
      work.enter(row);
      for (Entry &entry : lower_part(work.rows[row])) {
        entry.value /= work.pivots[entry.column];
        for (const Entry &above : work.rows[entry.column])
          if (Number *target = work.find(above.column); target && above.column > entry.column)
            *target -= entry.value * above.value;
      }
      if (Number *pivot = work.find(row)) {
        if (std::abs(*pivot) <= tolerance)
          *pivot = boost;
        work.pivots[row] = *pivot;
      }
      if (work.pivots[row] == 0.0)
        work.note_zero_pivot();
    }
    write_values(queue, matrix.data(), work.rows.entries);
  });
}

void factorise(const Call &call, const Sparse &matrix, const csric02Info &info) {
  call.submit([=](Queue &queue) {
    Elimination work(queue, matrix, info);
    for (int row = 0; row < matrix.rows; ++row) {
      work.enter(row);
      double squares = 0;
      for (Entry &entry : lower_part(work.rows[row])) {
        for (const Entry &above : lower_part(work.rows[entry.column]))
          if (const Number *left = work.find(above.column))
            entry.value -= *left * std::conj(above.value);
        entry.value /= work.pivots[entry.column].real();
        squares += std::norm(entry.value);
      }
      if (Number *pivot = work.find(row))
        work.pivots[row] = *pivot = std::sqrt(pivot->real() - squares);
      if (!(work.pivots[row].real() > 0))
        work.note_zero_pivot();
    }
    write_values(queue, matrix.data(), work.rows.entries);
  });
}

cusparseStatus_t zero_pivot(const Call &call, const Factorisation &info, int *position) {
  call.find(position, [row = info.zero_pivot](Queue &) { return *row; });
  return *info.zero_pivot < 0 ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ZERO_PIVOT;
}

}  // namespace cutocl::libraries::sparse
