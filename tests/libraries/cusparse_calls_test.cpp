// What in cuSPARSE does not depend on the type: sorts, reuse, streams and bad arguments.
#include "cusparse_support.h"

#include <thread>

namespace calls {

using T = float;
using SparseCalls = Sparse<T>;

TEST_F(SparseCalls, Sort) {
  const Filled<int> rows({2, 0, 2, 1, 0}), columns({1, 3, 0, 2, 1}), order({9, 9, 9, 9, 9});
  EXPECT_OK(cusparseCreateIdentityPermutation(handle, 5, order));
  EXPECT_OK(cusparseXcoosortByRow(handle, 3, 4, 5, rows, columns, order, buffer));
  EXPECT_EQ(rows.download(), (Numbers{0, 0, 1, 2, 2}));
  EXPECT_EQ(columns.download(), (Numbers{1, 3, 2, 0, 1}));
  EXPECT_EQ(order.download(), (Numbers{4, 1, 3, 2, 0}));
  EXPECT_OK(cusparseXcoosortByColumn(handle, 3, 4, 5, rows, columns, order, buffer));
  EXPECT_EQ(order.download(), (Numbers{2, 4, 0, 3, 1}));

  const Filled<int> offsets({1, 4, 4, 6}), indices({4, 1, 2, 3, 2});
  EXPECT_OK(cusparseXcsrsort(handle, 3, 4, 5, from_one, offsets, indices, order, buffer));
  EXPECT_EQ(indices.download(), (Numbers{1, 2, 4, 2, 3}));
  EXPECT_EQ(order.download(), (Numbers{4, 0, 2, 1, 3}));
}

TEST_F(SparseCalls, ReuseThePatternOfAProduct) {
  const Table a = positive_table<T>(9, 9, 0.3);
  const SparseMatrix<T> factor(a);
  SparseMatrix<T> c(a * a, {}, true);
  cusparseSpGEMMDescr_t plan = nullptr;
  EXPECT_OK(cusparseSpGEMM_createDescr(&plan));
  const auto step = [&](auto routine, auto... rest) {
    EXPECT_OK(
        routine(handle, kPlain, kPlain, factor, factor, c, CUSPARSE_SPGEMM_DEFAULT, plan, rest...));
  };
  size_t bytes[3] = {};
  step(cusparseSpGEMMreuse_workEstimation, bytes, nullptr);
  step(cusparseSpGEMMreuse_workEstimation, bytes, buffer);
  step(cusparseSpGEMMreuse_nnz, bytes, nullptr, bytes + 1, nullptr, bytes + 2, nullptr);
  step(cusparseSpGEMMreuse_nnz, bytes, buffer + kRoom, bytes + 1, buffer + 2 * kRoom, bytes + 2,
       buffer + 3 * kRoom);
  c.make_room();
  step(cusparseSpGEMMreuse_copy, bytes, nullptr);
  step(cusparseSpGEMMreuse_copy, bytes, buffer);
  for (const T *keep : {&zero, &beta})
    EXPECT_OK(cusparseSpGEMMreuse_compute(handle, kPlain, kPlain, &alpha, factor, factor, keep, c,
                                          CUDA_R_32F, CUSPARSE_SPGEMM_DEFAULT, plan));
  EXPECT_EQ(c.inner.download(), c.layout.inner);
  EXPECT_TABLE(c.table(a * a), alpha * (1 + beta) * a * a);
  cusparseSpGEMM_destroyDescr(plan);
}

TEST_F(SparseCalls, BoostSmallPivots) {
  const Filled<int> offsets({1, 3, 5}), indices({1, 2, 1, 2});
  for (const int is_boosted : {0, 1}) {
    const Filled<T> values({1, 2, 3, 6});
    csrilu02Info_t info = nullptr;
    EXPECT_OK(cusparseCreateCsrilu02Info(&info));
    double tolerance = 1e-3;
    EXPECT_OK(cusparseScsrilu02_numericBoost(handle, info, is_boosted, &tolerance, &alpha));
    const auto policy = CUSPARSE_SOLVE_POLICY_NO_LEVEL;
    EXPECT_OK(cusparseScsrilu02_analysis(handle, 2, 4, from_one, values, offsets, indices, info,
                                         policy, buffer));
    EXPECT_OK(
        cusparseScsrilu02(handle, 2, 4, from_one, values, offsets, indices, info, policy, buffer));
    int position = 0;
    cusparseXcsrilu02_zeroPivot(handle, info, &position);
    EXPECT_EQ(position, is_boosted ? -1 : 2);
    EXPECT_EQ(values.download(), (Numbers{1, 2, 3, is_boosted * alpha}));
    cusparseDestroyCsrilu02Info(info);
  }
}

TEST_F(SparseCalls, SolveBatchesOfTridiagonalSystems) {
  const Filled<T> below({0, 1, 1, 9, 0, 2, 0}), diagonal({4, 4, 4, 9, 2, 4, 1}),
      above({1, 1, 0, 9, 0, 1, 0});
  Filled<T> x({6, 12, 14, 9, 2, 5, -1});
  EXPECT_OK(cusparseSgtsv2StridedBatch(handle, 3, below, diagonal, above, x, 2, 4, buffer));
  x.wanted = {1, 2, 3, 9, 1, 1, -1};
  EXPECT_TRUE(x.is_right());
}

TEST_F(SparseCalls, MultiplyByUnsortedCoordinates) {
  const Filled<int> rows({2, 0, 2, 1}), columns({0, 1, 2, 1});
  const Filled<T> values({1, 2, 3, 4});
  cusparseSpMatDescr_t a = nullptr;
  EXPECT_OK(cusparseCreateCoo(&a, 3, 3, 4, rows, columns, values, CUSPARSE_INDEX_32I,
                              CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  const DenseMatrix<T> x(Table(3, 1, [](int i, int) { return i + 1.; })), y(identity(3));
  const T one = 1;
  EXPECT_OK(cusparseSpMV(handle, kPlain, &one, a, x.vector, &zero, y.vector, CUDA_R_32F,
                         CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  EXPECT_EQ(y.table().corner(3, 1).values, (Numbers{4, 8, 10}));
  cusparseDestroySpMat(a);
}

TEST_F(SparseCalls, TakeMixedTypes) {
  const Table a = random_table<T>(20, 30, 0.5), x = random_table<T>(30, 1),
              y = random_table<T>(20, 1);
  const SparseMatrix<T> pattern(a);
  const auto multiply = [&](void *values, void *in, cudaDataType narrow_type) {
    cusparseSpMatDescr_t matrix = nullptr;
    cusparseDnVecDescr_t vector = nullptr;
    EXPECT_OK(cusparseCreateCsr(&matrix, 20, 30, pattern.count, pattern.outer.pointer(),
                                pattern.inner.pointer(), values, CUSPARSE_INDEX_32I,
                                CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, narrow_type));
    EXPECT_OK(cusparseCreateDnVec(&vector, 30, in, narrow_type));
    const DenseMatrix<T> result(y);
    EXPECT_OK(cusparseSpMV(handle, kPlain, &alpha, matrix, vector, &beta, result.vector, CUDA_R_32F,
                           CUSPARSE_SPMV_ALG_DEFAULT, buffer));
    EXPECT_TABLE(result.table(), alpha * a * x + beta * y);
    cusparseDestroySpMat(matrix);
    cusparseDestroyDnVec(vector);
  };
  multiply(Filled<__half>(pattern.layout.values), Filled<__half>(x.values), CUDA_R_16F);

  const Table z = random_table<cuComplex>(30, 1);
  const DenseMatrix<cuComplex> result(y);
  const cuComplex one = {1, 0};
  EXPECT_OK(cusparseSpMV(handle, kPlain, &one, pattern, DenseMatrix<cuComplex>(z).vector, &one,
                         result.vector, CUDA_C_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  EXPECT_TABLE(result.table(), a * z + y);
}

TEST_F(SparseCalls, KeepTheirStreamsOrderAlsoInGraphs) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  EXPECT_OK(cusparseSetStream(handle, stream));
  EXPECT_OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE));
  const Table a = random_table<T>(9, 9, 0.5), x = random_table<T>(9, 1);
  const SparseMatrix<T> matrix(a, {kCsc});
  const DenseMatrix<T> in(x), out(x);
  const Filled<T> factors({0, 1}), two({2});
  cudaDeviceSynchronize();
  const auto enqueue = [&] {
    cudaMemcpyAsync(factors, two, sizeof(T), cudaMemcpyDefault, stream);
    EXPECT_OK(cusparseSpMV(handle, kPlain, factors, matrix, in.vector, factors + 1, out.vector,
                           CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  };
  cudaLaunchHostFunc(
      stream, [](void *) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }, nullptr);
  enqueue();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  enqueue();
  ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  cudaGraphInstantiateWithFlags(&runnable, graph, 0);
  cudaGraphLaunch(runnable, stream);
  cudaGraphLaunch(runnable, stream);
  cudaStreamSynchronize(stream);
  EXPECT_TABLE(out.table(), 6 * a * x + x);
  cudaGraphExecDestroy(runnable);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}

TEST_F(SparseCalls, RefuseBadArguments) {
  const auto invalid = CUSPARSE_STATUS_INVALID_VALUE;
  const SparseMatrix<T> a(random_table<T>(4, 5)), none(random_table<T>(0, 0));
  const DenseMatrix<T> four(random_table<T>(4, 1)), five(random_table<T>(5, 1)),
      empty(random_table<T>(0, 1));
  const auto multiply = [&](cusparseSpMatDescr_t matrix, const T *factor, const DenseMatrix<T> &x,
                            const DenseMatrix<T> &y, cudaDataType type = CUDA_R_32F) {
    return cusparseSpMV(handle, kPlain, factor, matrix, x.vector, &beta, y.vector, type,
                        CUSPARSE_SPMV_ALG_DEFAULT, buffer);
  };
  EXPECT_OK(multiply(none, &alpha, empty, empty));
  EXPECT_EQ(multiply(a, &alpha, four, five), invalid);
  EXPECT_EQ(multiply(nullptr, &alpha, five, four), invalid);
  EXPECT_EQ(multiply(a, nullptr, five, four), invalid);
  EXPECT_EQ(multiply(a, &alpha, five, four, CUDA_C_32F), CUSPARSE_STATUS_NOT_SUPPORTED);
  cusparseDnMatDescr_t dense = nullptr;
  EXPECT_EQ(cusparseCreateDnMat(&dense, 4, 2, 3, four, CUDA_R_32F, CUSPARSE_ORDER_COL), invalid);
  EXPECT_EQ(cusparseCreateDnMat(&dense, -1, 2, 3, four, CUDA_R_32F, CUSPARSE_ORDER_COL), invalid);
  EXPECT_STREQ(cusparseGetErrorName(invalid), "CUSPARSE_STATUS_INVALID_VALUE");
}

// NVIDIA's library does not look at what the arrays hold.
TEST_F(SparseCalls, CutoclRefusesBadArrays) {
  const Filled<int> rows({0, 7}), offsets({0, 2, 1}), result({0, 0, 0});
  const auto base = CUSPARSE_INDEX_BASE_ZERO;
  EXPECT_EQ(cusparseXcoo2csr(handle, rows, 2, 2, result, base), CUSPARSE_STATUS_INVALID_VALUE);
  EXPECT_EQ(cusparseXcsr2coo(handle, offsets, 1, 2, result, base), CUSPARSE_STATUS_INVALID_VALUE);
  EXPECT_EQ(cusparseXcoo2csr(handle, rows, 2, 99, result, base), CUSPARSE_STATUS_INVALID_VALUE);
}

}  // namespace calls
