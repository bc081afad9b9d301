// PTX's cvt, between numbers of every width.
#include "passes/common/ptx/halves.h"
#include "passes/common/ptx/instructions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

bool is_fp8_pair(std::string_view name) { return name == "e4m3x2" || name == "e5m2x2"; }

bool is_number_type(const std::string &name) {
  return type_named(name) != nullptr || halves_named(name) || is_fp8_pair(name) || name == "tf32";
}

Expr to_whole_number(Instruction &in, Expr value) {
  static const std::map<std::string, Builtin> kFunctions = {{"rni", Builtin::Rint},
                                                            {"rzi", Builtin::Trunc},
                                                            {"rmi", Builtin::Floor},
                                                            {"rpi", Builtin::Ceil}};
  const std::string rounding = in.take_any("rni rzi rmi rpi");
  const TypeRef type = unqualified(value.type);
  return rounding.empty() ? value : builtin(kFunctions.at(rounding), type, list(std::move(value)));
}

Expr to_integer(Instruction &in, Expr value, const TypeRef &type) {
  const bool saturates = in.take("sat");
  if (!is_real(value.type))
    return saturates ? builtin(Builtin::Saturate, type, list(std::move(value)))
                     : cast(std::move(value), type);
  // Unlike a cast in C++, the instruction saturates to a narrow type too.
  Expr whole = to_whole_number(in, std::move(value));
  return size_of(type) < 4 ? builtin(Builtin::Saturate, type, list(std::move(whole)))
                           : cast(std::move(whole), type);
}

Expr to_real(Instruction &in, Expr value, const TypeRef &type) {
  static const std::map<std::string, Builtin> kDirected = {
      {"rz", Builtin::ConvertToZero}, {"rm", Builtin::ConvertDown}, {"rp", Builtin::ConvertUp}};
  const auto directed = kDirected.find(in.take_any("rn rz rm rp"));
  if (is_real(value.type))
    value = to_whole_number(in, std::move(value));
  return directed == kDirected.end() ? cast(std::move(value), type)
                                     : builtin(directed->second, type, list(std::move(value)));
}

/// A float that any narrower type rounds as it would round the value.
Expr on_the_way_down(Instruction &in, Expr value) {
  const TypeRef type = scalar_type(TypeKind::Float);
  if (value.type->kind == TypeKind::Float)
    return to_whole_number(in, std::move(value));
  if (size_of(value.type) < 4)
    return cast(std::move(value), type);
  return builtin(
      Builtin::PtxOdd, type,
      {builtin(Builtin::ConvertDown, type, {value}), builtin(Builtin::ConvertUp, type, {value})});
}

/// The numbers to convert, starting with the one for the result's low bits.
std::vector<Expr> sources(Instruction &in, const std::string &type, bool is_pair) {
  if (const TypeRef plain = type_named(type))
    return is_pair ? list(in.read(2, plain), in.read(1, plain)) : list(in.read(1, plain));
  in.take(type);
  if (const std::optional<Halves> halves = halves_named(type)) {
    in.require(halves->is_pair == is_pair);
    return halves->floats(halves->read(in, 1));
  }
  in.require(is_pair && is_fp8_pair(type));
  Expr widened = builtin(Builtin::Fp8x2ToHalf2, uint_type(),
                         {in.read(1, scalar_type(TypeKind::UShort)), boolean(type == "e5m2x2")});
  return Halves{.is_pair = true}.floats(in.machine.save("halves", std::move(widened)));
}

Expr to_halves(Instruction &in, const Halves &halves, std::vector<Expr> values) {
  for (Expr &value : values)
    value = on_the_way_down(in, std::move(value));
  const std::string rounding = in.take_any("rn rz rm rp");
  return halves.limited(in,
                        halves.rounded(std::move(values), rounding.empty() ? 'n' : rounding[1]));
}

/// To tf32, or a pair of 8-bit reals.
Expr to_tensor_type(Instruction &in, const std::string &type, std::vector<Expr> values) {
  in.require(values[0].type->kind == TypeKind::Float);
  if (in.take("relu"))
    for (Expr &value : values)
      value = conditional(binary(Op::LessEqual, value, zero(value.type)), zero(value.type), value);
  const bool stays_finite = in.take("satfinite");
  const std::string rounding = in.take_any("rn rna rz");
  in.require(!rounding.empty());
  if (type == "tf32")
    return builtin(Builtin::PtxTensorFloat, uint_type(),
                   {values[0], character(rounding.back()), boolean(stays_finite)});
  in.require(stays_finite && rounding == "rn");
  values.push_back(boolean(type == "e5m2x2"));
  return builtin(Builtin::Fp8x2FromFloats, scalar_type(TypeKind::UShort), std::move(values));
}

/// Saturates two integers, and shifts them into the low end of a third.
void pack_integers(Instruction &in) {
  in.require(in.take("sat") && in.line.modifiers.size() >= 4);
  const llvm::StringRef type = in.line.modifiers[2];
  unsigned bits = 0;
  in.require(!type.drop_front().getAsInteger(10, bits) &&
             llvm::is_contained({2U, 4U, 8U, 16U}, bits));
  in.take(type);
  const TypeRef source = scalar_type(TypeKind::Int);
  in.write(builtin(Builtin::PtxPack, uint_type(),
                   {in.read(1, source), in.read(2, source),
                    bits == 16 ? zero(uint_type()) : in.read(3, uint_type()), integer(bits),
                    boolean(type.starts_with("s"))}));
}

}  // namespace

void convert(Instruction &in, const Row & /*row*/) {
  if (in.take("pack"))
    return pack_integers(in);
  const auto types = llvm::to_vector(llvm::make_filter_range(in.line.modifiers, is_number_type));
  in.require(types.size() == 2);
  const std::string &to = types[0];
  const bool flushes = in.take("ftz");
  std::vector<Expr> values = sources(in, types[1], to.ends_with("x2"));
  for (Expr &value : values)
    value = flushed(std::move(value), flushes);
  in.take(to);
  if (const std::optional<Halves> halves = halves_named(to))
    halves->write(in, to_halves(in, *halves, std::move(values)));
  else if (const TypeRef type = type_named(to); type == nullptr)
    in.write(to_tensor_type(in, to, std::move(values)));
  else if (is_real(type))
    in.write(saturated(in, flushed(to_real(in, std::move(values[0]), type), flushes)));
  else
    in.write(to_integer(in, std::move(values[0]), type));
}

}  // namespace cutocl::passes::ptx
