#include "emit/extensions.h"

#include "ir/builtins.h"

#include <llvm/ADT/StringRef.h>

namespace cutocl::emit {

Extensions extensions_of(ir::Builtin builtin) {
  const std::string_view extension = ir::traits_of(builtin).extension;
  return extension.empty() ? Extensions() : Extensions{std::string(extension)};
}

Extensions extensions_of(std::string_view word) {
  if (const std::optional<ir::Builtin> builtin = ir::find_builtin(word))
    return extensions_of(*builtin);
  const llvm::StringRef name = word;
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
