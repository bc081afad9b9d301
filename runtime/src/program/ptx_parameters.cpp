// The driver tells a buffer from a value by the attribute .ptr of its parameter. It reads a
// __constant buffer from global memory, whereas parameters lie in the constant cache.
#include "program/ptx_parameters.h"

#include <cctype>
#include <sstream>

#include "base/error.h"
#include "program/pack.h"

namespace cutocl::runtime {
namespace {

size_t occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; at += part.size())
    ++count;
  return count;
}

void replace_all(std::string &text, std::string_view old_part, std::string_view new_part) {
  for (size_t at = 0; (at = text.find(old_part, at)) != std::string::npos; at += new_part.size())
    text.replace(at, old_part.size(), new_part);
}

/// Where the brace stands that closes the first body after `start`.
size_t end_of_body(std::string_view program, size_t start) {
  size_t at = program.find("\n{", start);
  for (int depth = 0; (at = program.find_first_of("{}", at)) != std::string_view::npos; ++at)
    if ((depth += program[at] == '{' ? 1 : -1) == 0)
      break;
  return at;
}

/// Whether all that the body does with constant memory is to load through its parameters.
bool only_loads_constants(std::string_view program, std::string_view body) {
  return program.find("\n.const") == std::string_view::npos && occurrences(body, "call") == 0 &&
         occurrences(body, ".const") == occurrences(body, "ld.const.");
}

/// Where the body loads the address in `parameter`, it takes that of `contents`.
bool redirect(std::string &body, const std::string &parameter, const std::string &contents) {
  constexpr std::string_view kLoad = "\tld.param.u64";
  const std::string operand = concat("[", parameter, "]");
  for (size_t at = 0; (at = body.find(operand)) != std::string::npos;) {
    const size_t line = body.rfind('\n', at) + 1;
    if (body.compare(line, kLoad.size(), kLoad) != 0)
      return false;
    body.replace(at, operand.size(), contents).replace(line, kLoad.size(), "\tmov.b64");
  }
  return true;
}

/// Replaces `word` wherever no further digit follows it.
void replace_numbered(std::string &text, std::string_view word, std::string_view new_word) {
  for (size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at)
    if (std::isdigit(static_cast<unsigned char>(text[at + word.size()])) == 0)
      text.replace(at, word.size(), new_word);
}

}  // namespace

std::string with_packed_parameters(std::string program, const module::Kernel &kernel) {
  const std::string opening = concat(".entry ", kernel.name, "(\n");
  const size_t entry = program.find(opening), list_end = program.find("\n)", entry);
  const size_t end = end_of_body(program, list_end);
  if (end == std::string::npos)
    return "";
  const size_t start = entry + opening.size();
  const std::vector<size_t> layout = pack_layout(kernel);
  std::string list = concat("\t.param .align 16 .b8 cutocl_pack[", layout.back(), "]");
  std::string body = program.substr(list_end, end - list_end);
  std::istringstream lines(program.substr(start, list_end - start));
  size_t i = 0;
  for (std::string line; std::getline(lines, line); ++i) {
    const std::string name = concat(kernel.name, "_param_", i);
    const bool is_own = i < kernel.arguments.size();
    const bool is_pointer = is_own && kernel.arguments[i].kind == module::ArgumentKind::Pointer;
    if (line.find(name) == std::string::npos ||
        (is_pointer && line.find(".param .u64 .ptr .global") == std::string::npos))
      return "";
    // Of those that follow the kernel's own, only the offsets are such integers.
    if (is_own ? goes_in_pack(kernel.arguments[i])
               : line.find(".param .u64 " + name) != std::string::npos)
      replace_numbered(body, name, concat("cutocl_pack+", is_own ? layout[i] : 0));
    else
      list += ",\n" + line.substr(0, line.find(','));
  }
  return i < kernel.arguments.size() ? "" : program.replace(start, end - start, list + body);
}

std::string with_constants_by_value(std::string program, const module::Kernel &kernel,
                                    const ConstantSizes &sizes) {
  const size_t start = program.find(concat(".entry ", kernel.name, "("));
  const size_t list_end = program.find("\n)", start), end = end_of_body(program, list_end);
  if (end == std::string::npos)
    return "";
  const std::string original = program.substr(list_end, end - list_end);
  bool is_redirected =
      occurrences(program.substr(start, list_end - start), ".ptr .const") == sizes.size() &&
      only_loads_constants(program, original);
  std::string added, body = original;
  for (const auto &[position, size] : sizes) {
    const std::string contents = concat("cutocl_constant_", position);
    added += concat(",\n\t.param .align 16 .b8 ", contents, "[", size, "]");
    is_redirected &= redirect(body, concat(kernel.name, "_param_", position), contents);
  }
  replace_all(body, "ld.const.", "ld.param.");
  return program.replace(list_end, end - list_end, added + (is_redirected ? body : original));
}

}  // namespace cutocl::runtime
