// trsv and trsm, by substitution in blocks. CLBlast multiplies by the inverses of the blocks on the
// diagonal instead, which loses all accuracy if one is ill-conditioned.
#include "cublas/backend.h"
#include "triangles.cl.h"

namespace cutocl::libraries::blas {
namespace {

constexpr Int kSide = 32, kSideColumns = 8;  // SIDE and COLUMNS in triangles.cl
/// Each block of this size is taken off the rest in one product, which is deep enough to be fast.
constexpr Int kPanel = 256;

/// a x = b, where x takes the place of b. The views take care of sides and transposes.
struct System {
  View a, b;
  bool is_lower, is_unit, conjugates;

  System part(Int first, Int size) const {
    return {a.block(first, first, size, size), b.block(first, 0, size, b.columns), is_lower,
            is_unit, conjugates};
  }
};

void substitute(Work &work, System system) {
  auto &[a, b, is_lower, is_unit, conjugates] = system;
  if (!is_lower) {
    a = a.upside_down().transposed().upside_down().transposed();
    b = b.upside_down();
  }
  work.run(work.kernel(triangles_source, "substitute", work.type, work.type),
           {{kSide, static_cast<size_t>(b.columns), static_cast<size_t>(b.count)},
            {kSide, work.queue.fit_group(kSide * kSideColumns) / kSide, 1}},
           cl_long2{{b.rows, b.columns}}, b, a, cl_int{conjugates}, cl_int{is_unit});
}

/// c -= a b. A matrix that is conjugated must be stored the other way round than c.
void subtract_product(Work &work, const View &c, const View &a, const View &b, cl_int2 conjugates) {
  if (c.columns > 1 && c.column_step < c.row_step)
    return subtract_product(work, c.transposed(), b.transposed(), a.transposed(),
                            {{conjugates.s[1], conjugates.s[0]}});
  if (a.columns < kPanel || std::min(c.rows, c.columns) <= kSideColumns)
    return work.each_element("thin_product", work.type, c, a, b, a.columns, Number(-1), Number(1),
                             conjugates);
  const auto as_stored = [](const View &view, bool is_conjugated) {
    using enum clblast::Transpose;
    return view.row_step == 1 ? std::pair(view, kNo)
                              : std::pair(view.transposed(), is_conjugated ? kConjugate : kYes);
  };
  const auto [left, on_left] = as_stored(a, conjugates.s[0]);
  const auto [right, on_right] = as_stored(b, conjugates.s[1]);
  multiply(work, on_left, on_right, a.columns, {-1, 1, left, right, c});
}

void solve_in_blocks(Work &work, const System &system) {
  const View &a = system.a, &b = system.b;
  if (a.rows <= kSide)
    return substitute(work, system);
  const Int step = a.rows > kPanel ? kPanel : kSide;
  for (Int done = 0; done < a.rows; done += step) {
    const Int size = std::min(step, a.rows - done), left = a.rows - done - size;
    const Int first = system.is_lower ? done : left, rest = system.is_lower ? done + size : 0;
    const System block = system.part(first, size);
    solve_in_blocks(work, block);
    if (left > 0)
      subtract_product(work, b.block(rest, 0, left, b.columns), a.block(rest, first, left, size),
                       block.b, {{system.conjugates, 0}});
  }
}

void solve_triangular(Work &work, clblast::Side side, const ClblastTriangle &triangle,
                      const View &a, const View &b) {
  // x a = b is solved as its transpose.
  const bool is_left = side == clblast::Side::kLeft;
  const bool is_flipped = is_left == (triangle.operation != clblast::Transpose::kNo);
  solve_in_blocks(work, {is_flipped ? a.transposed() : a, is_left ? b : b.transposed(),
                         is_flipped != (triangle.half == clblast::Triangle::kLower),
                         triangle.diagonal == clblast::Diagonal::kUnit,
                         triangle.operation == clblast::Transpose::kConjugate});
}

}  // namespace

void trsv(const Call &call, Triangle triangle, Int n, Data a, Int lda, Data x, Int incx) {
  const ClblastTriangle form(triangle, a.type);
  const Operand entries = matrix("A", a, n, n, lda), operand = stepping_vector("x", x, n, incx);
  if (n > 0)
    call.submit(a.type, [=](Work &work) {
      solve_triangular(work, clblast::Side::kLeft, form, work.locate(entries),
                       work.locate(operand));
    });
}

void trsm(const Call &call, cublasSideMode_t side, Triangle triangle, Int m, Int n, Data alpha,
          Data a, Int lda, Data b, Int ldb, Int count) {
  const clblast::Side where = to_clblast(side);
  const ClblastTriangle form(triangle, a.type);
  const Operand square = square_beside(where, a, m, n, lda, count),
                sides = matrix("B", b, m, n, ldb, count);
  if (sides.shape.is_empty())
    return;
  call.submit(a.type, [=, factor = call.factor(alpha)](Work &work) {
    const Number scale = factor.value(work.queue);
    const View all = work.update(sides);
    if (scale == 0.0)
      return work.clear(all);
    const View of = work.read(square);
    if (scale != 1.0)
      work.combine(all, scale, all, 0, all);
    solve_triangular(work, where, form, of, all);
  });
}

}  // namespace cutocl::libraries::blas
