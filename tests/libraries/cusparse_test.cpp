// cuSPARSE's routines against their definitions, in each type, format, width of index and base.
#include "cusparse_support.h"

namespace {

TYPED_TEST_SUITE(Sparse, FourTypes);

#define FIXTURE                                                                                    \
  using T = TypeParam;                                                                             \
  [[maybe_unused]] const auto handle = this->handle;                                               \
  [[maybe_unused]] const auto buffer = this->buffer;                                               \
  [[maybe_unused]] const auto type = data_type<T>();                                               \
  [[maybe_unused]] const T *alpha = &this->alpha, *beta = &this->beta

TYPED_TEST(Sparse, TimesVectors) {
  FIXTURE;
  for (const Style style : kStyles)
    for (const auto op : operations<T>())
      for (const double share : {0., 0.05, 0.9}) {
        SCOPED_TRACE(testing::Message() << style.format << " " << op << " " << share);
        const Table a = random_table<T>(37, 70, share), left = a.applied(op);
        const Table x = random_table<T>(left.columns, 1), y = random_table<T>(left.rows, 1);
        const DenseMatrix<T> result(y);
        EXPECT_OK(cusparseSpMV(handle, op, alpha, SparseMatrix<T>(a, style),
                               DenseMatrix<T>(x).vector, beta, result.vector, type,
                               CUSPARSE_SPMV_ALG_DEFAULT, buffer));
        EXPECT_TABLE(result.table(), widen(*alpha) * left * x + widen(*beta) * y);
      }
}

TYPED_TEST(Sparse, TimesMatrices) {
  FIXTURE;
  for (const Style style : kStyles)
    for (const auto op_a : operations<T>())
      for (const auto op_b : operations<T>()) {
        SCOPED_TRACE(testing::Message() << style.format << " " << op_a << " " << op_b);
        const Table a = random_table<T>(11, 19, 0.6), left = a.applied(op_a);
        const Table b = random_table<T>(left.columns, 5);
        // With a beta of 0, the result is not read.
        const DenseMatrix<T> c(NAN * random_table<T>(left.rows, 5), style.is_wide);
        EXPECT_OK(cusparseSpMM(handle, op_a, op_b, alpha, SparseMatrix<T>(a, style),
                               DenseMatrix<T>(b.applied(op_b), style.base).matrix, &this->zero,
                               c.matrix, type, CUSPARSE_SPMM_ALG_DEFAULT, buffer));
        EXPECT_TABLE(c.table(), widen(*alpha) * left * b);
      }
}

TYPED_TEST(Sparse, TimesBatches) {
  FIXTURE;
  const Table a = random_table<T>(6, 7, 0.5), b = random_table<T>(7, 6), c = random_table<T>(6, 6);
  const Padded<T> right(b), result(c);
  cusparseDnMatDescr_t bs = nullptr, cs = nullptr;
  EXPECT_OK(cusparseCreateDnMat(&bs, 7, 2, right.ld, right, type, CUSPARSE_ORDER_COL));
  EXPECT_OK(cusparseCreateDnMat(&cs, 6, 2, result.ld, result, type, CUSPARSE_ORDER_COL));
  EXPECT_OK(cusparseDnMatSetStridedBatch(bs, 3, 2 * right.ld));
  EXPECT_OK(cusparseDnMatSetStridedBatch(cs, 3, 2 * result.ld));
  const SparseMatrix<T> shared(a, {kCoo});
  EXPECT_OK(cusparseCooSetStridedBatch(shared, 3, 0));
  EXPECT_OK(cusparseSpMM(handle, kPlain, kPlain, alpha, shared, bs, beta, cs, type,
                         CUSPARSE_SPMM_COO_ALG4, buffer));
  EXPECT_TABLE(result.table(), widen(*alpha) * a * b + widen(*beta) * c);
  cusparseDestroyDnMat(bs);
  cusparseDestroyDnMat(cs);
}

TYPED_TEST(Sparse, SamplesProducts) {
  FIXTURE;
  for (const Style style : {kStyles[0], kStyles[1]})
    for (const auto op : {kPlain, CUSPARSE_OPERATION_TRANSPOSE}) {
      const Table a = random_table<T>(9, 5), b = random_table<T>(5, 12),
                  c = random_table<T>(9, 12, 0.2);
      const SparseMatrix<T> result(c, style);
      EXPECT_OK(cusparseSDDMM(handle, op, op, alpha, DenseMatrix<T>(a.applied(op), true).matrix,
                              DenseMatrix<T>(b.applied(op), style.base).matrix, beta, result, type,
                              CUSPARSE_SDDMM_ALG_DEFAULT, buffer));
      const Table all = widen(*alpha) * a * b + widen(*beta) * c;
      EXPECT_TABLE(result.table(c), all.where([&](int i, int j) { return c(i, j) != 0.0; }));
    }
}

TYPED_TEST(Sparse, CombinesVectors) {
  FIXTURE;
  const Table x = random_table<T>(1, 300, 0.4), y = random_table<T>(300, 1);
  const SparseMatrix<T> row(x, {kCsr, 1});
  cusparseSpVecDescr_t sparse = nullptr;
  EXPECT_OK(cusparseCreateSpVec(&sparse, 300, row.count, row.inner.pointer(), row.values,
                                CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ONE, type));
  const DenseMatrix<T> dense(y), blank(0 * y);
  T sum = {};
  EXPECT_OK(cusparseSpVV(handle, kPlain, sparse, dense.vector, &sum, type, buffer));
  EXPECT_EQ(widen(sum), (x * y)(0, 0));
  EXPECT_OK(cusparseScatter(handle, sparse, blank.vector));
  EXPECT_TABLE(blank.table(), x.applied(1));
  EXPECT_OK(cusparseAxpby(handle, alpha, sparse, beta, dense.vector));
  const Table mixed = widen(*alpha) * x.applied(1) + widen(*beta) * y;
  EXPECT_TABLE(dense.table(), mixed);
  EXPECT_OK(cusparseGather(handle, dense.vector, sparse));
  const Table gathered = mixed.applied(1).where([&](int, int j) { return x(0, j) != 0.0; });
  EXPECT_TABLE(row.table(x), gathered);
  const T cosine = narrow<T>(0.5), sine = narrow<T>(0.25);
  EXPECT_OK(cusparseRot(handle, &cosine, &sine, sparse, blank.vector));
  EXPECT_TABLE(row.table(x), 0.5 * gathered + 0.25 * x);
  EXPECT_TABLE(blank.table().applied(1), 0.5 * x + -0.25 * gathered);
  cusparseDestroySpVec(sparse);
}

TYPED_TEST(Sparse, TimesSparse) {
  FIXTURE;
  for (const double share : {0., 0.2})
    for (const int base : {0, 1}) {
      const Table a = positive_table<T>(14, 9, share), b = random_table<T>(9, 17, 0.3);
      const Table right(
          9, 17, [&](int i, int j) { return Number(std::abs(b(i, j).real()), b(i, j).imag()); });
      const SparseMatrix<T> first(a, {kCsr, base}), second(right, {kCsr, base});
      SparseMatrix<T> c(widen(*alpha) * a * right, {kCsr, base}, true);
      cusparseSpGEMMDescr_t plan = nullptr;
      EXPECT_OK(cusparseSpGEMM_createDescr(&plan));
      const auto step = [&](auto routine, auto... rest) {
        EXPECT_OK(routine(handle, kPlain, kPlain, alpha, first, second, &this->zero, c, type,
                          CUSPARSE_SPGEMM_DEFAULT, plan, rest...));
      };
      size_t bytes = 0;
      step(cusparseSpGEMM_workEstimation, &bytes, nullptr);
      step(cusparseSpGEMM_workEstimation, &bytes, buffer);
      step(cusparseSpGEMM_compute, &bytes, nullptr);
      step(cusparseSpGEMM_compute, &bytes, buffer + this->kRoom);
      c.make_room();
      step(cusparseSpGEMM_copy);
      c.expect_layout();
      cusparseSpGEMM_destroyDescr(plan);
    }
}

TYPED_TEST(Sparse, PlusSparse) {
  FIXTURE;
  const Table a = positive_table<T>(8, 11, 0.3), b = positive_table<T>(8, 11, 0.3);
  const SparseMatrix<T> first(a, {kCsr, 1}), second(b, {kCsr, 1}),
      c(widen(*alpha) * (a + b), {kCsr, 1}, true);
  const auto style = this->from_one;
  int count = 0;
  EXPECT_OK(cusparseXcsrgeam2Nnz(handle, 8, 11, style, first.count, first.outer.narrow,
                                 first.inner.narrow, style, second.count, second.outer.narrow,
                                 second.inner.narrow, style, c.outer.narrow, &count, buffer));
  ASSERT_EQ(count, c.count);
  EXPECT_OK(TYPED(csrgeam2)(handle, 8, 11, alpha, style, first.count, first.values,
                            first.outer.narrow, first.inner.narrow, alpha, style, second.count,
                            second.values, second.outer.narrow, second.inner.narrow, style,
                            c.values, c.outer.narrow, c.inner.narrow, buffer));
  c.expect_layout();
}

TYPED_TEST(Sparse, SolvesTriangles) {
  FIXTURE;
  for (const Style style : {kStyles[0], kStyles[1], kStyles[4]})
    for (const auto op : operations<T>())
      for (int kind = 0; kind < 4; ++kind) {
        SCOPED_TRACE(testing::Message() << style.format << " " << op << " " << kind);
        int is_upper = kind % 2, is_unit = kind / 2;
        const Table others = 0.25 * random_table<T>(12, 12, 0.4).where(std::not_equal_to());
        const Table diagonal = widen(*alpha) * identity(12);
        const SparseMatrix<T> a(others + diagonal, style);
        const Table used =
            (others.half(is_upper) + (is_unit ? identity(12) : diagonal)).applied(op);
        EXPECT_OK(cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_FILL_MODE, &is_upper, sizeof(int)));
        EXPECT_OK(cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_DIAG_TYPE, &is_unit, sizeof(int)));
        const Table b = random_table<T>(12, 3);
        const DenseMatrix<T> side(b), x(b.corner(12, 1)), sides(b.applied(1), is_upper),
            xs(b, is_unit);

