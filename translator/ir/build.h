// Makes well-typed IR nodes, folding the pairs that cancel, such as *&x.
#pragma once

#include "ir/ir.h"

namespace cutocl::ir {

Expr integer(std::int64_t value, const TypeRef &type = scalar_type(TypeKind::Int));
Expr boolean(bool value);
/// An int that is spelled as this letter.
Expr character(char letter);
Expr real(double value, const TypeRef &type);
Expr null(const TypeRef &type);
/// The zero value of any type but void.
Expr zero(const TypeRef &type);
Expr string(std::string bytes);
Expr verbatim(std::string text, TypeRef type);
Expr use(Variable &variable);
Expr use(const Constant &constant);
Expr work_item(WorkItem which, unsigned dimension);
Expr unary(Op op, Expr operand);
/// The type is Bool for comparisons and logic, long for a difference of pointers, the right
/// operand's for a comma, and else the left operand's.
Expr binary(Op op, Expr left, Expr right);
Expr assign(Expr target, Expr value, Op op = Op::None);
Expr conditional(Expr condition, Expr if_true, Expr if_false);
/// Both return `value` itself if it has the type already.
Expr cast(Expr value, const TypeRef &type);
Expr implicit_cast(Expr value, const TypeRef &type);
Expr logical_not(Expr condition);
/// `space` is where the operand lives, for passes that run after address-space inference.
Expr decay(Expr array, Space space = Space::Unknown);
Expr address_of(Expr object, Space space = Space::Unknown);
Expr deref(Expr pointer);
Expr index(Expr base, Expr position);
Expr member(Expr object, unsigned field);
/// The element or field in which `offset` lies, which then counts from there.
Expr part_holding(Expr object, std::uint64_t &offset);
Expr component(Expr vector, unsigned lane);
Expr call(Function &function, std::vector<Expr> arguments);
Expr builtin(Builtin which, TypeRef result, std::vector<Expr> arguments);
/// A call of a built-in function that returns nothing.
Expr procedure(Builtin which, std::vector<Expr> operands = {});
Expr aggregate(const TypeRef &type, std::vector<Expr> parts);

/// A list that moves its items in; a braced list would copy each tree.
template <class First, class... Rest> std::vector<First> list(First first, Rest... rest) {
  std::vector<First> items;
  items.reserve(1 + sizeof...(rest));
  items.push_back(std::move(first));
  (items.push_back(std::move(rest)), ...);
  return items;
}

Stmt statement(StmtKind kind, std::optional<Expr> expr = {}, Block body = {});
Stmt evaluate(Expr expr);
Stmt declare(Variable &variable, std::optional<Expr> value = {});
Stmt branch(Expr condition, Block body, Block otherwise = {});
Stmt label(std::string name);
Stmt jump_to(std::string name);
void append(Block &block, Block more);

}  // namespace cutocl::ir
