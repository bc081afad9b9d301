#include "emit/extensions.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSwitch.h>

namespace cutocl::emit {

Extensions extensions_of(std::string_view word) {
  llvm::StringRef name = word;
  if (name.consume_front("atom_")) {
    const bool is_extended =
        llvm::StringSwitch<bool>(name).Cases("min", "max", "and", "or", "xor", true).Default(false);
    const bool is_base = llvm::StringSwitch<bool>(name)
                             .Cases("add", "sub", "xchg", "inc", "dec", "cmpxchg", true)
                             .Default(false);
    if (is_base || is_extended)
      return {is_base ? "cl_khr_int64_base_atomics" : "cl_khr_int64_extended_atomics"};
    return {};
  }
  if (name.rtrim("0123456789") == "double" || name.starts_with("as_double") ||
      name.starts_with("convert_double"))
    return {kFp64};
  return {};
}

Extensions extensions_of(const Chunk &chunk) {
  Extensions needed;
  for (const Mention &mention : chunk.mentions)
    needed.merge(extensions_of(mention.word));
  for (const Mention &mention : chunk.mentions)
    needed.erase(mention.word);
  return needed;
}

Guard guard_for(const Extensions &extensions) {
  Guard guard = Guard::always();
  for (const std::string &name : extensions)
    guard = guard & Guard::when("defined(" + (name == kNvidiaPtx ? "CUTOCL_NVIDIA" : name) + ")");
  return guard;
}

}  // namespace cutocl::emit