        cusparseSpSVDescr_t one = nullptr;
        EXPECT_OK(cusparseSpSV_createDescr(&one));
        const auto vector_step = [&](auto routine, auto... rest) {
          EXPECT_OK(routine(handle, op, alpha, a, side.vector, x.vector, type,
                            CUSPARSE_SPSV_ALG_DEFAULT, one, rest...));
        };
        size_t bytes = 0;
        vector_step(cusparseSpSV_bufferSize, &bytes);
        vector_step(cusparseSpSV_analysis, buffer);
        vector_step(cusparseSpSV_solve);
        EXPECT_TABLE(used * x.table(), widen(*alpha) * b.corner(12, 1));
        const Filled<T> doubled(Layout(2 * (others + diagonal), style).values);
        EXPECT_OK(cusparseSpSV_updateMatrix(handle, one, doubled, CUSPARSE_SPSV_UPDATE_GENERAL));
        vector_step(cusparseSpSV_solve);
        EXPECT_TABLE((2 * used + -is_unit * identity(12)) * x.table(),
                     widen(*alpha) * b.corner(12, 1));
        cusparseSpSV_destroyDescr(one);

        cusparseSpSMDescr_t many = nullptr;
        EXPECT_OK(cusparseSpSM_createDescr(&many));
        const auto matrix_step = [&](auto routine, auto... rest) {
          EXPECT_OK(routine(handle, op, CUSPARSE_OPERATION_TRANSPOSE, alpha, a, sides.matrix,
                            xs.matrix, type, CUSPARSE_SPSM_ALG_DEFAULT, many, rest...));
        };
        matrix_step(cusparseSpSM_bufferSize, &bytes);
        matrix_step(cusparseSpSM_analysis, buffer);
        matrix_step(cusparseSpSM_solve);
        EXPECT_TABLE(used * xs.table(), widen(*alpha) * b);
        cusparseSpSM_destroyDescr(many);
      }
}

