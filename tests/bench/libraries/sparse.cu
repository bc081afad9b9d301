// Products with a sparse matrix, and a solution with its triangle, by cuSPARSE.
// Link: -lcusparse
#include <cusparse.h>

#include "../bench.h"

static void check(cusparseStatus_t status) {
  bench::require(status == CUSPARSE_STATUS_SUCCESS, "a call to cuSPARSE");
}

int main() {
  // Each point of a cube is tied to its 27 neighbours.
  const int side = bench::size(100, 6), n = side * side * side, width = 16;
  std::vector<int> starts = {0}, columns;
  std::vector<float> values;
  for (int row = 0; row < n; ++row) {
    for (int i = 0; i < 27; ++i) {
      const int column = row + ((i / 9 - 1) * side + i / 3 % 3 - 1) * side + i % 3 - 1;
      if (column >= 0 && column < n) {
        columns.push_back(column);
        values.push_back(column == row ? 30 : -1);
      }
    }
    starts.push_back(columns.size());
  }
  bench::DeviceArray<int> offsets(starts), indices(columns);
  bench::DeviceArray<float> entries(values), in(std::vector<float>(size_t(n) * width, 1));
  bench::DeviceArray<float> out(size_t(n) * width), buffer(4 * values.size() + 100000);

  cusparseHandle_t handle;
  cusparseSpMatDescr_t a;
  cusparseDnVecDescr_t x, y;
  cusparseDnMatDescr_t b, c;
  cusparseSpSVDescr_t plan;
  const cudaDataType type = CUDA_R_32F;
  check(cusparseCreate(&handle));
  check(cusparseCreateCsr(&a, n, n, values.size(), offsets.data, indices.data, entries.data,
                          CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, type));
  check(cusparseCreateDnVec(&x, n, in.data, type));
  check(cusparseCreateDnVec(&y, n, out.data, type));
  check(cusparseCreateDnMat(&b, n, width, width, in.data, type, CUSPARSE_ORDER_ROW));
  check(cusparseCreateDnMat(&c, n, width, width, out.data, type, CUSPARSE_ORDER_ROW));
  check(cusparseSpSV_createDescr(&plan));
  const float one = 1, zero = 0;
  const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;

  for (const cusparseOperation_t op : {plain, CUSPARSE_OPERATION_TRANSPOSE}) {
    bench::time("library", op == plain ? "spmv" : "spmv_transposed", 4, [&] {
      check(cusparseSpMV(handle, op, &one, a, x, &zero, y, type, CUSPARSE_SPMV_ALG_DEFAULT,
                         buffer.data));
    });
    bench::require_near(out.download()[n / 2], 30 - 26, 1e-5);
  }
  bench::time("library", "spmm", 4, [&] {
    check(cusparseSpMM(handle, plain, plain, &one, a, b, &zero, c, type, CUSPARSE_SPMM_ALG_DEFAULT,
                       buffer.data));
  });
  bench::require_near(out.download()[size_t(n) * width / 2], 30 - 26, 1e-5);

  const auto solve = [&](auto routine, auto... rest) {
    check(routine(handle, plain, &one, a, x, y, type, CUSPARSE_SPSV_ALG_DEFAULT, plan, rest...));
  };
  size_t bytes = 0;
  solve(cusparseSpSV_bufferSize, &bytes);
  bench::DeviceArray<char> analysis(bytes);
  solve(cusparseSpSV_analysis, analysis.data);
  bench::time("library", "spsv", 1, [&] { solve(cusparseSpSV_solve); });
  const std::vector<float> solution = out.download();
  double last_row = 0;
  for (int i = starts[n - 1]; i < starts[n]; ++i)
    last_row += values[i] * solution[columns[i]];
  bench::require_near(last_row, 1, 1e-4);
}
