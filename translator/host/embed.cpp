#include "host/embed.h"

#include <llvm/Support/raw_ostream.h>

namespace cutocl::host {

std::string string_literal(std::string_view bytes) {
  std::string text = "\"";
  llvm::raw_string_ostream stream(text);
  for (const char byte : bytes) {
    if (byte == '?')  // or two of them could start a trigraph
      stream << "\\?";
    else
      stream.write_escaped(llvm::StringRef(&byte, 1));
  }
  return text + '"';
}

std::string define_module(const std::string &name, std::string_view source,
                          std::string_view description) {
  const auto define = [&](const std::string &stem, std::string_view text) {
    return R"(extern "C" __attribute__((weak, visibility("hidden"))) const char )" + stem + name +
           "[] = " + string_literal(text) + ";\n";
  };
  return define("cutocl_source_", source) + define("cutocl_description_", description);
}

std::string announce_children(const std::string &name, const module::Description &description) {
  if (description.child_kernels.empty())
    return "";
  return "// Tells the runtime, before it starts, that kernels launch others.\n"
         "extern \"C\" void cutoclExpectChildren();\n"
         "__attribute__((constructor)) static void cutocl_children_" +
         name + "() { cutoclExpectChildren(); }\n";
}

}  // namespace cutocl::host