TYPED_TEST(Sparse, SolvesTridiagonalSystems) {
  FIXTURE;
  const Table a = random_table<T>(8, 8).where([](int i, int j) { return std::abs(i - j) == 1; }) +
                  Table(8, 8, [](int i, int j) { return i == j ? i % 2 * 4. : 0; });
  const auto band = [&](int step) {
    return Table(8, 1,
                 [&](int i, int) { return i + step < 0 || i + step > 7 ? 0 : a(i, i + step); })
        .values;
  };
  const Table b = random_table<T>(8, 2);
  const Padded<T> x(b);
  EXPECT_OK(TYPED(gtsv2)(handle, 8, 2, Filled<T>(band(-1)), Filled<T>(band(0)), Filled<T>(band(1)),
                         x, x.ld, buffer));
  EXPECT_TABLE(a * x.table(), b);
}

TYPED_TEST(Sparse, FactorisesIncompletely) {
  FIXTURE;
  const int n = 15;
  const Table part = 0.5 * random_table<T>(n, n, 0.2).where(std::greater());
  const Table a = part + part.applied(2) + 4 * identity(n);
  const auto on_pattern = [&](const Table &product) {
    return product.where([&](int i, int j) { return a(i, j) != 0.0; });
  };
  const auto step = [&](auto routine, const SparseMatrix<T> &matrix, auto info) {
    EXPECT_OK(routine(handle, n, matrix.count, this->from_one, matrix.values, matrix.outer.narrow,
                      matrix.inner.narrow, info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer));
  };
  const SparseMatrix<T> lu(a, {kCsr, 1}), cholesky(a, {kCsr, 1});
  csrilu02Info_t lu_info = nullptr;
  csric02Info_t cholesky_info = nullptr;
  EXPECT_OK(cusparseCreateCsrilu02Info(&lu_info));
  EXPECT_OK(cusparseCreateCsric02Info(&cholesky_info));
  int position = 0;

  step(TYPED(csrilu02_analysis), lu, lu_info);
  step(TYPED(csrilu02), lu, lu_info);
  EXPECT_OK(cusparseXcsrilu02_zeroPivot(handle, lu_info, &position));
  EXPECT_EQ(position, -1);
  const Table both = lu.table(a);
  EXPECT_TABLE(on_pattern((both.where(std::greater()) + identity(n)) * both.half(true)), a);

  step(TYPED(csric02_analysis), cholesky, cholesky_info);
  step(TYPED(csric02), cholesky, cholesky_info);
  const Table lower = cholesky.table(a).half(false);
  EXPECT_TABLE(on_pattern(lower * lower.applied(2)), a);

  const SparseMatrix<T> holed(a.where([](int i, int j) { return i != 6 || j != 6; }), {kCsr, 1});
  step(TYPED(csric02_analysis), holed, cholesky_info);
  EXPECT_EQ(cusparseXcsric02_zeroPivot(handle, cholesky_info, &position),
            CUSPARSE_STATUS_ZERO_PIVOT);
  EXPECT_EQ(position, 7);
  cusparseDestroyCsrilu02Info(lu_info);
  cusparseDestroyCsric02Info(cholesky_info);
}

