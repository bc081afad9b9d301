// Lowers one function's body, by AST node and value category.
//
// A glvalue lowers to a *place*, a prvalue to a *value*, and an object that must know its address
// is *initialised* in its place. Each may emit statements ahead of the expression that it returns.
#pragma once

#include "lower/ast.h"
#include "lower/bit_fields.h"
#include "lower/module_lowering.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutocl::lower {

class FunctionLowering {
public:
  FunctionLowering(ModuleLowering &module, const clang::ASTContext &context)
      : module_(module), program_(module.program()), types_(module.types()), context_(context),
        unit_(program_.unit_of(context)), builder_(module.module(), module.pure_functions()) {}

  void lower_body(const clang::FunctionDecl &decl, ir::Function &function,
                  const std::optional<Subobject> &base);
  ir::Block call_overrider(const ir::Function &dispatcher, const clang::CXXMethodDecl &called,
                           const Overrider &overrider);
  ir::Block delete_complete(const ir::Function &dispatcher, const Overrider &destructor);
  /// A prvalue's value, or the one that a glvalue holds.
  ir::Expr value(const clang::Expr &expr);

private:
  using Expr = clang::Expr;
  using Action = llvm::function_ref<void()>;
  using Producer = llvm::function_ref<ir::Expr()>;

  /// An object whose destructor runs when its scope is left.
  struct Cleanup {
    ir::Expr object;
    clang::QualType type;
    std::optional<ir::Expr> is_live;  // for a temporary that is made on some paths only
    const clang::VarDecl *variable = nullptr;
    std::optional<Subobject> base;  // if it is no complete object
  };
  struct Scope {
    std::vector<Cleanup> cleanups;
    clang::SourceLocation end;
    bool is_expression = false;
  };
  /// An enclosing loop or switch.
  struct JumpTarget {
    size_t depth = 0;  // the scopes that are outside it
    bool is_loop = false;
    const Expr *step = nullptr;  // to run before `continue`, if no C expression can hold it
  };
  struct Callee {
    const clang::FunctionDecl *function = nullptr;
    const Expr *object = nullptr;  // a glvalue, or a pointer to it
    llvm::ArrayRef<const Expr *> arguments;
    ir::Function *dispatcher = nullptr;  // of a virtual call
  };
  enum class Use : std::uint8_t { Place, Value, Effect };

  // bodies.cpp
  void bind_parameters(const clang::FunctionDecl &decl, const ir::Function &function);
  void bind_captures(const clang::CXXRecordDecl &closure);
  void initialize_bases(const clang::CXXConstructorDecl &constructor);
  void initialize_members(const clang::CXXConstructorDecl &constructor);
  void schedule_member_destruction(const clang::CXXRecordDecl &record);

  // statements.cpp
  void statement(const clang::Stmt &stmt);
  void lower_statement(const clang::Stmt &stmt);
  ir::Block body(const clang::Stmt &stmt);
  void closing_comments(const clang::CompoundStmt &block);
  void with_header(const clang::Stmt &stmt, const clang::Stmt *init,
                   const clang::DeclStmt *variable, Action rest);
  void lower_if(const clang::IfStmt &stmt);
  void lower_switch(const clang::SwitchStmt &stmt);
  ir::Expr number_wide_cases(const clang::SwitchStmt &stmt, ir::Expr selector);
  void lower_case(const clang::SwitchCase &stmt);
  void lower_return(const clang::ReturnStmt &stmt);
  void lower_goto(const clang::GotoStmt &stmt);
  void lower_asm(const clang::GCCAsmStmt &stmt);
  ir::Expr statement_expression(const clang::StmtExpr &expr);

  // loops.cpp
  struct Loop;
  void lower_loop(const clang::Stmt &stmt, std::optional<unsigned> unroll);
  void lower_for(const clang::Stmt &stmt, const Loop &loop);
  bool lower_over_array(const clang::CXXForRangeStmt &stmt, std::optional<unsigned> unroll);
  void lower_do(const clang::DoStmt &stmt, std::optional<unsigned> unroll);
  ir::Stmt iterations(const clang::Stmt &stmt, const Loop &loop);
  void lower_jump(bool is_continue);
  std::optional<unsigned> unroll_count(const clang::AttributedStmt &stmt);

