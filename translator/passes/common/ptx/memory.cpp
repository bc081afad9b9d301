// PTX's loads, stores, atomics and fences.
#include "passes/common/ptx/halves.h"
#include "passes/common/ptx/instructions.h"

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

constexpr std::string_view kScopes = "cta cluster gpu sys";

void emit_fence(Instruction &in, const std::string &scope) {
  const Builtin fence = scope == "cta"   ? Builtin::BlockFence
                        : scope == "sys" ? Builtin::SystemFence
                                         : Builtin::DeviceFence;
  in.machine.emit(evaluate(builtin(fence, scalar_type(TypeKind::Void), {})));
}

/// What a load and a store share.
struct Access {
  Expr place;
  std::string order;
  std::string scope;
};

Access access(Instruction &in, size_t position, bool is_load) {
  const std::string order = in.take_any("weak relaxed volatile acquire release");
  const std::string cache = in.take_any("ca cg cs lu cv wb wt");
  const std::string lanes = in.take_any("v2 v4");
  in.take_any("nc mmio");
  skip_cache_hints(in);
  in.require(!is_bool(in.type()));
  // These bypass the first cache, and code relies on them to see other blocks' stores.
  const bool is_volatile =
      (!order.empty() && order != "weak") || cache == "cg" || cache == "cv" || cache == "wt";
  const TypeRef type = lanes.empty() ? in.type() : vector_of(in.type(), lanes == "v2" ? 2 : 4);
  return {deref(address(in, position, with_qualifiers(type, is_load, is_volatile))), order,
          in.take_any(kScopes)};
}

void load(Instruction &in, const Row & /*row*/) {
  Access from = access(in, 1, true);
  if (is_vector(from.place.type)) {
    const Expr loaded = in.machine.save("loaded", std::move(from.place));
    unsigned lane = 0;
    for (const Operand &target : in.registers(0, loaded.type->count))
      in.machine.write(target, component(loaded, lane++));
  } else {
    in.write(std::move(from.place));
  }
  if (from.order == "acquire")
    emit_fence(in, from.scope);
}

Expr stored_value(Instruction &in, const TypeRef &type) {
  if (!is_vector(type))
    return in.read(1);
  std::vector<Expr> lanes;
  for (const Operand &source : in.registers(1, type->count))
    lanes.push_back(in.machine.read(source, in.type()));
  return aggregate(type, std::move(lanes));
}

void store(Instruction &in, const Row & /*row*/) {
  Access to = access(in, 0, false);
  Expr value = stored_value(in, to.place.type);
  if (to.order == "release")
    emit_fence(in, to.scope);
  in.machine.emit(evaluate(assign(std::move(to.place), std::move(value))));
}

Builtin atomic_function(Instruction &in, const std::string &operation) {
  // For 32 bits and for 64.
  static const std::map<std::string, std::pair<Builtin, Builtin>> kAtomics = {
      {"add", {Builtin::AtomicAdd, Builtin::AtomicAdd64}},
      {"min", {Builtin::AtomicMin, Builtin::AtomicMin64}},
      {"max", {Builtin::AtomicMax, Builtin::AtomicMax64}},
      {"and", {Builtin::AtomicAnd, Builtin::AtomicAnd64}},
      {"or", {Builtin::AtomicOr, Builtin::AtomicOr64}},
      {"xor", {Builtin::AtomicXor, Builtin::AtomicXor64}},
      {"exch", {Builtin::AtomicExchange, Builtin::AtomicExchange64}},
      {"cas", {Builtin::AtomicCompare, Builtin::AtomicCompare64}},
      {"inc", {Builtin::AtomicIncrement, Builtin::None}},
      {"dec", {Builtin::AtomicDecrement, Builtin::None}},
  };
  const TypeRef &type = in.type();
  in.require(!operation.empty() && size_of(type) >= 4 && (!is_real(type) || operation == "add"));
  if (is_real(type))
    return Builtin::AtomicAddReal;
  const auto [narrow, wide] = kAtomics.at(operation);
  const Builtin chosen = size_of(type) == 8 ? wide : narrow;
  in.require(chosen != Builtin::None);
  return chosen;
}

