#include "passes/common/ptx/tiles.h"

#include "ir/warp.h"
#include "passes/common/ptx/instructions.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::ptx {

using namespace ir;

Expr plus(Expr a, Expr b) { return binary(Op::Add, std::move(a), std::move(b)); }

Expr with(Expr a, Op op, size_t constant) {
  Expr b = integer(static_cast<std::int64_t>(constant), unqualified(a.type));
  return op == Op::Add && constant == 0 ? a : binary(op, std::move(a), std::move(b));
}

Seat::Seat(Machine &machine) {
  const Expr lane = cast(builtin(Builtin::Lane, uint_type(), {}), scalar_type(TypeKind::Int));
  row = machine.save("quad", with(lane, Op::Divide, kQuad));
  in_quad = machine.save("in_quad", with(lane, Op::Remainder, kQuad));
}

Expr Seat::along(Expr place) const {
  return plus(with(row, Op::Multiply, kQuad), std::move(place));
}

Expr Seat::across(int column, Expr place) const {
  return with(plus(with(in_quad, Op::Multiply, 2 * kQuad), std::move(place)), Op::Add,
              column * kQuad);
}

Expr joined(const Expr &low, const Expr &high) {
  const TypeRef word = scalar_type(TypeKind::ULong);
  return binary(Op::BitOr, cast(low, word), with(cast(high, word), Op::ShiftLeft, 32));
}

Expr element_of(const Expr &word, Expr position, size_t bits) {
  // The mask shows that the shift needs no clamp.
  Expr shift =
      with(with(std::move(position), Op::Multiply, bits), Op::BitAnd, 8 * size_of(word.type) - 1);
  return with(binary(Op::ShiftRight, word, std::move(shift)), Op::BitAnd, (size_t{1} << bits) - 1);
}

Expr from_lane(Machine &machine, std::string name, const Expr &value, Expr lane) {
  return machine.save(std::move(name),
                      builtin(Builtin::Shuffle, unqualified(value.type),
                              list(all_lanes(), value, std::move(lane), integer(kWarpSize))));
}

std::vector<Expr> read_registers(Instruction &in, size_t position, size_t count,
                                 const TypeRef &type) {
  std::vector<Expr> values;
  for (const Operand &operand : in.registers(position, count))
    values.push_back(in.machine.read(operand, type));
  return values;
}

void write_registers(Instruction &in, const std::vector<Expr> &values) {
  for (const auto [target, value] : llvm::zip(in.registers(0, values.size()), values))
    in.machine.write(target, value);
}