  // locals.cpp
  void declare(const clang::VarDecl &decl);
  void declare_object(const clang::VarDecl &decl, std::string name);

  // lifetimes.cpp
  ir::Block scoped(clang::SourceLocation end, Action contents);
  void full_expression(Action action);
  ir::Expr full_value(Producer produce);
  Fragment arm(Producer produce);
  ir::Expr materialize(const Expr &init, std::string name, bool is_extended = false);
  void destroy_later(Cleanup cleanup, bool is_extended);
  [[nodiscard]] bool has_cleanups(size_t depth) const;
  void unwind(size_t depth, const clang::VarDecl *spared = nullptr);
  void run(const Cleanup &cleanup);
  void destroy(const ir::Expr &object, clang::QualType type,
               const std::optional<Subobject> &base = {});

  // initializers.cpp
  void initialize(const ir::Expr &object, const Expr &init);
  void initialize_field(const ir::Expr &object, const clang::FieldDecl &field, const Expr &init);
  void initialize_from_list(const ir::Expr &object, const Expr &expr, const InitList &list);
  void construct(const ir::Expr &object, const clang::CXXConstructExpr &expr);
  void construct_inherited(const ir::Expr &object, const clang::CXXInheritedCtorInitExpr &expr);
  void store_object(ir::Expr place, ir::Expr source, clang::QualType type);
  void zero_base(const ir::Expr &object, clang::QualType type);
  ir::Expr construction_value(const clang::CXXConstructExpr &expr);
  ir::Expr list_value(const Expr &expr, const InitList &list);

  // allocation.cpp
  ir::Expr new_expression(const clang::CXXNewExpr &expr);
  ir::Expr allocate(const clang::CXXNewExpr &expr, ir::Expr bytes);
  void initialize_elements(const ir::Expr &array, const ir::Expr &count,
                           const clang::CXXNewExpr &expr);
  ir::Expr delete_expression(const clang::CXXDeleteExpr &expr);
  void delete_object(const clang::CXXDeleteExpr &expr, const ir::Expr &pointer);
  void delete_array(const clang::CXXDeleteExpr &expr, const ir::Expr &array);
  void deallocate(const clang::FunctionDecl &deallocator, ir::Expr pointer, clang::QualType type,
                  const std::optional<ir::Expr> &bytes = {});
  bool is_default_operator(const clang::FunctionDecl &function);
  ir::Function &default_operator(clang::OverloadedOperatorKind kind, bool is_aligned);
  ir::Expr call_default_operator(clang::OverloadedOperatorKind kind, ir::Expr first,
                                 std::optional<ir::Expr> alignment);
  /// For a call such as `::operator new(size)`; nothing if the function is no such default.
  std::optional<ir::Expr> call_named_operator(const clang::CallExpr &expr,
                                              const clang::FunctionDecl &function);

  // places.cpp
  ir::Expr place(const Expr &expr);
  ir::Expr lower_place(const Expr &expr);
  ir::Expr named_place(const clang::ValueDecl &decl);
  ir::Expr object_of(const Expr &object_or_pointer);
  ir::Expr complex_part(const clang::UnaryOperator &expr);
  ir::Expr element_place(const clang::ArraySubscriptExpr &expr);
  ir::Expr operator_place(const clang::BinaryOperator &expr);
  ir::Expr field_storage(ir::Expr object, const clang::FieldDecl &field);
  ir::Expr field_place(ir::Expr object, const clang::FieldDecl &field);
  ir::Expr base_place(ir::Expr object, const clang::CXXRecordDecl &derived, clang::QualType base);
  BitField bit_field(ir::Expr object, const clang::FieldDecl &field);
  std::optional<BitField> as_bit_field(const Expr &expr);

