// PTX's barriers, shuffles and votes, as the built-ins of cutocl/warp.h.
#include "ir/walk.h"
#include "passes/common/ptx/instructions.h"

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

TypeRef int_type() { return scalar_type(TypeKind::Int); }

/// The mask at `position`, which the instructions without .sync lack.
Expr members(Instruction &in, size_t position) {
  return in.take("sync") ? in.read(position, uint_type())
                         : builtin("cutocl_present_lanes", uint_type(), {}, Effect::Thread);
}

Expr warp_call(std::string name, const TypeRef &result, std::vector<Expr> operands) {
  return builtin("cutocl_" + std::move(name), result, std::move(operands), Effect::Warp);
}

Expr predicate(Instruction &in, size_t position) {
  return implicit_cast(in.read(position, scalar_type(TypeKind::Bool)), int_type());
}

/// Only a barrier of the whole block has a counterpart.
void barrier(Instruction &in, const Row & /*row*/) {
  const TypeRef nothing = scalar_type(TypeKind::Void);
  in.take("cta");
  in.take("aligned");
  if (in.take("warp")) {
    in.machine.emit(evaluate(warp_call("syncwarp", nothing, {members(in, 0)})));
  } else if (in.take("red")) {
    const std::string operation = in.take_any("popc and or");
    in.require(!operation.empty() && in.size() == 3);
    in.write(builtin("cutocl_syncthreads_" + (operation == "popc" ? "count" : operation),
                     int_type(), {predicate(in, 2)}, Effect::Barrier));
  } else {
    in.require(in.take("sync") && constant_value(in.read(0, uint_type())).has_value());
    in.machine.emit(evaluate(builtin("barrier", nothing, {}, Effect::Barrier)));
  }
}

void shuffle(Instruction &in, const Row & /*row*/) {
  const std::string mode = in.take_any("up down bfly idx");
  in.require(!mode.empty());
  const Expr source = in.machine.save(
      "source", builtin("cutocl_ptx_shfl_source", int_type(),
                        {character(mode[0]), in.read(2, int_type()), in.read(3, int_type())},
                        Effect::Thread));
  const Expr is_valid = binary(Op::GreaterEqual, source, integer(0));
  const Expr own = cast(builtin("cutocl_lane", uint_type(), {}, Effect::Thread), int_type());
  Expr value = warp_call("shfl_uint", uint_type(),
                         {members(in, 4), in.read(1, uint_type()),
                          conditional(is_valid, source, own), integer(kWarpSize)});
  const Operand &target = in.operand(0);
  if (target.kind != OperandKind::Pair) {
    in.write(std::move(value));
    return;
  }
  in.machine.write(target.parts[0], std::move(value));
  in.machine.write(target.parts[1], is_valid);
}

void vote(Instruction &in, const Row & /*row*/) {
  const std::string mode = in.take_any("ballot all any uni");
  in.require(!mode.empty());
  in.write(warp_call(mode, mode == "ballot" ? uint_type() : int_type(),
                     {members(in, 2), predicate(in, 1)}));
}

void match(Instruction &in, const Row & /*row*/) {
  const std::string mode = in.take_any("any all");
  in.require(!mode.empty() && size_of(in.type()) >= 4);
  in.write(warp_call("match_" + mode + "_" + builtin_type_name(in.type()), uint_type(),
                     {members(in, 2), in.read(1)}));
}

void reduce(Instruction &in, const Row & /*row*/) {
  const std::string arithmetic = in.take_any("add min max");
  const std::string name = arithmetic.empty() ? in.take_any("and or xor")
                                              : arithmetic + "_" + builtin_type_name(in.type());
  in.require(!name.empty() && is_integer(in.type()) && size_of(in.type()) == 4);
  in.write(warp_call("reduce_" + name, in.type(), {members(in, 2), in.read(1)}));
}

void active_mask(Instruction &in, const Row & /*row*/) {
  in.write(warp_call("activemask", uint_type(), {}));
}

constexpr Row kWarpRows[] = {
    {"bar", barrier}, {"barrier", barrier}, {"shfl", shuffle},           {"vote", vote},
    {"match", match}, {"redux", reduce},    {"activemask", active_mask},
};

}  // namespace

std::span<const Row> warp_instructions() { return kWarpRows; }

}  // namespace cutocl::passes::ptx
