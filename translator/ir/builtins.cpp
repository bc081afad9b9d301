#include "ir/builtins.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <array>

namespace cutocl::ir {
namespace {

constexpr std::string_view kInt64Atomics = "cl_khr_int64_base_atomics";
constexpr std::string_view kMoreInt64Atomics = "cl_khr_int64_extended_atomics";
constexpr std::string_view kSpacePlaceholder = "{space}";

// The sets of traits that several rows share.
#define ATOMIC(what)                                                                               \
  .effect = Effect::Memory, .family = Family::Atomic, .operation = Operation::what
#define FENCE(within) .effect = Effect::Memory, .family = Family::Fence, .scope = FenceScope::within
#define SYNC(who, result)                                                                          \
  .effect = Effect::who, .family = Family::Sync, .meeting = {.outcome = Outcome::result}
#define EXCHANGING(how, position, result) {Abstention::how, position, Outcome::result, true}
#define VOTE(who, how, position, result)                                                           \
  .effect = Effect::who, .family = Family::Vote, .meeting = EXCHANGING(how, position, result)
#define SHUFFLE(result)                                                                            \
  .effect = Effect::Warp, .family = Family::Shuffle, .meeting = EXCHANGING(Zero, 1, result)
#define OVER_MASK(kind, what, result)                                                              \
  .effect = Effect::Warp, .family = Family::kind, .operation = Operation::what,                    \
  .meeting = EXCHANGING(LeaveMask, 0, result)

constexpr BuiltinTraits kNamedRows[] = {
    {},
#define BUILTIN(enumerator, ...) {.name = __VA_ARGS__},
#define PLAIN(...)
#include "ir/builtins.def"
#undef BUILTIN
#undef PLAIN
};

#undef ATOMIC
#undef FENCE
#undef SYNC
#undef EXCHANGING
#undef VOTE
#undef SHUFFLE
#undef OVER_MASK

constexpr std::string_view kPlainNames[] = {
#define BUILTIN(...)
#define PLAIN(...) __VA_ARGS__,
#include "ir/builtins.def"
#undef BUILTIN
#undef PLAIN
};

constexpr auto kBuiltinRows = [] {
  std::array<BuiltinTraits, std::size(kNamedRows) + std::size(kPlainNames)> rows;
  auto *next = std::ranges::copy(kNamedRows, rows.data()).out;
  for (const std::string_view name : kPlainNames)
    (next++)->name = name;
  return rows;
}();

std::string filled_name(const Expr &call, const std::string &space) {
  std::string name(traits_of(call).name);
  const auto fill = [&](std::string_view placeholder, const auto &word) {
    if (const size_t at = name.find(placeholder); at != std::string::npos)
      name.replace(at, placeholder.size(), word());
  };
  fill("{type}", [&] { return builtin_type_name(call.type); });
  fill("{type0}", [&] { return builtin_type_name(call.operands.at(0).type); });
  fill("{type1}", [&] { return builtin_type_name(call.operands.at(1).type); });
  fill(kSpacePlaceholder, [&] { return space; });
  return name;
}

/// Whether `name` is the pattern with a type or an address space for each placeholder.
bool fills(llvm::StringRef name, llvm::StringRef pattern) {
  const auto [fixed, rest] = pattern.split('{');
  if (rest.empty())
    return name == fixed;
  if (!name.consume_front(fixed))
    return false;
  const auto [placeholder, after] = rest.split('}');
  const llvm::StringRef word = name.take_until([](char c) { return c == '_'; });
  bool is_known = false;
  if (placeholder == "space")
    is_known = llvm::is_contained({"global", "local", "private", "constant"}, word);
  else
    for (auto kind = TypeKind::Bool; kind <= TypeKind::Double; kind = TypeKind(int(kind) + 1))
      is_known |= word.rtrim("24") == builtin_type_name(scalar_type(kind));
  return is_known && fills(name.drop_front(word.size()), after);
}

}  // namespace

std::span<const BuiltinTraits> builtin_table() { return kBuiltinRows; }

const BuiltinTraits &traits_of(Builtin builtin) {
  return kBuiltinRows[static_cast<size_t>(builtin)];
}

std::optional<Builtin> find_builtin(std::string_view name) {
  static const llvm::StringMap<Builtin> by_name = [] {
    llvm::StringMap<Builtin> all;
    for (size_t i = 1; i < kBuiltinRows.size(); ++i)
      all.try_emplace(kBuiltinRows[i].name, static_cast<Builtin>(i));
    return all;
  }();
  const auto found = by_name.find(name);
  return found != by_name.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Builtin> builtin_named(std::string_view name) {
  if (const std::optional<Builtin> exact = find_builtin(name))
    return exact;
  for (size_t i = 1; i < kBuiltinRows.size(); ++i)
    if (fills(name, kBuiltinRows[i].name))
      return static_cast<Builtin>(i);
  return std::nullopt;
}

bool is_plain(Builtin builtin) { return static_cast<size_t>(builtin) >= std::size(kNamedRows); }

bool is_support_function(Builtin builtin) {
  const BuiltinTraits &traits = traits_of(builtin);
  return llvm::StringRef(traits.name).starts_with_insensitive("cutocl_") &&
         traits.family != Family::Placeholder;
}

std::string builtin_name(const Expr &call) {
  if (call.builtin == Builtin::OtherFunction || call.builtin == Builtin::OtherProcedure)
    return call.text;
  const auto pointer = std::ranges::find_if(call.operands, is_pointer, &Expr::type);
  return filled_name(
      call, space_name(pointer != call.operands.end() ? pointer->type->space : Space::Global));
}

std::string generic_builtin_name(const Expr &call) {
  const bool names_space = traits_of(call).name.find(kSpacePlaceholder) != std::string_view::npos;
  return (names_space ? "" : "generic_") + filled_name(call, "generic");
}

}  // namespace cutocl::ir
