#include "passes/derived/address_search.h"

#include "ir/build.h"
#include "ir/rewriting.h"

namespace cutocl::passes::derived {

using namespace ir;

namespace {

/// The words of a remembered range.
enum RangeWord : std::uint8_t { kStart, kSize, kShift, kRangeWords };

TypeRef range_number() { return scalar_type(TypeKind::UInt); }

Expr plus(Expr number, int amount) {
  Expr addend = integer(amount, number.type);
  return binary(Op::Add, std::move(number), std::move(addend));
}

/// The table has two words for each range, which count from 1.
Expr word_of(Variable &ranges, Expr range, int word) {
  return index(use(ranges),
               plus(binary(Op::Multiply, integer(2, range_number()), std::move(range)), word));
}

Expr range_count(Variable &ranges) { return cast(deref(use(ranges)), range_number()); }

/// Bisects for the last range that starts at or before the address.
Function &make_bisection(Module &module) {
  Variable &address = new_local(module, "address", table_word());
  Variable &ranges = new_table(module, "ranges");
  Variable &low = new_local(module, "low", range_number());
  Variable &high = new_local(module, "high", range_number());
  Variable &middle = new_local(module, "middle", range_number());
  Block step =
      list(declare(middle, binary(Op::Divide, plus(binary(Op::Add, use(low), use(high)), 1),
                                  integer(2, range_number()))),
           branch(binary(Op::LessEqual, word_of(ranges, use(middle), 0), use(address)),
                  list(evaluate(assign(use(low), use(middle)))),
                  list(evaluate(assign(
                      use(high), binary(Op::Subtract, use(middle), integer(1, range_number())))))));
  return module.add(Function{
      .name = "range_of",
      .result = range_number(),
      .parameters = {&address, &ranges},
      .body =
          list(declare(low, zero(range_number())), declare(high, range_count(ranges)),
               statement(StmtKind::While, binary(Op::Less, use(low), use(high)), std::move(step)),
               statement(StmtKind::Return, use(low)))});
}

Function &make_afresh(Module &module, Function &bisection) {
  Variable &address = new_local(module, "address", table_word());
  Variable &ranges = new_table(module, "ranges");
  const Expr shift = word_of(ranges, call(bisection, {use(address), use(ranges)}), 1);
  return module.add(
      Function{.name = "address_on_device",
               .result = table_word(),
               .parameters = {&address, &ranges},
               .body = list(statement(StmtKind::Return, binary(Op::Add, use(address), shift)))});
}

Function &make_nearby(Module &module, Function &bisection) {
  Variable &address = new_local(module, "address", table_word());
  Variable &ranges = new_table(module, "ranges");
  Variable &last = new_local(module, "last", pointer_to(table_word(), Space::Private));
  Variable &found = new_local(module, "found", range_number());
  const auto known = [&](RangeWord word) { return index(use(last), integer(word)); };
  const Expr end = conditional(binary(Op::Less, use(found), range_count(ranges)),
                               word_of(ranges, use(found), 2), zero(table_word()));
  Block search = list(declare(found, call(bisection, {use(address), use(ranges)})),
                      evaluate(assign(known(kStart), word_of(ranges, use(found), 0))),
                      evaluate(assign(known(kSize), binary(Op::Subtract, end, known(kStart)))),
                      evaluate(assign(known(kShift), word_of(ranges, use(found), 1))));
  const Expr is_outside =
      binary(Op::GreaterEqual, binary(Op::Subtract, use(address), known(kStart)), known(kSize));
  return module.add(Function{
      .name = "address_nearby",
      .result = table_word(),
      .parameters = {&address, &ranges, &last},
      .body = list(branch(is_outside, std::move(search)),
                   statement(StmtKind::Return, binary(Op::Add, use(address), known(kShift))))});
}

}  // namespace

AddressSearch::AddressSearch(Module &module) {
  Function &bisection = make_bisection(module);
  afresh = &make_afresh(module, bisection);
  nearby = &make_nearby(module, bisection);
}

TypeRef table_word() { return scalar_type(TypeKind::ULong); }

Variable &new_table(Module &module, std::string name) {
  return new_local(module, std::move(name),
                   pointer_to(with_qualifiers(table_word(), true, false), Space::Global));
}

Variable &new_range(Module &module) {
  return new_local(module, "range", array_of(table_word(), kRangeWords));
}

}  // namespace cutocl::passes::derived
