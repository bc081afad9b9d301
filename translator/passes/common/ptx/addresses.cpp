// PTX's addresses: as operands, and as what cvta converts.
#include "passes/common/ptx/instructions.h"

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

TypeRef any_pointer() {
  return pointer_to(with_qualifiers(scalar_type(TypeKind::Void), true, true));
}

Expr shared_number(Expr generic) {
  return builtin(Builtin::SharedNumber, uint_type(),
                 list(reinterpret(std::move(generic), any_pointer())));
}

Expr base_of(Instruction &in, size_t position) {
  const Operand &operand = in.operand(position);
  in.require(operand.kind == OperandKind::Address);
  return in.machine.place(operand.parts[0]);
}

/// Adds the operand's offset, if it has one.
Expr advanced(Instruction &in, size_t position, Expr base) {
  const std::vector<Operand> &parts = in.operand(position).parts;
  if (parts.size() == 1)
    return base;
  const TypeRef type = is_pointer(base.type) ? scalar_type(TypeKind::Int) : base.type;
  return binary(Op::Add, std::move(base), in.machine.read(parts[1], type));
}

void convert_address(Instruction &in, const Row & /*row*/) {
  const bool leaves_generic = in.take("to");
  const std::string space = take_space(in);
  in.require(space == "global" || space == "shared");
  if (space == "global")
    in.write(in.machine.place(in.operand(1)));
  else if (leaves_generic)
    in.write(shared_number(in.machine.place(in.operand(1))));
  else
    in.write(shared_pointer(in.read(1, uint_type()), scalar_type(TypeKind::Char)));
}

void test_space(Instruction &in, const Row & /*row*/) {
  static const std::map<std::string, Space> kSpaces = {{"global", Space::Unknown},
                                                       {"shared", Space::Local},
                                                       {"local", Space::Private},
                                                       {"const", Space::Constant}};
  const auto space = kSpaces.find(take_space(in));
  in.require(space != kSpaces.end());
  const TypeRef number = scalar_type(TypeKind::ULong);
  in.write(binary(Op::Equal, builtin(Builtin::SpaceOf, number, {in.read(1, any_pointer())}),
                  integer(static_cast<std::int64_t>(space->second), number)));
}

constexpr Row kAddressRows[] = {{"cvta", convert_address}, {"isspacep", test_space}};

}  // namespace

std::span<const Row> address_instructions() { return kAddressRows; }

std::string take_space(Instruction &in) {
  // A cluster is one block.
  return in.take_any("shared shared::cta shared::cluster").empty()
             ? in.take_any("global local const")
             : "shared";
}

Expr shared_pointer(Expr number, const TypeRef &pointee) {
  return cast(builtin(Builtin::SharedPointer, pointer_to(scalar_type(TypeKind::Void)),
                      list(std::move(number))),
              pointer_to(pointee));
}

Expr shared_address(Instruction &in, size_t position) {
  const std::string space = take_space(in);
  in.require(space.empty() || space == "shared");
  Expr base = base_of(in, position);
  const bool is_generic = is_pointer(base.type) || space.empty();
  return advanced(in, position,
                  is_generic ? shared_number(std::move(base))
                             : reinterpret(std::move(base), uint_type()));
}

Expr address(Instruction &in, size_t position, const TypeRef &pointee) {
  return address_in(take_space(in), in, position, pointee);
}

Expr address_in(const std::string &space, Instruction &in, size_t position,
                const TypeRef &pointee) {
  Expr base = base_of(in, position);
  const bool is_number = !is_pointer(base.type);
  if (is_number && space == "shared")
    return shared_pointer(advanced(in, position, reinterpret(std::move(base), uint_type())),
                          pointee);
  in.require(!is_number || (size_of(base.type) == 8 && (space.empty() || space == "global")));
  const Space known = is_number && !space.empty() ? Space::Global : Space::Unknown;
  if (in.operand(position).parts.size() > 1) {
    const TypeRef byte = with_qualifiers(scalar_type(TypeKind::Char), pointee->is_const, false);
    base = advanced(in, position, cast(std::move(base), pointer_to(byte, known)));
  }
  return cast(std::move(base), pointer_to(pointee, known));
}

}  // namespace cutocl::passes::ptx
