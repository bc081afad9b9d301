// Tables in cuSPARSE's formats, and a handle for each test.
#pragma once

#include <cusparse.h>

#include "tables.h"

#define EXPECT_OK(call) EXPECT_EQ(call, CUSPARSE_STATUS_SUCCESS)
#define TYPED(name) pick<T>(cusparseS##name, cusparseD##name, cusparseC##name, cusparseZ##name)

inline constexpr cusparseOperation_t kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE;
inline constexpr cusparseFormat_t kCsr = CUSPARSE_FORMAT_CSR, kCsc = CUSPARSE_FORMAT_CSC,
                                  kCoo = CUSPARSE_FORMAT_COO;

template <class T> std::vector<cusparseOperation_t> operations() {
  std::vector all = {kPlain, CUSPARSE_OPERATION_TRANSPOSE, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE};
  all.resize(kIsComplex<T> ? 3 : 2);
  return all;
}

/// With no negative part, so that no entry of a sum or product cancels.
template <class T> Table positive_table(int rows, int columns, double share) {
  const Table signs = random_table<T>(rows, columns, share);
  return {rows, columns, [&](int i, int j) { return std::abs(signs(i, j).real()); }};
}

struct Style {
  cusparseFormat_t format = kCsr;
  int base = 0;
  bool is_wide = false;
};

inline constexpr Style kStyles[] = {{kCsr, 0, false}, {kCsr, 1, true},  {kCsc, 1, false},
                                    {kCsc, 0, true},  {kCoo, 1, false}, {kCoo, 0, true}};

/// The nonzero elements of a table, as the arrays of a format.
struct Layout {
  Layout(const Table &table, Style style) {
    const Table by_rows = table.applied(style.format == kCsc);
    for (int i = 0; i <= by_rows.rows; ++i) {
      if (style.format != kCoo)
        outer.emplace_back(values.size() + style.base);
      for (int j = 0; i < by_rows.rows && j < by_rows.columns; ++j) {
        if (by_rows(i, j) == 0.0)
          continue;
        if (style.format == kCoo)
          outer.emplace_back(i + style.base);
        inner.emplace_back(j + style.base);
        values.push_back(by_rows(i, j));
      }
    }
  }

  Numbers outer, inner, values;
};

/// Indices of either width.
struct IndexArray {
  IndexArray(const Numbers &numbers, bool is_wide)
      : narrow(numbers), wide(numbers), is_wide(is_wide) {}
  void *pointer() const { return is_wide ? static_cast<void *>(wide.device) : narrow.device; }
  Numbers download() const { return is_wide ? wide.download() : narrow.download(); }
  void spoil() const { cudaMemset(pointer(), 0, narrow.wanted.size() * (is_wide ? 8 : 4)); }

  Filled<int> narrow;
  Filled<int64_t> wide;
  bool is_wide;
};

template <class T> struct SparseMatrix {
  /// A blank matrix has room for the table, but its descriptor has no entries.
  explicit SparseMatrix(const Table &table, Style style = {}, bool is_blank = false)
      : layout(table, style), outer(layout.outer, style.is_wide),
        inner(layout.inner, style.is_wide), values(layout.values), count(layout.values.size()) {
    const auto index = style.is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
    const auto base = static_cast<cusparseIndexBase_t>(style.base);
    if (is_blank) {
      outer.spoil();
      inner.spoil();
      cudaMemset(values, 0, count * sizeof(T));
    }
    const int told = is_blank ? 0 : count;
    void *indices = told ? inner.pointer() : nullptr, *numbers = told ? values.device : nullptr;
    if (style.format == kCoo)
      EXPECT_OK(cusparseCreateCoo(&descr, table.rows, table.columns, told,
                                  told ? outer.pointer() : nullptr, indices, numbers, index, base,
                                  data_type<T>()));
    else
      EXPECT_OK((style.format == kCsr ? cusparseCreateCsr : cusparseCreateCsc)(
          &descr, table.rows, table.columns, told, outer.pointer(), indices, numbers, index, index,
          base, data_type<T>()));
  }
  ~SparseMatrix() { cusparseDestroySpMat(descr); }
  operator cusparseSpMatDescr_t() const { return descr; }

  /// Checks the number of entries that a routine has found, and gives them their arrays.
  void make_room() {
    int64_t rows = 0, columns = 0, found = -1;
    cusparseFormat_t format = {};
    EXPECT_OK(cusparseSpMatGetSize(descr, &rows, &columns, &found));
    ASSERT_EQ(found, count);
    EXPECT_OK(cusparseSpMatGetFormat(descr, &format));
    const auto point = format == kCsr   ? cusparseCsrSetPointers
                       : format == kCsc ? cusparseCscSetPointers
                                        : cusparseCooSetPointers;
    EXPECT_OK(point(descr, outer.pointer(), inner.pointer(), values));
  }

  void expect_layout() const {
    EXPECT_EQ(outer.download(), layout.outer);
    EXPECT_EQ(inner.download(), layout.inner);
    EXPECT_TRUE(values.is_right());
  }

  /// The present values, of a matrix that is stored by rows and was made from `pattern`.
  Table table(const Table &pattern) const {
    const Numbers found = values.download();
    auto next = found.begin();
    return Table(pattern.columns, pattern.rows,
                 [&](int j, int i) { return pattern(i, j) == 0.0 ? 0 : *next++; })
        .applied(1);
  }

  Layout layout;
  IndexArray outer, inner;
  Filled<T> values;
  int count;
  cusparseSpMatDescr_t descr = nullptr;
};

/// Its first column also serves as a vector.
template <class T> struct DenseMatrix : Padded<T> {
  explicit DenseMatrix(const Table &table, bool by_rows = false) : Padded<T>(table, by_rows) {
    EXPECT_OK(cusparseCreateDnMat(&matrix, table.rows, table.columns, this->ld, this->device,
                                  data_type<T>(),
                                  by_rows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
    EXPECT_OK(cusparseCreateDnVec(&vector, table.rows, this->device, data_type<T>()));
  }
  ~DenseMatrix() {
    cusparseDestroyDnMat(matrix);
    cusparseDestroyDnVec(vector);
  }

  cusparseDnMatDescr_t matrix = nullptr;
  cusparseDnVecDescr_t vector = nullptr;
};

template <class T> struct Sparse : testing::Test {
  Sparse() {
    EXPECT_OK(cusparseCreate(&handle));
    EXPECT_OK(cusparseCreateMatDescr(&from_one));
    EXPECT_OK(cusparseSetMatIndexBase(from_one, CUSPARSE_INDEX_BASE_ONE));
    cudaMalloc(&buffer, 4 * kRoom);
  }
  ~Sparse() override {
    cudaFree(buffer);
    cusparseDestroyMatDescr(from_one);
    cusparseDestroy(handle);
  }

  static constexpr size_t kRoom = 4 << 20;  // more than any routine asks for here
  cusparseHandle_t handle = nullptr;
  cusparseMatDescr_t from_one = nullptr;
  char *buffer = nullptr;
  T alpha = narrow<T>({1.5, -0.5}), beta = narrow<T>({-0.25, 2}), zero = narrow<T>(0);
};
