// cuBLAS's routines against their definitions, on pointers inside allocations.
#include "cublas_support.h"

namespace {

constexpr int kM = 19, kN = 7, kK = 11;

SUITE(Vectors);
SUITE(Products);
SUITE(Solvers);
// Each of these tests has CLBlast build several large programs.
SUITE(SlowStructured);

TYPED_TEST(Vectors, ChangeWithAnyIncrements) {
  using T = TypeParam;
  for (const auto &[incx, incy] : {std::pair(1, 1), std::pair(3, -2)}) {
    Array<T> x(kRoom), y(kRoom);
    const auto each = [&, incx = incx, incy = incy](const auto &change) {
      for (int i = 0; i < kM; ++i)
        change(x[at(i, kM, incx)], y[at(i, kM, incy)]);
      EXPECT_TRUE(x.is_right());
      EXPECT_TRUE(y.is_right());
    };
    BLAS(axpy, kM, &this->alpha, x, incx, y, incy);
    each([&](Number &p, Number &q) { q += this->a * p; });
    BLAS(swap, kM, x, incx, y, incy);
    each([](Number &p, Number &q) { std::swap(p, q); });
    BLAS(scal, kM, &this->beta, x, incx);
    each([&](Number &p, Number &) { p *= this->b; });
    const RealOf<T> c = 0.5;
    BLAS(rot, kM, x, incx, y, incy, &c, &this->alpha);
    each([&](Number &p, Number &q) {
      std::tie(p, q) = std::pair(0.5 * p + this->a * q, 0.5 * q - std::conj(this->a) * p);
    });
    BLAS(copy, kM, x, incx, y, incy);
    each([](Number &p, Number &q) { q = p; });
  }
}

TYPED_TEST(Vectors, ReduceToOneNumber) {
  using T = TypeParam;
  const int n = 5000;
  Array<T> x(2 * n), y(n);
  x[2 * 4000] = x[2 * 4700] = -3;  // the first of equals counts
  x.upload();
  Number plain = 0, conjugated = 0;
  double sum = 0, squares = 0;
  int first_zero = 0;
  for (int i = n; i-- > 0;) {
    const Number value = x[2 * i];
    plain += value * y[n - 1 - i];
    conjugated += std::conj(value) * y[n - 1 - i];
    sum += std::abs(value.real()) + std::abs(value.imag());
    squares += std::norm(value);
    first_zero = value == 0.0 ? i + 1 : first_zero;
  }
  T result = {};
  RealOf<T> real = 0;
  int index = -1;
  EITHER(dot, dotu, n, x, 2, y, -1, &result);
  EXPECT_EQ(widen(result), plain);
  EITHER(dot, dotc, n, x, 2, y, -1, &result);
  EXPECT_EQ(widen(result), conjugated);
  NAMED(Sasum, Dasum, Scasum, Dzasum, n, x, 2, &real);
  EXPECT_EQ(real, sum);
  NAMED(Isamax, Idamax, Icamax, Izamax, n, x, 2, &index);
  EXPECT_EQ(index, 4001);
  NAMED(Isamin, Idamin, Icamin, Izamin, n, x, 2, &index);
  EXPECT_EQ(index, first_zero);
  NAMED(Isamax, Idamax, Icamax, Izamax, 0, x, 1, &index);
  EXPECT_EQ(index, 0);
  // The squares of the last two overflow and underflow.
  const int far = std::numeric_limits<RealOf<T>>::max_exponent * 3 / 4;
  for (const int exponent : {0, far, -far}) {
    Array<T> scaled(2 * n);
    for (int i = 0; i < 2 * n; ++i)
      scaled[i] = x[i] * std::ldexp(1.0, exponent);
    scaled.upload();
    NAMED(Snrm2, Dnrm2, Scnrm2, Dznrm2, n, scaled, 2, &real);
    EXPECT_NEAR(std::ldexp(real, -exponent) / std::sqrt(squares), 1, 1e-6);
  }
}

TYPED_TEST(Products, OfAMatrixAndAVector) {
  using T = TypeParam;
  for (const cublasOperation_t operation : kOperations) {
    Array<T> a(kRoom), x(kRoom), y(kRoom);
    const auto [rows, columns] = operation == CUBLAS_OP_N ? std::pair(kM, kN) : std::pair(kN, kM);
    const Matrix term =
        product(applied(operation, stored(a.wanted)), column_of(x.wanted, columns, -2), columns);
    cudaMemset(y, 0xff, rows * sizeof(T));  // NaNs, which a beta of zero ignores
    BLAS(gemv, operation, kM, kN, &this->alpha, a, kLd, x, -2, &this->zero, y, 1);
    BLAS(gemv, operation, kM, kN, &this->alpha, a, kLd, x, -2, &this->beta, y, 1);
    accumulate(y.wanted, rows, 1, this->a * (1.0 + this->b), term, 0);
    EXPECT_TRUE(y.is_right()) << operation;
  }
}

TYPED_TEST(Products, OfMatricesSinglyAndInBatches) {
  using T = TypeParam;
  for (const auto &[on_a, on_b] :
       {std::pair(CUBLAS_OP_N, CUBLAS_OP_C), {CUBLAS_OP_T, CUBLAS_OP_N}}) {
    Array<T> a(3 * kRoom), b(kRoom), c(3 * kRoom);
    const auto expect = [&, on_a = on_a, on_b = on_b](std::initializer_list<int> sources) {
      int first = 0;
      for (const int source : sources)
        accumulate(c.wanted, kM, kN, this->a,
                   product(applied(on_a, stored(a.wanted, source * kRoom)),
                           applied(on_b, stored(b.wanted)), kK),
                   this->b, std::exchange(first, first + kRoom));
      return c.is_right();
    };
    BLAS(gemm, on_a, on_b, kM, kN, kK, &this->alpha, a, kLd, b, kLd, &this->beta, c, kLd);
    EXPECT_TRUE(expect({0}));
    BLAS(gemmStridedBatched, on_a, on_b, kM, kN, kK, &this->alpha, a, kLd, kRoom, b, kLd, 0,
         &this->beta, c, kLd, kRoom, 3);
    EXPECT_TRUE(expect({0, 1, 2}));
    const List<T> as(a, {0, 2, 1}), bs(b, {0, 0, 0}), cs(c, {2, 0, 1});
    BLAS(gemmBatched, on_a, on_b, kM, kN, kK, &this->alpha, as.device, kLd, bs.device, kLd,
         &this->beta, cs.device, kLd, 3);
    EXPECT_TRUE(expect({2, 1, 0}));
    BLAS(gemm, on_a, on_b, kM, kN, 0, &this->alpha, a, kLd, b, kLd, &this->beta, c, kLd);
    accumulate(c.wanted, kM, kN, 0, stored(a.wanted), this->b);
    EXPECT_TRUE(c.is_right());
  }
}

TYPED_TEST(Products, OfManyThinMatrices) {
  using T = TypeParam;
  const int count = 40, n = 2;
  for (const cublasOperation_t operation : kOperations) {
    Array<T> a(kRoom), b(count * kRoom), c(count * kRoom);
    BLAS(gemmStridedBatched, operation, operation, kM, n, kK, &this->alpha, a, kLd, 0, b, kLd,
         kRoom, &this->beta, c, kLd, kRoom, count);
    for (int first = 0; first < count * kRoom; first += kRoom)
      accumulate(c.wanted, kM, n, this->a,
                 product(applied(operation, stored(a.wanted)),
                         applied(operation, stored(b.wanted, first)), kK),
                 this->b, first);
    EXPECT_TRUE(c.is_right()) << operation;
  }
}

TYPED_TEST(Products, ElementByElement) {
  using T = TypeParam;
  Array<T> a(kRoom), b(kRoom), c(kRoom);
  BLAS(geam, CUBLAS_OP_C, CUBLAS_OP_N, kM, kN, &this->alpha, a, kLd, &this->beta, b, kLd, c, kLd);
  accumulate(c.wanted, kM, kN, this->a, applied(CUBLAS_OP_C, stored(a.wanted)), 0);
  accumulate(c.wanted, kM, kN, this->b, stored(b.wanted), 1);
  EXPECT_TRUE(c.is_right());
  for (const cublasSideMode_t side : kSides) {
    BLAS(dgmm, side, kM, kN, a, kLd, b, 2, c, kLd);
    const auto term = [&](int row, int column) {
      return a[row + column * kLd] * b[2 * (side == CUBLAS_SIDE_LEFT ? row : column)];
    };
    accumulate(c.wanted, kM, kN, 1, term, 0);
    EXPECT_TRUE(c.is_right());
  }
}

TYPED_TEST(Solvers, FactoriseSolveAndInvert) {
  using T = TypeParam;
  Array<T> a(2 * kRoom), b(2 * kRoom), c(2 * kRoom);
  Array<int> pivots(2 * kM), infos(2);
  strengthen(a);
  for (int column = 0; column < 2 * kLd; ++column)  // so that there is a need to pivot
    std::rotate(&a[column * kLd], &a[column * kLd + 5], &a[column * kLd + kM]);
  a.upload();
  const List<T> as(a, {0, 1}), bs(b, {0, 1}), cs(c, {0, 1});
  const auto expect_inverses = [&] {
    for (const int first : {0, kRoom}) {
      const Matrix unit = product(stored(a.wanted, first), stored(c.download(), first), kM);
      for (int i = 0; i < kM * kM; ++i)
        ASSERT_LT(std::abs(unit(i % kM, i / kM) - Number(i % kM == i / kM)), 1e-5);
    }
    EXPECT_EQ(infos.download(), Numbers(2));
    c.upload();
  };
  BLAS(matinvBatched, kM, as.device, kLd, cs.device, kLd, infos, 2);
  expect_inverses();
  BLAS(getrfBatched, kM, as.device, kLd, pivots, infos, 2);
  EXPECT_EQ(pivots.download()[0], Number(kM - 5 + 1));
  BLAS(getriBatched, kM, as.device, kLd, pivots, cs.device, kLd, infos, 2);
  expect_inverses();
  for (const cublasOperation_t operation : kOperations) {
    const Numbers solutions = b.wanted;
    for (const int first : {0, kRoom})
      accumulate(b.wanted, kM, 2, 1,
                 product(applied(operation, stored(a.wanted, first)), stored(solutions, first), kM),
                 0, first);
    b.upload();
    int info = 1;
    BLAS(getrsBatched, operation, kM, 2, as.device, kLd, pivots, bs.device, kLd, &info, 2);
    b.wanted = solutions;
    EXPECT_TRUE(b.is_right()) << operation;
    EXPECT_EQ(info, 0);
  }
  cudaMemset(a + kRoom + 2 * kLd, 0, kLd * sizeof(T));
  BLAS(getrfBatched, kM, as.device, kLd, pivots, infos, 2);
  EXPECT_EQ(infos.download(), (Numbers{0, 3}));
}

TYPED_TEST(Solvers, LeaveAResidualOrthogonalToTheColumns) {
  using T = TypeParam;
  Array<T> a(kRoom), c(kRoom);
  const List<T> as(a, {0}), cs(c, {0});
  int info = 1;
  BLAS(gelsBatched, CUBLAS_OP_N, kM, kN, 2, as.device, kLd, cs.device, kLd, &info, nullptr, 1);
  accumulate(c.wanted, kM, 2, 1, product(stored(a.wanted), stored(c.download()), kN), -1);
  const Matrix normal = product(applied(CUBLAS_OP_C, stored(a.wanted)), stored(c.wanted), kM);
  for (int i = 0; i < 2 * kN; ++i)
    EXPECT_LT(std::abs(normal(i % kN, i / kN)), 1e-4);
  EXPECT_EQ(info, 0);
}

TYPED_TEST(SlowStructured, BandedAndMirroredTimesAVector) {
  using T = TypeParam;
  Array<T> a(kRoom), x(kRoom), y(kRoom);
  const Matrix band = [&](int row, int column) {
    return row - column > 2 || column - row > 3 ? 0 : a[3 + row - column + column * kLd];
  };
  for (const cublasOperation_t operation : kOperations) {
    const auto [rows, columns] = operation == CUBLAS_OP_N ? std::pair(kK, kN) : std::pair(kN, kK);
    BLAS(gbmv, operation, kK, kN, 2, 3, &this->alpha, a, kLd, x, 1, &this->beta, y, 1);
    accumulate(y.wanted, rows, 1, this->a,
               product(applied(operation, band), stored(x.wanted), columns), this->b);
    EXPECT_TRUE(y.is_right()) << operation;
  }
  for (const cublasFillMode_t half : kHalves) {
    EITHER(symv, hemv, half, kM, &this->alpha, a, kLd, x, 1, &this->beta, y, 1);
    accumulate(y.wanted, kM, 1, this->a,
               product(mirrored(stored(a.wanted), half, CUBLAS_OP_C), stored(x.wanted), kM),
               this->b);
    EXPECT_TRUE(y.is_right()) << half;
  }
}

/// Hermitian updates leave the diagonal real.
void make_diagonal_real(Numbers &values, int n) {
  for (int i = 0; i < n; ++i)
    values[i * (kLd + 1)].imag(0);
}

TYPED_TEST(SlowStructured, UpdatesByVectors) {
  using T = TypeParam;
  Array<T> a(kRoom), x(kRoom), y(kRoom);
  const Matrix left = column_of(x.wanted, kM, 2), right = column_of(y.wanted, kM, 1);
  const auto outer = [](const Matrix &p, const Matrix &q, cublasOperation_t on_q = CUBLAS_OP_C) {
    return product(p, applied(on_q, q), 1);
  };
  EITHER(ger, geru, kM, kN, &this->alpha, x, 2, y, 1, a, kLd);
  accumulate(a.wanted, kM, kN, this->a, outer(left, right, CUBLAS_OP_T), 1);
  EXPECT_TRUE(a.is_right());
  EITHER(ger, gerc, kM, kN, &this->alpha, x, 2, y, 1, a, kLd);
  accumulate(a.wanted, kM, kN, this->a, outer(left, right), 1);
  EXPECT_TRUE(a.is_right());
  for (const cublasFillMode_t half : kHalves) {
    const RealOf<T> two = 2;
    EITHER(syr, her, half, kM, &two, x, 2, a, kLd);
    accumulate(a.wanted, kM, kM, 2, outer(left, left), 1, 0, half);
    make_diagonal_real(a.wanted, kM);
    EXPECT_TRUE(a.is_right()) << half;
    EITHER(syr2, her2, half, kM, &this->alpha, x, 2, y, 1, a, kLd);
    accumulate(a.wanted, kM, kM, this->a, outer(left, right), 1, 0, half);
    accumulate(a.wanted, kM, kM, std::conj(this->a), outer(right, left), 1, 0, half);
    EXPECT_TRUE(a.is_right()) << half;
  }
}

TYPED_TEST(SlowStructured, MirroredTimesAMatrix) {
  using T = TypeParam;
  for (const cublasFillMode_t half : kHalves)
    for (const cublasSideMode_t side : kSides) {
      Array<T> a(kRoom), b(kRoom), c(kRoom);
      const auto expect = [&](cublasOperation_t mirror) {
        const Matrix square = mirrored(stored(a.wanted), half, mirror), other = stored(b.wanted);
        accumulate(c.wanted, kM, kN, this->a,
                   side == CUBLAS_SIDE_LEFT ? product(square, other, kM)
                                            : product(other, square, kN),
                   this->b);
        EXPECT_TRUE(c.is_right()) << half << side << mirror;
      };
      BLAS(symm, side, half, kM, kN, &this->alpha, a, kLd, b, kLd, &this->beta, c, kLd);
      expect(CUBLAS_OP_T);
      EITHER(symm, hemm, side, half, kM, kN, &this->alpha, a, kLd, b, kLd, &this->beta, c, kLd);
      expect(CUBLAS_OP_C);
    }
}

TYPED_TEST(SlowStructured, UpdatesByMatrices) {
  using T = TypeParam;
  const RealOf<T> two = 2;
  for (const cublasFillMode_t half : kHalves)
    for (const bool is_plain : {true, false})
      for (const int k : {kK, 0}) {
        Array<T> a(kRoom), b(kRoom), c(kRoom);
        const auto add = [&](cublasOperation_t mirror, Number scale, Array<T> &p, Array<T> &q,
                             Number keep) {
          const cublasOperation_t first = is_plain ? CUBLAS_OP_N : mirror;
          accumulate(c.wanted, kM, kM, scale,
                     product(applied(first, stored(p.wanted)),
                             applied(mirror, applied(first, stored(q.wanted))), k),
                     keep, 0, half);
        };
        const cublasOperation_t t = is_plain ? CUBLAS_OP_N : CUBLAS_OP_T;
        const cublasOperation_t h = is_plain ? CUBLAS_OP_N : CUBLAS_OP_C;
        SCOPED_TRACE(testing::Message() << half << is_plain << k);
        BLAS(syrk, half, t, kM, k, &this->alpha, a, kLd, &this->beta, c, kLd);
        add(CUBLAS_OP_T, this->a, a, a, this->b);
        EXPECT_TRUE(c.is_right());
        BLAS(syr2k, half, t, kM, k, &this->alpha, a, kLd, b, kLd, &this->beta, c, kLd);
        add(CUBLAS_OP_T, this->a, a, b, this->b);
        add(CUBLAS_OP_T, this->a, b, a, 1);
        EXPECT_TRUE(c.is_right());
        EITHER(syrk, herk, half, h, kM, k, &two, a, kLd, &two, c, kLd);
        add(CUBLAS_OP_C, 2, a, a, 2);
        make_diagonal_real(c.wanted, kM);
        EXPECT_TRUE(c.is_right());
        EITHER(syr2k, her2k, half, h, kM, k, &this->alpha, a, kLd, b, kLd, &two, c, kLd);
        add(CUBLAS_OP_C, this->a, a, b, 2);
        add(CUBLAS_OP_C, std::conj(this->a), b, a, 1);
        EXPECT_TRUE(c.is_right());
      }
}

TYPED_TEST(SlowStructured, TriangularProductsAndSolutions) {
  using T = TypeParam;
  const T inverse = narrow<T>(1.0 / this->a);
  for (int form = 0; form < 24; ++form) {
    const cublasFillMode_t half = kHalves[form % 2];
    const cublasSideMode_t side = kSides[form / 2 % 2];
    const cublasDiagType_t diagonal = form / 4 % 2 ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
    const cublasOperation_t operation = kOperations[form / 8];
    Array<T> a(kRoom), b(kRoom), c(kRoom), x(kRoom);
    strengthen(a);
    const Matrix square =
        applied(operation, triangular(stored(a.wanted), half, diagonal == CUBLAS_DIAG_UNIT));
    const Matrix other = stored(b.wanted);
    const int n = kM - 1;
    BLAS(trmm, side, half, operation, diagonal, kM, n, &this->alpha, a, kLd, b, kLd, c, kLd);
    accumulate(c.wanted, kM, n, this->a,
               side == CUBLAS_SIDE_LEFT ? product(square, other, kM) : product(other, square, n),
               0);
    EXPECT_TRUE(c.is_right()) << form;
    const List<T> as(a, {0}), cs(c, {0});
    if (form % 3 == 0)
      BLAS(trsmBatched, side, half, operation, diagonal, kM, n, &inverse, as.device, kLd, cs.device,
           kLd, 1);
    else
      BLAS(trsm, side, half, operation, diagonal, kM, n, &inverse, a, kLd, c, kLd);
    accumulate(c.wanted, kM, n, 1, other, 0);
    EXPECT_TRUE(c.is_right()) << form;

    const Numbers original = x.wanted;
    BLAS(trmv, half, operation, diagonal, kM, a, kLd, x, 1);
    accumulate(x.wanted, kM, 1, 1, product(square, stored(original), kM), 0);
    EXPECT_TRUE(x.is_right()) << form;
    BLAS(trsv, half, operation, diagonal, kM, a, kLd, x, 1);
    x.wanted = original;
    EXPECT_TRUE(x.is_right()) << form;
  }
}

}  // namespace
