// Diagnostics and text as JSON.
#include "tools/cutocl/json.h"

#include "tools/support/failure.h"

namespace cutocl::tools {

llvm::json::Value json_text(const std::string &text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

llvm::json::Array to_json(const Diagnostics &diagnostics) {
  llvm::json::Array all;
  for (const Diagnostic &diagnostic : diagnostics.all()) {
    const Location &where = diagnostic.location;
    all.push_back(llvm::json::Object{
        {"severity", diagnostic.severity == Severity::Error ? "error" : "warning"},
        {"name", diagnostic.name},
        {"file", json_text(where.file ? where.file->path : "")},
        {"line", where.line},
        {"column", where.column},
        {"message", json_text(diagnostic.message)},
        {"rendered", json_text(render(diagnostic))}});
  }
  return all;
}

std::string print_json(const llvm::json::Value &value) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream(stream, /*IndentSize=*/2).value(value);
  return text + '\n';
}

llvm::json::Value parse_json(const std::string &text, const std::string &origin) {
  llvm::StringRef rest = text;
  rest.consume_front("\xEF\xBB\xBF");
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(rest);
  if (!value)
    throw Failure("'" + origin + "' is not JSON: " + llvm::toString(value.takeError()));
  return std::move(*value);
}

}  // namespace cutocl::tools
