// PTX's asynchronous copies, and the mbarriers that await them. Each copy is made at once, which is
// one of the orders that it may take.
#include "ir/walk.h"
#include "passes/common/ptx/instructions.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

Expr word(std::int64_t value) { return integer(value, uint_type()); }

void update(Instruction &in, std::string_view routine, Expr barrier, Expr amount) {
  in.machine.emit(
      evaluate(in.machine.call_routine(routine, list(std::move(barrier), std::move(amount)))));
}

void report_bytes(Instruction &in, Expr barrier, Expr bytes) {
  update(in, "mbarrier_expect", std::move(barrier),
         unary(Op::Negate, reinterpret(std::move(bytes), scalar_type(TypeKind::Int))));
}

void arrive(Instruction &in, bool drops) {
  in.take("noComplete");
  const Expr barrier = in.machine.save("barrier", address(in, 1, uint_type()));
  Expr count = in.size() > 2 ? in.read(2, uint_type()) : word(1);
  if (in.take("expect_tx"))
    update(in, "mbarrier_expect", barrier, std::exchange(count, word(1)));
  if (drops)
    update(in, "mbarrier_drop", barrier, count);
  in.write(in.machine.call_routine("mbarrier_arrive", {barrier, count}));
}

/// try_wait may give up at any time, so it is a test too.
void test_phase(Instruction &in) {
  Expr token = in.read(2, uint_type());
  if (in.take("parity"))
    token = binary(Op::ShiftLeft, std::move(token), word(31));
  if (in.size() == 4)
    in.operand(3);
  in.write(in.machine.call_routine("mbarrier_test",
                                   list(address(in, 1, uint_type()), std::move(token))));
}

void mbarrier(Instruction &in, const Row & /*row*/) {
  in.take_any("relaxed acquire release");
  in.take_any("cta cluster");
  const auto barrier = [&] { return address(in, 0, uint_type()); };
  if (const std::string kind = in.take_any("arrive arrive_drop"); !kind.empty())
    arrive(in, kind == "arrive_drop");
  else if (!in.take_any("test_wait try_wait").empty())
    test_phase(in);
  else if (in.take("init"))
    update(in, "mbarrier_init", barrier(), in.read(1, uint_type()));
  else if (in.take("expect_tx"))
    update(in, "mbarrier_expect", barrier(), in.read(1, uint_type()));
  else if (in.take("complete_tx"))
    report_bytes(in, barrier(), in.read(1, uint_type()));
  else if (in.take("pending_count"))
    in.write(in.machine.call_routine("mbarrier_pending", {in.read(1, uint_type())}));
  else if (in.take("inval"))
    barrier();
}

void copy_to_shared(Instruction &in) {
  const size_t operands = in.size() - llvm::count(in.line.modifiers, "L2::cache_hint");
  skip_cache_hints(in);
  const std::int64_t size = constant_value(in.read(2, uint_type())).value_or(0);
  in.require(!in.take_any("ca cg").empty() && (size == 4 || size == 8 || size == 16));
  const TypeRef unit = size == 4 ? uint_type() : vector_of(uint_type(), size / 4);
  const Expr to = in.machine.save("to", address(in, 0, unit));
  const Expr from = in.machine.save("from", address(in, 1, with_qualifiers(unit, true, false)));
  Stmt whole = evaluate(assign(deref(to), deref(from)));
  if (operands == 3)
    return in.machine.emit(std::move(whole));

  // The fourth operand says how much there is to read, or that there is nothing. The rest is zero.
  const Operand &limit = in.operand(3);
  const Expr all = integer(size, uint_type());
  const bool is_flag = limit.kind == OperandKind::Name && is_bool(in.machine.place(limit).type);
  const Expr present = in.machine.save(
      "present", is_flag ? conditional(in.read(3, scalar_type(TypeKind::Bool)), zero(all.type), all)
                         : in.read(3, uint_type()));
  in.machine.emit(branch(binary(Op::GreaterEqual, present, all), list(std::move(whole)),
                         list(evaluate(assign(deref(to), zero(unit))))));
  const TypeRef byte = scalar_type(TypeKind::UChar);
  in.machine.repeat("byte", binary(Op::Remainder, present, all), [&](const Expr &at) {
    const Expr source = cast(from, pointer_to(with_qualifiers(byte, true, false)));
    in.machine.emit(evaluate(assign(index(cast(to, pointer_to(byte)), at), index(source, at))));
  });
}

void copy_in_bulk(Instruction &in) {
  skip_cache_hints(in);
  if (in.take("prefetch")) {
    in.require(in.take("L2") && in.take("global"));
    in.operand(1);
    return;
  }
  // The destination's space comes first.
  const bool goes_out = in.take("bulk_group");
  in.require(goes_out || in.take("mbarrier::complete_tx::bytes"));
  const std::string to_space = goes_out ? in.take_any("global") : take_space(in);
  const TypeRef unit = vector_of(uint_type(), 4);
  const Expr to = in.machine.save("to", address_in(to_space, in, 0, unit));
  const Expr from = in.machine.save("from", address(in, 1, with_qualifiers(unit, true, false)));
  const Expr bytes = in.machine.save("bytes", in.read(2, uint_type()));
  in.machine.repeat("unit", binary(Op::Divide, bytes, word(16)), [&](const Expr &at) {
    in.machine.emit(evaluate(assign(index(to, at), index(from, at))));
  });
  if (!goes_out)
    report_bytes(in, address_in(to_space, in, 3, uint_type()), bytes);
}

/// Without .noinc, the arrival that the thread's copies make is one that it adds.
void arrive_after_copies(Instruction &in) {
  in.require(in.take("arrive"));
  Expr barrier = address(in, 0, uint_type());
  if (in.take("noinc"))
    update(in, "mbarrier_arrive", std::move(barrier), word(1));
}

void copy_asynchronously(Instruction &in, const Row & /*row*/) {
  in.require(in.take("async") && !in.take("tensor"));
  const bool is_bulk = in.take("bulk");
  if (in.take("wait_group")) {
    in.take("read");
    in.operand(0);
  } else if (in.take("mbarrier")) {
    arrive_after_copies(in);
  } else if (in.take_any("commit_group wait_all").empty()) {
    is_bulk ? copy_in_bulk(in) : copy_to_shared(in);
  }
}

/// Each kernel of a stream has ended before the next begins.
void depend_on_grid(Instruction &in, const Row & /*row*/) {
  in.require(!in.take_any("launch_dependents wait").empty());
}

constexpr Row kAsynchronousRows[] = {
    {"cp", copy_asynchronously}, {"mbarrier", mbarrier}, {"griddepcontrol", depend_on_grid}};

}  // namespace

std::span<const Row> asynchronous_instructions() { return kAsynchronousRows; }

}  // namespace cutocl::passes::ptx
