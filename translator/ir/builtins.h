// The built-ins, which are OpenCL's own functions and those of runtime/device, and their traits.
//
// builtins.def has one row for each. Passes ask for a row or a trait; only the output needs a name.
#pragma once

#include "ir/ir.h"

#include <span>
#include <string_view>

namespace cutocl::ir {

/// The PLAIN rows have the values after the last enumerator.
enum class Builtin : std::uint16_t {
  None,  // of every node that is no Builtin
#define BUILTIN(enumerator, ...) enumerator,
#define PLAIN(...)
#include "ir/builtins.def"
#undef BUILTIN
#undef PLAIN
};

enum class Family : std::uint8_t {
  Other,
  Conversion,   // of one number to the result's type
  Atomic,       // applies `operation` to what its first operand points to, and yields the old value
  Fence,        // orders the thread's accesses for all others in `scope`
  Sync,         // a meeting that exchanges no values
  Vote,         // a meeting that combines a truth value of each thread
  Shuffle,      // a meeting that yields other lanes' values of its second operand
  Match,        // a meeting that yields the lanes whose values are equal
  Reduction,    // a meeting that combines the lanes' values by `operation`
  Clock,        // reads the time
  Exit,         // the thread ends after the function that holds it
  Placeholder,  // a pass replaces it, so no device defines it
};

/// What an atomic, a reduction or a pure function of two numbers does with them.
enum class Operation : std::uint8_t {
  None,
  Add,
  Subtract,
  Multiply,
  Min,
  Max,
  And,
  Or,
  Xor,
  Increment,  // wraps around at the operand, as Decrement does
  Decrement,
  Exchange,
  CompareExchange,
};

enum class FenceScope : std::uint8_t { None, Block, Device, System };

/// How a thread that only keeps the others company stays out of a meeting's result.
enum class Abstention : std::uint8_t {
  Nothing,    // the result does not depend on it
  Zero,       // it gives 0 as `operand`
  VoteNo,     // it gives false
  VoteYes,    // it gives true
  LeaveMask,  // it is taken out of the mask, which is `operand`
  Absent,     // the result is the mask of the others
};

/// Which threads get the same result from a meeting.
enum class Outcome : std::uint8_t {
  OwnInEachLane,
  FromLane,  // those that name the same source
  SameInMask,
  SameInBlock,
};

struct MeetingTraits {
  Abstention abstention = Abstention::Nothing;
  unsigned operand = 0;
  Outcome outcome = Outcome::OwnInEachLane;
  bool uses_scratch = false;  // takes the WarpScratch array as a further, last operand
};

struct BuiltinTraits {
  /// {type} stands for the result's type, {type0} and {type1} for an operand's, and {space} for the
  /// address space of the first pointer.
  std::string_view name;
  Effect effect = Effect::Pure;
  Family family = Family::Other;
  Operation operation = Operation::None;
  FenceScope scope = FenceScope::None;
  MeetingTraits meeting = {};  // if the effect is Barrier or Warp
  // The next two are for rows that are no meetings: any meeting may do both.
  bool reads_position = false;  // asks the device where its work-item stands, or the group's size
  bool hides_barrier = false;   // holds a barrier for a driver's sake, which no thread relies on
  /// What one of OpenCL's own functions needs besides its types. For one of ours, its body tells.
  std::string_view extension = {};
};

/// All rows in the order of their values, from None on.
std::span<const BuiltinTraits> builtin_table();
const BuiltinTraits &traits_of(Builtin builtin);
inline const BuiltinTraits &traits_of(const Expr &expr) { return traits_of(expr.builtin); }
/// The row with exactly this `name`.
std::optional<Builtin> find_builtin(std::string_view name);
/// The row whose calls may be printed with this name, such as "cutocl_shfl_int".
std::optional<Builtin> builtin_named(std::string_view name);
/// Whether it is one of the pure functions that no pass names.
bool is_plain(Builtin builtin);
/// Whether runtime/device defines it.
bool is_support_function(Builtin builtin);

/// The name of the function that the node calls.
std::string builtin_name(const Expr &call);
/// A name for a function that does the same through generic pointers.
std::string generic_builtin_name(const Expr &call);

}  // namespace cutocl::ir
