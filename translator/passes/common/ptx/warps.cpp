// PTX's barriers, shuffles and votes, as the built-ins of cutocl/warp.h.
#include "ir/rewriting.h"
#include "ir/walk.h"
#include "passes/common/ptx/instructions.h"

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

TypeRef int_type() { return scalar_type(TypeKind::Int); }

/// The mask at `position`, which the instructions without .sync lack.
Expr members(Instruction &in, size_t position) {
  return in.take("sync") ? in.read(position, uint_type())
                         : builtin(Builtin::PresentLanes, uint_type(), {});
}

/// The built-in for whichever of the modifiers the instruction has.
Builtin chosen(Instruction &in,
               std::initializer_list<std::pair<std::string_view, Builtin>> choices) {
  const auto *found =
      std::ranges::find_if(choices, [&](const auto &each) { return in.take(each.first); });
  in.require(found != choices.end());
  return found->second;
}

Expr predicate(Instruction &in, size_t position) {
  return implicit_cast(in.read(position, scalar_type(TypeKind::Bool)), int_type());
}

/// The number and the count of threads of a barrier whose operands start at `first`.
std::vector<Expr> barrier_name(Instruction &in, size_t first, bool has_count) {
  return list(in.read(first, uint_type()),
              has_count ? in.read(first + 1, uint_type()) : integer(0, uint_type()));
}

void reducing_barrier(Instruction &in) {
  const Builtin operation = chosen(
      in, {{"popc", Builtin::BlockCount}, {"and", Builtin::BlockAll}, {"or", Builtin::BlockAny}});
  in.require(in.size() == 3 || in.size() == 4);
  Expr vote = predicate(in, in.size() - 1);
  if (in.size() == 3)
    return in.write(builtin(operation, int_type(), list(std::move(vote))));
  std::vector<Expr> operands = barrier_name(in, 1, true);
  const bool counts_noes = operation == Builtin::BlockAll;
  operands.insert(operands.begin(), counts_noes ? cast(opposite(truth(vote)), int_type()) : vote);
  const Expr count = builtin(Builtin::NamedCount, int_type(), std::move(operands));
  in.write(operation == Builtin::BlockCount
               ? count
               : cast(counts_noes ? opposite(truth(count)) : truth(count), int_type()));
}

void barrier(Instruction &in, const Row &row) {
  const TypeRef nothing = scalar_type(TypeKind::Void);
  in.take("cta");
  // Only then must a warp's lanes come together, as they must to OpenCL's barrier on NVIDIA.
  const bool is_aligned = in.take("aligned") || row.opcode == "bar";
  if (in.take("warp"))
    return in.machine.emit(evaluate(builtin(Builtin::SyncWarp, nothing, {members(in, 0)})));
  if (in.take("red"))
    return reducing_barrier(in);
  const Builtin which =
      chosen(in, {{"sync", Builtin::NamedBarrier}, {"arrive", Builtin::NamedArrive}});
  in.require(in.size() == 2 || (in.size() == 1 && which == Builtin::NamedBarrier));
  std::vector<Expr> name = barrier_name(in, 0, in.size() == 2);
  const bool is_plain = is_aligned && in.size() == 1 && constant_value(name[0]) == 0;
  in.machine.emit(evaluate(is_plain ? builtin(Builtin::Barrier, nothing, {})
                                    : builtin(which, nothing, std::move(name))));
}

void shuffle(Instruction &in, const Row & /*row*/) {
  const std::string mode = in.take_any("up down bfly idx");
  in.require(!mode.empty());
  const Expr own = cast(builtin(Builtin::Lane, uint_type(), {}), int_type());
  const Expr source = in.machine.save(
      "source", builtin(Builtin::PtxShuffleSource, int_type(),
                        {character(mode[0]), own, in.read(2, int_type()), in.read(3, int_type())}));
  const Expr is_valid = binary(Op::GreaterEqual, source, integer(0));
  Expr value = builtin(Builtin::Shuffle, uint_type(),
                       {members(in, 4), in.read(1, uint_type()), conditional(is_valid, source, own),
                        integer(kWarpSize)});
  const Operand &target = in.operand(0);
  if (target.kind != OperandKind::Pair) {
    in.write(std::move(value));
    return;
  }
  in.machine.write(target.parts[0], std::move(value));
  in.machine.write(target.parts[1], is_valid);
}

void vote(Instruction &in, const Row & /*row*/) {
  const Builtin mode = chosen(in, {{"ballot", Builtin::Ballot},
                                   {"all", Builtin::WarpAll},
                                   {"any", Builtin::WarpAny},
                                   {"uni", Builtin::WarpAgree}});
  in.write(builtin(mode, mode == Builtin::Ballot ? uint_type() : int_type(),
                   {members(in, 2), predicate(in, 1)}));
}

void match(Instruction &in, const Row & /*row*/) {
  const Builtin mode = chosen(in, {{"any", Builtin::MatchAny}, {"all", Builtin::MatchAll}});
  in.require(size_of(in.type()) >= 4);
  in.write(builtin(mode, uint_type(), {members(in, 2), in.read(1)}));
}

void reduce(Instruction &in, const Row & /*row*/) {
  const Builtin operation = chosen(in, {{"add", Builtin::ReduceAdd},
                                        {"min", Builtin::ReduceMin},
                                        {"max", Builtin::ReduceMax},
                                        {"and", Builtin::ReduceAnd},
                                        {"or", Builtin::ReduceOr},
                                        {"xor", Builtin::ReduceXor}});
  in.require(is_integer(in.type()) && size_of(in.type()) == 4);
  in.write(builtin(operation, in.type(), {members(in, 2), in.read(1)}));
}

void active_mask(Instruction &in, const Row & /*row*/) {
  in.write(builtin(Builtin::ActiveMask, uint_type(), {}));
}

/// Any lane of the mask will do, so the first is taken, and none need wait for another.
void elect(Instruction &in, const Row & /*row*/) {
  const Operand &target = in.operand(0);
  in.require(in.take("sync") && target.kind == OperandKind::Pair);
  const Expr mask = in.read(1, uint_type());
  const Expr below = binary(Op::BitAnd, unary(Op::BitNot, mask),
                            binary(Op::Subtract, mask, integer(1, uint_type())));
  const Expr leader = in.machine.save("leader", builtin(Builtin::CountOnes, uint_type(), {below}));
  in.machine.write(target.parts[0], leader);
  in.machine.write(target.parts[1],
                   binary(Op::Equal, leader, builtin(Builtin::Lane, uint_type(), {})));
}

constexpr Row kWarpRows[] = {
    {"bar", barrier}, {"barrier", barrier}, {"shfl", shuffle},           {"vote", vote},
    {"match", match}, {"redux", reduce},    {"activemask", active_mask}, {"elect", elect},
};

}  // namespace

std::span<const Row> warp_instructions() { return kWarpRows; }

}  // namespace cutocl::passes::ptx
