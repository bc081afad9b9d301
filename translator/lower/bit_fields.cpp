#include "lower/bit_fields.h"

#include <algorithm>

namespace cutocl::lower {
namespace {

using ir::Op;

/// The part of a bit-field that lies in one integer of the struct.
struct Piece {
  unsigned unit = 0;
  unsigned in_unit = 0;
  unsigned in_value = 0;
  unsigned width = 0;
};

std::vector<Piece> pieces(const BitField &field) {
  std::vector<Piece> found;
  for (unsigned done = 0, unit = field.first_unit; done < field.width; ++unit) {
    const ir::Field &storage = field.object.type->record->fields.at(unit);
    const auto start = static_cast<unsigned>(field.offset + done - storage.offset * 8);
    const unsigned width =
        std::min(field.width - done, static_cast<unsigned>(8 * ir::size_of(storage.type)) - start);
    found.push_back({unit, start, done, width});
    done += width;
  }
  return found;
}

/// An unsigned type that holds the field and each of its units.
ir::TypeRef working_type(const BitField &field) {
  std::uint64_t bytes = std::max<std::uint64_t>(4, ir::size_of(field.type));
  for (const Piece &piece : pieces(field))
    bytes = std::max(bytes, ir::size_of(field.object.type->record->fields[piece.unit].type));
  return ir::integer_type(bytes, false);
}

ir::Expr shifted(Op op, ir::Expr value, unsigned count) {
  return count == 0 ? value : ir::binary(op, std::move(value), ir::integer(count));
}

ir::Expr mask(unsigned width, unsigned position, const ir::TypeRef &type) {
  return ir::integer(static_cast<std::int64_t>(~std::uint64_t{0} >> (64 - width) << position),
                     type);
}

}  // namespace

ir::Expr read_bits(const BitField &field) {
  const ir::TypeRef type = working_type(field);
  std::optional<ir::Expr> bits;
  for (const Piece &piece : pieces(field)) {
    ir::Expr part = shifted(Op::ShiftRight, ir::cast(ir::member(field.object, piece.unit), type),
                            piece.in_unit);
    part =
        shifted(Op::ShiftLeft, ir::binary(Op::BitAnd, std::move(part), mask(piece.width, 0, type)),
                piece.in_value);
    bits = bits ? ir::binary(Op::BitOr, std::move(*bits), std::move(part)) : std::move(part);
  }
  ir::Expr value = std::move(bits).value_or(ir::zero(type));
  if (field.is_signed) {
    const auto spare = static_cast<unsigned>(8 * ir::size_of(type)) - field.width;
    value = ir::cast(shifted(Op::ShiftLeft, std::move(value), spare),
                     ir::integer_type(ir::size_of(type), true));
    value = shifted(Op::ShiftRight, std::move(value), spare);
  }
  return ir::cast(std::move(value), field.type);
}

void write_bits(const BitField &field, ir::Expr value, Builder &builder) {
  const ir::TypeRef type = working_type(field);
  const std::vector<Piece> all = pieces(field);
  value = pin(ir::cast(pin(std::move(value)), type));
  if (all.size() > 1 || builder.writes(value))
    value = builder.freeze(std::move(value));
  for (const Piece &piece : all) {
    const ir::Expr unit = ir::member(field.object, piece.unit);
    const ir::Expr own = mask(piece.width, piece.in_unit, type);
    ir::Expr kept = ir::binary(Op::BitAnd, ir::cast(unit, type), ir::unary(Op::BitNot, own));
    ir::Expr placed =
        shifted(Op::ShiftLeft, shifted(Op::ShiftRight, value, piece.in_value), piece.in_unit);
    builder.store(unit, ir::binary(Op::BitOr, std::move(kept),
                                   ir::binary(Op::BitAnd, std::move(placed), own)));
  }
}

}  // namespace cutocl::lower
