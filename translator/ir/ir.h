// The IR: typed, structured and C-like, with the author's names, comments and locations.
//
// Expressions and statements are plain values, so copying one clones the tree. The Module owns
// everything that has an identity. Names are wishes: the namer makes them legal and unique.
#pragma once

#include "ir/type.h"
#include "module/interface.h"

#include <optional>

namespace cutocl::ir {

struct Constant;
struct Function;
struct Variable;
enum class Builtin : std::uint16_t;  // see builtins.h

enum class ExprKind : std::uint8_t {
  Integer,      // `integer`, sign-extended if the type is signed; `text` may hold its spelling
  Real,         // `real`, which may be infinite or NaN; `text` may hold its spelling
  String,       // the bytes in `text`: an lvalue of array type, in constant memory
  Null,         // a null pointer
  Verbatim,     // `text` is a constant that OpenCL defines, such as a fence flag
  Constant,     // `constant`
  Variable,     // `variable`: an lvalue
  WorkItem,     // the uint `work_item` in dimension `index`
  Unary,        // `op` a
  Binary,       // a `op` b, with the operands converted; pointer + integer has the pointer first
  Assign,       // a = b, or a `op`= b with C's conversions; not an lvalue
  Conditional,  // a ? b : c, where a is an integer or a pointer; not an lvalue
  Cast,         // a as `type`; `is_implicit` if C converts alike where it stands
  Decay,        // the array lvalue a as a pointer to its first element
  AddressOf,    // &a
  Deref,        // *a
  Index,        // a[b], where a is a pointer or an array
  Member,       // field `index` of the record a; p->f is Member(Deref(p))
  Component,    // lane `index` of the vector a; it has no address
  Call,         // `function`(operands)
  Builtin,      // `builtin`(operands): an OpenCL built-in or a function of runtime/device
  Aggregate,    // a record, array or vector from its leading parts, the rest zero; a union from
                // one operand for field `index`. An array stands only in an initialiser
};

enum class Op : std::uint8_t {
  None,
  Negate,
  Plus,
  BitNot,
  Not,
  PreIncrement,
  PreDecrement,
  PostIncrement,
  PostDecrement,
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  BitAnd,
  BitXor,
  BitOr,
  And,
  Or,
  Comma,
};

enum class WorkItem : std::uint8_t { ThreadIndex, BlockIndex, BlockSize, GridSize };

/// What a Builtin does besides computing its result from its operands.
enum class Effect : std::uint8_t {
  Pure,
  Thread,   // no side effect, but the result differs between threads
  Load,     // reads through its pointer operands
  Memory,   // may read and write through its pointer operands, or act on the outside
  Barrier,  // all threads of the block meet here
  Warp,     // threads of a warp meet here
};

/// Marks the node that a function-like macro of the author's expanded to, or one of its arguments
/// there. It is a hint for the printer, so a pass may keep or lose it.
struct MacroPart {
  std::string name;
  std::vector<std::string> parameters;
  unsigned expansion = 0;            // tells one use from the others
  std::optional<unsigned> argument;  // none for the whole
  const MacroPart *inner = nullptr;  // a further mark on the same node
};

struct Expr {
  ExprKind kind = ExprKind::Integer;
  Op op = Op::None;
  WorkItem work_item = WorkItem::ThreadIndex;
  Builtin builtin{};
  Effect effect = Effect::Pure;  // that of `builtin`, which nearly every walk asks for
  bool is_implicit = false;
  unsigned index = 0;
  TypeRef type;  // comparisons and logical operators yield Bool
  std::vector<Expr> operands;
  std::uint64_t integer = 0;
  double real = 0;
  std::string text;
  Variable *variable = nullptr;
  Function *function = nullptr;
  const Constant *constant = nullptr;
  const MacroPart *macro = nullptr;
  TypeRef measured;  // of an Integer that was written as sizeof
  Location location;
};

enum class StmtKind : std::uint8_t {
  Evaluate,  // `expr`;
  Declare,   // `variable`, initialised by `expr` if present
  Block,     // { `body` }
  If,        // if (`expr`) `body` else `otherwise`
  For,       // for (`init`; `expr`; `step`) `body`; each part of the head is optional
  While,     // while (`expr`) `body`
  DoWhile,   // do `body` while (`expr`)
  Switch,    // switch (`expr`) `body`
  Case,      // a label in a Switch's body: case `expr`, or default
  Break,
  Continue,
  Return,   // with `expr` if present
  Goto,     // to the label `text`
  Label,    // `text`
  Comment,  // nothing but its comments
  Variant,  // #if `text` `body` #else `otherwise` #endif; opens no scope
  Asm,      // the PTX in `text` over `asm_operands`, outputs first
};

struct Stmt;
using Block = std::vector<Stmt>;

struct AsmOperand {
  std::string constraint;  // such as "=r" or "l"
  Expr value;
};

struct Stmt {
  StmtKind kind = StmtKind::Comment;
  std::optional<Expr> expr;
  Variable *variable = nullptr;
  Block body;
  Block otherwise;
  Block init;  // one Evaluate, or Declares of one arithmetic type, or one Declare
  std::optional<Expr> step;
  std::optional<unsigned> unroll;  // a loop's #pragma unroll; 0 if it gives no count
  std::string text;
  std::vector<AsmOperand> asm_operands;
  Comments comments;
  Location location;
};

enum class Storage : std::uint8_t {
  Private,        // a parameter, or a local that a Declare introduces
  Shared,         // static __shared__, in any scope; has no Declare until it is hoisted
  DynamicShared,  // extern __shared__: an array of unknown bound; all of them share one address
  Device,         // __device__, __managed__, a static local or a texture reference
  Constant,       // __constant__
  Table,          // never changes, and has an `initializer`: a const global or static
  WarpScratch,    // an array in local memory of unknown bound: one element for each thread
};

inline constexpr std::string_view kWarpScratchName = "warp_scratch";

/// A pointer in a variable's initial bytes.
struct Relocation {
  std::uint64_t offset = 0;
  Variable *target = nullptr;
  std::int64_t addend = 0;
};

struct Variable {
  std::string name;
  TypeRef type;
  Storage storage = Storage::Private;
  std::uint64_t alignment = 0;   // if it asks for more than its type's
  bool takes_offset = false;     // a kernel's __global pointer that the runtime may advance
  Space space = Space::Unknown;  // once placed; before that, Constant if written __constant__
  // The next six serve Device, Constant and Table storage.
  std::string symbol;  // the mangled name, by which the host and other units know it
  bool is_external = false;
  bool is_managed = false;
  std::optional<Expr> initializer;          // of a Table: constants only
  std::vector<std::uint8_t> initial_bytes;  // the rest is zero
  std::vector<Relocation> relocations;
  Comments comments;
  Location location;
};

/// A named compile-time value: a constant macro, a const global or an enumerator.
struct Constant {
  std::string name;
  Expr value;
  bool is_enumerator = false;  // then `value` is an int literal
  const Alias *enumeration = nullptr;
  Comments comments;
  Location location;
};

/// How the host's parameters reach a kernel's own.
struct KernelInterface {
  std::vector<module::Parameter> parameters;
  std::vector<module::Argument> arguments;  // one for each of the Function's parameters
  std::vector<const Variable *> variables;  // what `Argument::variable` counts in
  bool follows_stored_pointers = false;
  bool crosses_buffers = false;  // it may move a pointer from one buffer into another
};

struct Function {
  std::string name;
  std::string source_name;  // as C++ spells it, such as "ns::reduce<float, 256>"
  std::string symbol;       // the mangled name
  TypeRef result;
  std::vector<Variable *> parameters;
  Block body;
  bool is_kernel = false;
  bool needs_scheduler = false;   // a kernel whose threads can wait for each other only on NVIDIA
  bool waits_for_blocks = false;  // so other blocks may have to be resident with its own
  bool has_stack = false;         // it was recursive, so a place in its code may be at any depth
  bool is_instance = false;       // of a template
  bool is_noinline = false;
  bool is_forceinline = false;
  std::string noinline_condition;  // what follows #if, where only some forms are noinline
  std::string untranslated_ptx;    // why it keeps its inline PTX, and where
  unsigned max_block_size = 0;     // from __launch_bounds__, or 0
  unsigned min_blocks = 0;
  KernelInterface interface;
  std::vector<std::string> attributes;  // printed before it, such as a macro of runtime/device
  Comments comments;
  Location location;
};

/// One translation unit's device code. It may own things that no kernel reaches any more; only
/// what kernels reach is printed. Once recursion is removed, their calls form no cycle.
struct Module {
  std::vector<std::unique_ptr<Function>> functions;
  std::vector<std::unique_ptr<Variable>> variables;
  std::vector<std::unique_ptr<Record>> records;
  std::vector<std::unique_ptr<Constant>> constants;
  std::vector<std::unique_ptr<Alias>> aliases;
  std::vector<std::unique_ptr<MacroPart>> macro_parts;
  const Alias *generic_pointer = nullptr;  // names the ulong that holds a tagged address
  std::vector<std::string> macros;         // of runtime/device, which act on the whole file
  std::vector<std::string> child_kernels;  // as in the description
  Function *stack_overflow = nullptr;      // records that fault; set if there is recursion
  unsigned labels = 0;                     // that `unique_label` has made
  Comments comments;                       // those that open the source file

  Function &add(Function function);
  Variable &add(Variable variable);
  Record &add(Record record);
  Constant &add(Constant constant);
  Alias &add(Alias alias);
};

}  // namespace cutocl::ir