  // values.cpp
  ir::Expr lower_value(const Expr &expr);
  ir::Expr load(const Expr &expr);
  std::optional<ir::Expr> load_named(const clang::ValueDecl &decl);
  std::optional<ir::Expr> load_member(const clang::MemberExpr &expr);
  [[nodiscard]] bool is_plain_value(const Expr &glvalue) const;
  /// What a parameter or member of `type` is initialised with: for a reference, an address.
  ir::Expr operand(const Expr &expr, const ir::TypeRef &type, const std::string &name);
  void discard(const Expr &expr);
  /// While the result lives, __builtin_LINE() and its kin name the place where `expr` is used, if
  /// it is a default argument or member initialiser.
  [[nodiscard]] llvm::SaveAndRestore<const Expr *> note_default(const Expr &expr);
  std::optional<ir::Expr> folded(const Expr &expr);
  std::optional<bool> decided(const Expr &condition);
  ir::TypeRef type_of(const Expr &expr);
  ir::Expr located(const Expr &expr, Producer produce);
  [[noreturn]] void refuse(const clang::Stmt &construct);

  // spelling.cpp
  /// `lowered`, or an equal value that reads more as `expr` does.
  ir::Expr as_written(ir::Expr lowered, const Expr &expr);
  void mark_macros(ir::Expr &lowered, const Expr &expr);

  // casts.cpp
  ir::Expr cast_value(const clang::CastExpr &expr);
  ir::Expr cast_place(const clang::CastExpr &expr);
  ir::Expr cast_class(ir::Expr object, const clang::CastExpr &expr);
  ir::Expr cast_class_pointer(const clang::CastExpr &expr);
  ir::Expr reinterpret(ir::Expr value, const ir::TypeRef &type);

  // member_pointers.cpp
  ir::Expr member_pointer(const clang::UnaryOperator &expr);
  ir::Expr cast_member_pointer(const clang::CastExpr &expr);
  ir::Expr compare_member_functions(const clang::BinaryOperator &expr);
  ir::Expr call_member_pointer(const clang::CallExpr &expr, const clang::BinaryOperator &through,
                               const ir::Expr *result);

  // evaluated.cpp
  /// What zero-initialisation gives, which is not all zero bytes if it holds a pointer to a member.
  ir::Expr zero(clang::QualType type);
  /// A value that Clang has computed, with the addresses in it.
  ir::Expr exactly(const clang::APValue &value, clang::QualType type);
  std::optional<ir::Expr> constant_initialization(const clang::VarDecl &decl);

  // operators.cpp
  [[noreturn]] void refuse_complex_arithmetic();
  ir::Expr unary(const clang::UnaryOperator &expr);
  ir::Expr binary(const clang::BinaryOperator &expr);
  ir::Expr logical(const clang::BinaryOperator &expr);
  ir::Expr three_way(const clang::BinaryOperator &expr);
  std::vector<ir::Expr> values(llvm::ArrayRef<const Expr *> operands, Order order);
  ir::Expr condition_of(const clang::AbstractConditionalOperator &expr);
  ir::Expr choose(const clang::AbstractConditionalOperator &expr, const ir::TypeRef &type,
                  llvm::function_ref<ir::Expr(const Expr &)> produce);
  void branch(const clang::AbstractConditionalOperator &expr,
              llvm::function_ref<void(const Expr &)> act);
  static ir::Op operation(clang::BinaryOperatorKind kind);

  // assignments.cpp
  ir::Expr assign(const Assignment &assignment, Use use);
  ir::Expr assign_bits(const Assignment &assignment, ir::Expr source, const BitField &field);
  ir::Expr update(const Assignment &assignment, ir::Expr target, ir::Expr source, Use use);
  ir::Expr combined(const Assignment &assignment, ir::Expr current, ir::Expr source);

