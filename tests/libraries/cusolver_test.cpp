// cuSOLVER's dense routines against the identities that define their results.
#include <cusolverDn.h>

#include "tables.h"

namespace {

/// Calls the routine for T, and expects it to succeed.
#define EITHER(real, complex, ...)                                                                 \
  EXPECT_EQ(pick<T>(cusolverDnS##real, cusolverDnD##real, cusolverDnC##complex,                    \
                    cusolverDnZ##complex)(this->handle, __VA_ARGS__),                              \
            CUSOLVER_STATUS_SUCCESS)
#define SOLVER(name, ...) EITHER(name, name, __VA_ARGS__)
#define UNTYPED(name, ...)                                                                         \
  EXPECT_EQ(cusolverDnX##name(this->handle, nullptr, __VA_ARGS__), CUSOLVER_STATUS_SUCCESS)
#define WORK this->work, kRoom, this->info
#define BUFFERS data_type<T>(), this->work, kRoom * sizeof(T), this->host.data(), kRoom, this->info

constexpr int kSize = 7, kRoom = 1 << 20;
constexpr cusolverEigMode_t kVectors = CUSOLVER_EIG_MODE_VECTOR;
constexpr cublasFillMode_t kLower = CUBLAS_FILL_MODE_LOWER, kUpper = CUBLAS_FILL_MODE_UPPER;

template <class T> struct Solver : testing::Test {
  Solver() {
    EXPECT_EQ(cusolverDnCreate(&handle), CUSOLVER_STATUS_SUCCESS);
    cudaMalloc(&work, kRoom * sizeof(T));
  }
  ~Solver() override {
    cudaFree(work);
    cusolverDnDestroy(handle);
  }

  int last_info() const { return static_cast<int>(info.download()[0].real()); }

  cusolverDnHandle_t handle = nullptr;
  T *work = nullptr;
  std::vector<char> host = std::vector<char>(kRoom);
  Filled<int> info{{-9, -9}};
};
TYPED_TEST_SUITE(Solver, FourTypes);

template <class T> Table positive_definite() {
  const Table root = random_table<T>(kSize, kSize);
  return root * root.applied(2) + identity(kSize);
}

Table diagonal_of(const Numbers &values, int rows, int columns) {
  return {rows, columns, [&](int i, int j) { return i == j ? values.at(i) : 0; }};
}

Table second_half(const Table &pair) {
  return {pair.rows, pair.columns / 2, [&](int i, int j) { return pair(i, pair.columns / 2 + j); }};
}

Table left_of_lu(const Table &lu) { return lu.where(std::greater()) + identity(lu.rows); }

TYPED_TEST(Solver, FactorisesByLu) {
  using T = TypeParam;
  const Table a = random_table<T>(kSize, kSize), b = random_table<T>(kSize, 2);
  const Padded<T> lu(a), wide_lu(a);
  const Array<int> pivots(kSize);
  const Array<int64_t> wide_pivots(kSize);
  SOLVER(getrf, kSize, kSize, lu, lu.ld, this->work, pivots, this->info);
  EXPECT_EQ(this->last_info(), 0);
  UNTYPED(getrf, kSize, kSize, data_type<T>(), wide_lu, lu.ld, wide_pivots, BUFFERS);
  for (const cublasOperation_t op : {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C}) {
    const Padded<T> x(b), y(b);
    SOLVER(getrs, op, kSize, 2, lu, lu.ld, pivots, x, x.ld, this->info);
    EXPECT_TABLE(a.applied(op) * x.table(), b);
    UNTYPED(getrs, op, kSize, 2, data_type<T>(), wide_lu, lu.ld, wide_pivots, data_type<T>(), y,
            y.ld, this->info);
    EXPECT_TABLE(a.applied(op) * y.table(), b);
  }

  const Table dominant = a + 8 * identity(kSize);
  const Padded<T> unpivoted(dominant), singular(a.where([](int, int j) { return j != 3; }));
  SOLVER(getrf, kSize, kSize, unpivoted, lu.ld, this->work, nullptr, this->info);
  EXPECT_TABLE(left_of_lu(unpivoted.table()) * unpivoted.table().half(true), dominant);
  SOLVER(getrf, kSize, kSize, singular, lu.ld, this->work, pivots, this->info);
  EXPECT_EQ(this->last_info(), 4);
}

TYPED_TEST(Solver, FactorisesByCholesky) {
  using T = TypeParam;
  const Table a = positive_definite<T>(), b = random_table<T>(kSize, 1);
  for (const cublasFillMode_t half : {kLower, kUpper}) {
    const Padded<T> factor(a.half(half)), x(b), listed(a), y(b);
    SOLVER(potrf, half, kSize, factor, factor.ld, WORK);
    const Table lower = factor.table().half(half).applied(2 * half);
    EXPECT_TABLE(lower * lower.applied(2), a);
    SOLVER(potrs, half, kSize, 1, factor, factor.ld, x, x.ld, this->info);
    EXPECT_TABLE(a * x.table(), b);
    SOLVER(potri, half, kSize, factor, factor.ld, WORK);
    const Table part = factor.table().half(half);
    EXPECT_TABLE(a * (part + part.applied(2).where(std::not_equal_to())), identity(kSize));

    const Padded<T> wide(a), z(b);
    UNTYPED(potrf, half, kSize, data_type<T>(), wide, wide.ld, BUFFERS);
    UNTYPED(potrs, half, kSize, 1, data_type<T>(), wide, wide.ld, data_type<T>(), z, z.ld,
            this->info);
    EXPECT_TABLE(a * z.table(), b);

    const Padded<T> indefinite(a.where([](int i, int j) { return i != 2 || j != 2; }));
    T *pointers[] = {listed, indefinite, y}, **list = reinterpret_cast<T **>(this->work);
    cudaMemcpy(list, pointers, sizeof pointers, cudaMemcpyDefault);
    SOLVER(potrfBatched, half, kSize, list, listed.ld, this->info, 2);
    EXPECT_EQ(this->info.download(), (Numbers{0, 3}));
    SOLVER(potrsBatched, half, kSize, 1, list, listed.ld, list + 2, y.ld, this->info, 1);
    EXPECT_TABLE(a * y.table(), b);
  }
}

TYPED_TEST(Solver, InvertsTriangles) {
  using T = TypeParam;
  const Table a = positive_definite<T>().half(true);
  const Padded<T> inverse(a);
  EXPECT_EQ(cusolverDnXtrtri(this->handle, kUpper, CUBLAS_DIAG_NON_UNIT, kSize, data_type<T>(),
                             inverse, inverse.ld, this->work, kRoom, this->host.data(), kRoom,
                             this->info),
            CUSOLVER_STATUS_SUCCESS);
  EXPECT_TABLE(a * inverse.table(), identity(kSize));
}

TYPED_TEST(Solver, FactorisesByQr) {
  using T = TypeParam;
  const Table a = random_table<T>(9, 5);
  const Padded<T> qr(a), left(a), right(a.applied(2));
  const Array<T> tau(5);
  SOLVER(geqrf, 9, 5, qr, qr.ld, tau, WORK);
  const Table r = qr.table().half(true);
  const Padded<T> again(a);
  UNTYPED(geqrf, 9, 5, data_type<T>(), again, again.ld, data_type<T>(), tau, BUFFERS);
  EXPECT_TABLE(again.table(), qr.table());
  EITHER(ormqr, unmqr, CUBLAS_SIDE_LEFT, kIsComplex<T> ? CUBLAS_OP_C : CUBLAS_OP_T, 9, 5, 5, qr,
         qr.ld, tau, left, left.ld, WORK);
  EXPECT_TABLE(left.table(), r);
  EITHER(ormqr, unmqr, CUBLAS_SIDE_RIGHT, CUBLAS_OP_N, 5, 9, 5, qr, qr.ld, tau, right, right.ld,
         WORK);
  EXPECT_TABLE(right.table(), r.applied(2));
  EITHER(orgqr, ungqr, 9, 5, 5, qr, qr.ld, tau, WORK);
  EXPECT_TABLE(qr.table() * r.corner(5, 5), a);
  EXPECT_TABLE(qr.table().applied(2) * qr.table(), identity(5));
}

void expect_sorted(const Numbers &values, double sign) {
  for (size_t i = 1; i < values.size(); ++i)
    EXPECT_LE(sign * values[i - 1].real(), sign * values[i].real());
}

TYPED_TEST(Solver, FindsEigenvalues) {
  using T = TypeParam;
  const int n = kSize;
  const Table a = positive_definite<T>() + -4 * identity(n), b = positive_definite<T>();
  const Array<RealOf<T>> w(n);
  const auto expect_pairs = [&](const Table &vectors, const Table &metric) {
    const int count = vectors.columns;
    EXPECT_EQ(this->last_info(), 0);
    EXPECT_TABLE(a * vectors, metric * vectors * diagonal_of(w.download(), count, count));
    EXPECT_TABLE(vectors.applied(2) * metric * vectors, identity(count));
  };
  for (const cublasFillMode_t half : {kLower, kUpper}) {
    const Padded<T> plain(a.half(half)), untyped(a), general(a), metric(b), some(a), between(a);
    EITHER(syevd, heevd, kVectors, half, n, plain, plain.ld, w, WORK);
    expect_pairs(plain.table(), identity(n));
    const Numbers all = w.download();
    expect_sorted(all, 1);
    UNTYPED(syevd, kVectors, half, n, data_type<T>(), untyped, plain.ld, data_type<RealOf<T>>(), w,
            BUFFERS);
    expect_pairs(untyped.table(), identity(n));
    EITHER(sygvd, hegvd, CUSOLVER_EIG_TYPE_1, kVectors, half, n, general, plain.ld, metric,
           plain.ld, w, WORK);
    expect_pairs(general.table(), b);

    const auto middle = [&](int i) { return (all[i - 1] + all[i]).real() / 2; };
    for (const auto range : {CUSOLVER_EIG_RANGE_I, CUSOLVER_EIG_RANGE_V}) {
      const Padded<T> &vectors = range == CUSOLVER_EIG_RANGE_I ? some : between;
      int found = 0;
      EITHER(syevdx, heevdx, kVectors, range, half, n, vectors, plain.ld, middle(2), middle(5), 3,
             5, &found, w, WORK);
      ASSERT_EQ(found, 3);
      expect_pairs(vectors.table().corner(n, 3), identity(n));
      EXPECT_NEAR(w.download()[0].real(), all[2].real(), 1e-4);
    }
  }

  syevjInfo_t settings = nullptr;
  cusolverDnCreateSyevjInfo(&settings);
  const Padded<T> batch(
      Table(n, 2 * n, [&](int i, int j) { return j < n ? b(i, j) : a(i, j - n); }));
  const Array<RealOf<T>> both(2 * n);
  EITHER(syevjBatched, heevjBatched, kVectors, kLower, n, batch, batch.ld, both, WORK, settings, 2);
  cudaMemcpy(w, both + n, n * sizeof(RealOf<T>), cudaMemcpyDefault);
  expect_pairs(second_half(batch.table()), identity(n));
  cusolverDnDestroySyevjInfo(settings);
}

TYPED_TEST(Solver, FindsSingularValues) {
  using T = TypeParam;
  const Table tall = random_table<T>(8, 5);
  const Array<RealOf<T>> s(5), rest(5);
  const auto expect_parts = [&](const Table &a, const Table &u, const Table &vt) {
    EXPECT_EQ(this->last_info(), 0);
    expect_sorted(s.download(), -1);
    EXPECT_TABLE(u * diagonal_of(s.download(), u.columns, vt.rows) * vt, a);
    EXPECT_TABLE(u.applied(2) * u, identity(u.columns));
    EXPECT_TABLE(vt * vt.applied(2), identity(vt.rows));
  };
  for (const char job : {'A', 'S', 'O'}) {
    const Padded<T> a(tall), u(random_table<T>(8, job == 'A' ? 8 : 5)), vt(identity(5));
    SOLVER(gesvd, job, 'A', 8, 5, a, a.ld, s, u, u.ld, vt, vt.ld, this->work, kRoom, rest,
           this->info);
    expect_parts(tall, (job == 'O' ? a : u).table(), vt.table());
  }
  gesvdjInfo_t settings = nullptr;
  cusolverDnCreateGesvdjInfo(&settings);
  for (const int is_thin : {0, 1}) {
    const Padded<T> a(tall.applied(1)), u(identity(5)), v(random_table<T>(8, is_thin ? 5 : 8));
    SOLVER(gesvdj, kVectors, is_thin, 5, 8, a, a.ld, s, u, u.ld, v, v.ld, WORK, settings);
    expect_parts(tall.applied(1), u.table(), v.table().applied(2));
  }
  const auto type = data_type<T>(), real = data_type<RealOf<T>>();
  const Padded<T> a(tall), b(tall), u(tall), v(identity(5));
  UNTYPED(gesvd, 'S', 'S', 8, 5, type, a, a.ld, real, s, type, u, u.ld, type, v, v.ld, BUFFERS);
  expect_parts(tall, u.table(), v.table());
  double perturbation = 0;
  UNTYPED(gesvdp, kVectors, 1, 8, 5, type, b, b.ld, real, s, type, u, u.ld, type, v, v.ld, BUFFERS,
          &perturbation);
  expect_parts(tall, u.table(), v.table().applied(2));

  const Table pair = random_table<T>(8, 10);
  const Padded<T> batch(pair), us(random_table<T>(8, 16)), vs(random_table<T>(5, 10));
  const Array<RealOf<T>> both(10);
  SOLVER(gesvdjBatched, kVectors, 8, 5, batch, batch.ld, both, us, us.ld, vs, vs.ld, WORK, settings,
         2);
  cudaMemcpy(s, both + 5, 5 * sizeof(RealOf<T>), cudaMemcpyDefault);
  expect_parts(second_half(pair), second_half(us.table()), second_half(vs.table()).applied(2));
  cusolverDnDestroyGesvdjInfo(settings);
}

using T = float;
using SolverCalls = Solver<T>;

// NVIDIA's library fails the next three tests, although it documents the statuses of the first two.
TEST_F(SolverCalls, CutoclTakesEmptyMatrices) {
  SOLVER(getrf, 0, 0, work, 1, work, info, info);
  SOLVER(potrf, kLower, 0, work, 1, WORK);
  SOLVER(geqrf, 0, 3, work, 1, work, WORK);
  SOLVER(gesvd, 'A', 'A', 0, 0, work, 1, work, work, 1, work, 1, work, kRoom, work, info);
  EXPECT_EQ(cusolverDnSsyevd(handle, kVectors, kLower, 0, work, 1, work, WORK),
            CUSOLVER_STATUS_SUCCESS);
  EXPECT_EQ(last_info(), 0);
}

TEST_F(SolverCalls, CutoclRefusesBadArguments) {
  const auto invalid = CUSOLVER_STATUS_INVALID_VALUE;
  EXPECT_EQ(cusolverDnSgetrf(handle, -1, 2, work, 2, work, info, info), invalid);
  EXPECT_EQ(cusolverDnSgetrf(handle, 3, 3, work, 2, work, info, info), invalid);
  EXPECT_EQ(cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_FULL, 2, work, 2, WORK), invalid);
  EXPECT_EQ(cusolverDnSorgqr(handle, 2, 3, 1, work, 2, work, WORK), invalid);
  EXPECT_EQ(cusolverDnSgesvd(handle, 'X', 'N', 2, 2, work, 2, work, work, 2, work, 2, work, kRoom,
                             work, info),
            invalid);
  EXPECT_EQ(cusolverDnSpotrf(nullptr, kLower, 2, work, 2, WORK), CUSOLVER_STATUS_NOT_INITIALIZED);
}

TEST_F(SolverCalls, CutoclSurvivesWhatWouldStopLapack) {
  const Filled<T> a({1, INFINITY, INFINITY, 1}), w({0, 0});
  EXPECT_EQ(cusolverDnSsyevd(handle, kVectors, kLower, 2, a, 2, w, WORK), CUSOLVER_STATUS_SUCCESS);
  EXPECT_GT(last_info(), 0);
  EXPECT_TRUE(std::isnan(w.download()[0].real()));
  EXPECT_EQ(cusolverDnSgetrs(handle, CUBLAS_OP_N, 2, 1, a, 2, Filled<int>({1, 50}), w, 2, info),
            CUSOLVER_STATUS_INVALID_VALUE);
}

TEST_F(SolverCalls, KeepTheirStreamsOrder) {
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cusolverDnSetStream(handle, stream);
  const Filled<T> a({0}), nine({9}), root({0});
  cudaDeviceSynchronize();
  cudaMemsetAsync(work, 0, kRoom * sizeof(T), stream);
  cudaMemcpyAsync(a, nine, sizeof(T), cudaMemcpyDefault, stream);
  SOLVER(potrf, kLower, 1, a, 1, WORK);
  cudaMemcpyAsync(root, a, sizeof(T), cudaMemcpyDefault, stream);
  cudaStreamSynchronize(stream);
  EXPECT_EQ(root.download(), Numbers{3});
  cudaStreamDestroy(stream);
}

}  // namespace