TYPED_TEST(Sparse, ConvertsToAndFromDense) {
  FIXTURE;
  for (const Style style : kStyles)
    for (const double share : {0., 0.3}) {
      SCOPED_TRACE(testing::Message() << style.format << " " << share);
      const Table a = random_table<T>(7, 10, share);
      const DenseMatrix<T> dense(random_table<T>(7, 10), style.base);
      EXPECT_OK(cusparseSparseToDense(handle, SparseMatrix<T>(a, style), dense.matrix,
                                      CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer));
      EXPECT_TABLE(dense.table(), a);
      SparseMatrix<T> sparse(a, style, true);
      const auto algorithm = CUSPARSE_DENSETOSPARSE_ALG_DEFAULT;
      EXPECT_OK(cusparseDenseToSparse_analysis(handle, dense.matrix, sparse, algorithm, buffer));
      sparse.make_room();
      EXPECT_OK(cusparseDenseToSparse_convert(handle, dense.matrix, sparse, algorithm, buffer));
      sparse.expect_layout();
    }
}

TYPED_TEST(Sparse, ConvertsBetweenFormats) {
  FIXTURE;
  const auto one = CUSPARSE_INDEX_BASE_ONE;
  const Table a = random_table<T>(13, 6, 0.2);
  const SparseMatrix<T> csr(a, {kCsr, 1}), csc(a, {kCsc, 1}, true), coo(a, {kCoo, 1}, true);
  EXPECT_OK(cusparseCsr2cscEx2(handle, 13, 6, csr.count, csr.values, csr.outer.narrow,
                               csr.inner.narrow, csc.values, csc.outer.narrow, csc.inner.narrow,
                               type, CUSPARSE_ACTION_NUMERIC, one, CUSPARSE_CSR2CSC_ALG1, buffer));
  csc.expect_layout();
  EXPECT_OK(cusparseXcsr2coo(handle, csr.outer.narrow, csr.count, 13, coo.outer.narrow, one));
  EXPECT_EQ(coo.outer.download(), coo.layout.outer);
  csr.outer.spoil();
  EXPECT_OK(cusparseXcoo2csr(handle, coo.outer.narrow, csr.count, 13, csr.outer.narrow, one));
  csr.expect_layout();

  const Padded<T> dense(a);
  Array<int> counts(13);
  int total = 0;
  EXPECT_OK(TYPED(nnz)(handle, CUSPARSE_DIRECTION_ROW, 13, 6, this->from_one, dense, dense.ld,
                       counts, &total));
  EXPECT_EQ(total, csr.count);
  for (int i = 0; i < 13; ++i)
    counts[i] = csr.layout.outer[i + 1] - csr.layout.outer[i];
  EXPECT_TRUE(counts.is_right());
}

}  // namespace