namespace {

/// Of a tile of 16-bit elements.
Expr transposed(Machine &machine, const Seat &seat, const Expr &tile) {
  const Expr place = with(seat.row, Op::Divide, 2);
  Expr low = from_lane(machine, "low", tile, seat.across(0, place));
  Expr high = from_lane(machine, "high", tile, seat.across(1, place));
  const Expr is_odd = with(with(seat.row, Op::BitAnd, 1), Op::NotEqual, 0);
  Expr halves = conditional(is_odd, integer(0x7632, uint_type()), integer(0x5410, uint_type()));
  return machine.save("turned", builtin(Builtin::PtxPermute, uint_type(),
                                        list(std::move(low), std::move(high), std::move(halves))));
}

void take_tile_modifiers(Instruction &in) {
  in.require(in.take("sync") && in.take("aligned") && in.take("m8n8") && size_of(in.type()) == 2);
}

/// The registers that NVIDIA's instruction gives where the device has it, and else the emulation's.
std::vector<Expr> natively_or(Machine &machine, size_t count,
                              llvm::function_ref<std::vector<Expr>()> native,
                              llvm::function_ref<std::vector<Expr>()> emulated) {
  constexpr int kLeastCapability = 75;
  std::vector<Expr> registers;
  for (size_t i = 0; i < count; ++i)
    registers.push_back(machine.save("tile", zero(uint_type())));
  const auto arm = [&](llvm::function_ref<std::vector<Expr>()> make) {
    Block outer = std::exchange(machine.code, {});
    const std::vector<Expr> values = make();
    for (const auto [target, value] : llvm::zip(registers, values))
      machine.emit(evaluate(assign(target, value)));
    return std::exchange(machine.code, std::move(outer));
  };
  Block by_shuffles = arm(emulated);
  Block by_hardware = arm(native);
  machine.emit(branch(
      builtin(Builtin::MatrixRounds, scalar_type(TypeKind::Int), {integer(kLeastCapability)}),
      std::move(by_shuffles), std::move(by_hardware)));
  return registers;
}

void move_matrix(Instruction &in, const Row & /*row*/) {
  take_tile_modifiers(in);
  in.require(in.take("trans"));
  const Expr tile = in.read(1, uint_type());
  in.write(natively_or(
      in.machine, 1, [&] { return list(builtin(Builtin::TurnTile, uint_type(), {tile})); },
      [&] { return list(transposed(in.machine, Seat(in.machine), tile)); })[0]);
}

int take_tile_count(Instruction &in) {
  take_tile_modifiers(in);
  const std::string tiles = in.take_any("x1 x2 x4");
  in.require(!tiles.empty());
  return tiles[1] - '0';
}

/// This lane's word of each tile in shared memory. Each lane has `given` the address of one row.
std::vector<Expr> tile_words(Instruction &in, const Seat &seat, const Expr &given, int count) {
  std::vector<Expr> words;
  for (int tile = 0; tile < count; ++tile) {
    Expr row = from_lane(in.machine, "row", given, with(seat.row, Op::Add, tile * kTileRows));
    words.push_back(index(shared_pointer(std::move(row), uint_type()), seat.in_quad));
  }
  return words;
}

// The hardware moves a whole warp's data at once, so the lanes meet afterwards.

void load_matrix(Instruction &in, const Row & /*row*/) {
  const int count = take_tile_count(in);
  const bool is_turned = in.take("trans");
  const Expr given = in.machine.save("given", shared_address(in, 1));
  const auto native = [&] {
    const Expr all =
        in.machine.save("tiles", builtin(Builtin::LoadTiles, vector_of(uint_type(), 4),
                                         {given, integer(count), integer(is_turned ? 1 : 0)}));
    return list(component(all, 0), component(all, 1), component(all, 2), component(all, 3));
  };
  const auto emulated = [&] {
    const Seat seat(in.machine);
    std::vector<Expr> tiles = tile_words(in, seat, given, count);
    for (Expr &tile : tiles)
      tile = in.machine.save("tile", std::move(tile));
    in.machine.emit(evaluate(procedure(Builtin::SyncWarp, {all_lanes()})));
    if (is_turned)
      for (Expr &tile : tiles)
        tile = transposed(in.machine, seat, tile);
    return tiles;
  };
  write_registers(in, natively_or(in.machine, count, native, emulated));
}

void store_matrix(Instruction &in, const Row & /*row*/) {
  const Seat seat(in.machine);
  const int count = take_tile_count(in);
  const std::vector<Expr> words =
      tile_words(in, seat, in.machine.save("given", shared_address(in, 0)), count);
  std::vector<Expr> tiles = read_registers(in, 1, words.size(), uint_type());
  if (in.take("trans"))
    for (Expr &tile : tiles)
      tile = transposed(in.machine, seat, tile);
  for (const auto [word, tile] : llvm::zip(words, tiles))
    in.machine.emit(evaluate(assign(word, tile)));
  in.machine.emit(evaluate(procedure(Builtin::SyncWarp, {all_lanes()})));
}

constexpr Row kMatrixRows[] = {{"mma", multiply_matrices},
                               {"ldmatrix", load_matrix},
                               {"stmatrix", store_matrix},
                               {"movmatrix", move_matrix}};

}  // namespace

std::span<const Row> matrix_instructions() { return kMatrixRows; }

}  // namespace cutocl::passes::ptx