  // calls.cpp
  /// A reference comes back as an address. `result` is where an object that is no C value goes.
  ir::Expr call(const clang::CallExpr &expr, const ir::Expr *result = nullptr);
  ir::Expr launch(const clang::CUDAKernelCallExpr &expr);
  Callee resolve(const clang::CallExpr &expr);
  const clang::FunctionDecl *indirect_callee(const Expr &pointer);
  ir::Expr argument(const Expr &expr, const ir::Variable &parameter);
  ir::Expr invoke(ir::Function &function, std::vector<Fragment> leading,
                  llvm::ArrayRef<const Expr *> arguments, Order order);
  ir::Expr call_function(const clang::CallExpr &expr, const Callee &callee, const ir::Expr *result);
  ir::Expr call_trivial(const Callee &callee);
  std::optional<ir::Expr> call_unlowered(const clang::CallExpr &expr, Callee &callee);

  // dynamic_classes.cpp
  /// What the glvalue is or the pointer leads to, if its class is known.
  [[nodiscard]] std::optional<Subobject> known_object(const Expr &object_or_pointer) const;
  void devirtualize(Callee &callee);
  ir::Expr virtual_base_place(ir::Expr object, const clang::CXXRecordDecl &derived,
                              clang::QualType base, const std::optional<Subobject> &known);
  ir::Expr ancestor_place(ir::Expr object, const clang::CXXRecordDecl &derived,
                          const clang::CXXRecordDecl &base);
  ir::Expr covariant(ir::Expr result, clang::QualType given, clang::QualType expected);
  [[nodiscard]] const clang::CXXRecordDecl &own_class() const;
  ir::Function &constructor_for(const clang::CXXConstructorDecl &constructor,
                                clang::CXXConstructionKind kind);
  ir::Block set_class();
  void expose_class(ir::Function &function);

  // indirect_calls.cpp
  ir::Expr function_number(const Expr &designator);
  ir::Expr call_pointer(const clang::CallExpr &expr, const ir::Expr *result);

  // builtins.cpp
  std::optional<ir::Expr> call_marked(const Callee &callee);
  ir::Expr expand(const Callee &callee);
  std::optional<ir::Expr> call_intrinsic(const clang::CallExpr &expr, unsigned id);
  std::optional<ir::Expr> copy_object(const clang::CallExpr &expr);
  const clang::FunctionDecl *device_counterpart(const clang::FunctionDecl &function,
                                                const clang::CallExpr &expr);
  const clang::FunctionDecl *counterpart_named(llvm::StringRef name,
                                               const clang::FunctionDecl &function,
                                               const clang::CallExpr &expr);

  ModuleLowering &module_;
  Program &program_;
  Types &types_;
  const clang::ASTContext &context_;
  const frontend::Unit &unit_;
  Builder builder_;

  const clang::FunctionDecl *decl_ = nullptr;
  ir::Function *function_ = nullptr;
  bool folds_conditions_ = false;
  std::optional<ir::Expr> self_;    // *this
  std::optional<ir::Expr> result_;  // the returned object, if the caller provides it
  std::optional<Subobject>
      built_;  // *this in a constructor or destructor, if it has a class number
  std::optional<ir::Expr> array_index_;
  const Expr *default_use_ = nullptr;
  llvm::DenseMap<const void *, ir::Expr> places_;        // of variables and opaque values
  llvm::DenseMap<const clang::Stmt *, int> wide_cases_;  // the numbers that stand for their values
  llvm::DenseMap<const void *, ir::Expr> values_;        // of expanded parameters and opaque values
  std::vector<Scope> scopes_;
  std::vector<JumpTarget> jump_targets_;
  unsigned arm_depth_ = 0;
  ir::Block hoisted_;  // declares the temporaries that outlive a conditional arm
  unsigned expansion_depth_ = 0;
  unsigned operator_depth_ = 0;
  llvm::DenseSet<clang::SourceLocation> commented_starts_;
  llvm::DenseSet<clang::SourceLocation> commented_ends_;
};

}  // namespace cutocl::lower