Builtin atomic_function(Instruction &in, const std::string &operation, const Halves &halves) {
  in.require(operation == "add" && in.take("noftz"));
  if (halves.is_bfloat)
    return halves.is_pair ? Builtin::AtomicAddBfloat2 : Builtin::AtomicAddBfloat;
  return halves.is_pair ? Builtin::AtomicAddHalf2 : Builtin::AtomicAddHalf;
}

/// `atom` yields the old value, and `red` nothing.
void atomic(Instruction &in, const Row &row) {
  const size_t first = row.opcode == "atom" ? 1 : 0;
  const std::string order = in.take_any("relaxed acquire release acq_rel");
  const std::string scope = in.take_any(kScopes);
  const std::string operation = in.take_any("add min max and or xor exch cas inc dec");
  skip_cache_hints(in);
  const std::optional<Halves> halves = take_halves(in);
  const TypeRef type = halves ? halves->storage() : in.type();
  std::vector<Expr> operands = list(address(in, first, type), in.read(first + 1, type));
  if (operation == "cas")
    operands.push_back(in.read(first + 2));
  Expr call =
      builtin(halves ? atomic_function(in, operation, *halves) : atomic_function(in, operation),
              type, std::move(operands));
  if (order == "release" || order == "acq_rel")
    emit_fence(in, scope);
  if (first == 0)
    in.machine.emit(evaluate(std::move(call)));
  else
    in.write(std::move(call));
  if (order == "acquire" || order == "acq_rel")
    emit_fence(in, scope);
}

/// Nothing looks at a cache policy.
void create_policy(Instruction &in, const Row & /*row*/) {
  in.take_any("fractional range");
  in.take("L2::evict_unchanged");
  skip_cache_hints(in);
  in.operand(in.size() - 1);
  in.write(zero(in.type()));
}

void fence(Instruction &in, const Row & /*row*/) {
  in.take_any("sc acq_rel acquire release");
  in.take("gl");
  // The asynchronous proxy is the thread itself.
  if (in.take("proxy")) {
    in.require(!in.take_any("async async::generic alias").empty());
    take_space(in);
  }
  in.take_any("mbarrier_init sync_restrict::shared::cta sync_restrict::shared::cluster");
  emit_fence(in, in.take_any(kScopes));
}

/// A hint, which may be ignored.
void prefetch(Instruction &in, const Row & /*row*/) {
  in.take_any("global local");
  in.take_any("L1 L2");
  skip_cache_hints(in);
  in.operand(in.size() - 1);
}

void sleep(Instruction &in, const Row & /*row*/) {
  in.machine.emit(evaluate(builtin(Builtin::Sleep, scalar_type(TypeKind::Void), {in.read(0)})));
}

constexpr Row kMemoryRows[] = {
    {"ld", load},
    {"ldu", load},
    {"st", store},
    {"atom", atomic},
    {"red", atomic},
    {"membar", fence},
    {"fence", fence},
    {"prefetch", prefetch},
    {"prefetchu", prefetch},
    {"nanosleep", sleep},
    {"discard", prefetch},
    {"applypriority", prefetch},
    {"createpolicy", create_policy},
};

}  // namespace

std::span<const Row> memory_instructions() { return kMemoryRows; }

void skip_cache_hints(Instruction &in) {
  while (!in.take_any("L1::no_allocate L1::evict_first L1::evict_last L1::evict_normal "
                      "L1::evict_unchanged L2::evict_first L2::evict_last L2::evict_normal "
                      "L2::64B L2::128B L2::256B")
              .empty()) {
  }
  if (in.take("L2::cache_hint"))
    in.operand(in.size() - 1);
}

}  // namespace cutocl::passes::ptx
