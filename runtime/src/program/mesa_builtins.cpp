// Chooses among the files of the folder mesa, which build on a copy of the software doubles.
#include "program/mesa_builtins.h"

#include <cctype>

#include "base/error.h"
#include "elementary.cl.h"
#include "exact.cl.h"
#include "narrowing.cl.h"
#include "overloads.cl.h"
#include "own_soft.cl.h"
#include "special.cl.h"

namespace cutocl::runtime {
namespace {

bool has_word(std::string_view text, std::string_view word) {
  const auto is_in_word = [&](size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
    if (!is_in_word(at - 1) && !is_in_word(at + word.size()))
      return true;
  return false;
}

/// Whether the source may call a function that the part replaces, by `#define NAME
/// cutocl_own_NAME`.
bool is_wanted(std::string_view part, std::string_view source) {
  constexpr std::string_view kDefine = "\n#define ";
  for (size_t at = 0; (at = part.find(kDefine, at)) != std::string_view::npos;) {
    at += kDefine.size();
    const std::string_view name = part.substr(at, part.find(' ', at) - at);
    if (part.substr(at).starts_with(concat(name, " cutocl_own_", name)) && has_word(source, name))
      return true;
  }
  return false;
}

std::string math_for(const Quirks &quirks, std::string_view source) {
  std::string parts;
  const auto add_if = [&](bool is_faulty, std::string_view part) {
    if (is_faulty && is_wanted(part, source))
      parts += part;
  };
  add_if(quirks.has_faulty_math, exact_source);
  add_if(quirks.has_faulty_math, elementary_source);
  add_if(quirks.has_rough_special_functions, special_source);
  add_if(quirks.ignores_rounding_of_doubles, narrowing_source);
  if (parts.empty())
    return "";
  // The build may define `static` away, and would then compile all that nothing calls.
  return concat("#pragma push_macro(\"static\")\n#undef static\n", own_soft_source,
                overloads_source, parts, "#pragma pop_macro(\"static\")\n");
}

/// Each cast that may make a vector of a scalar takes its operand from a variable.
std::string casts_for(std::string_view source) {
  std::string macros;
  for (const char *type : {"char2", "uchar2", "char4", "uchar4", "char8", "uchar8", "short2",
                           "ushort2", "short4", "ushort4", "int2", "uint2", "float2"})
    if (const std::string cast = concat("as_", type); has_word(source, cast))
      macros += concat("#undef ", cast, "\n#define ", cast, "(...) ({ __auto_type cutocl_bits = ",
                       "(__VA_ARGS__); __builtin_astype(cutocl_bits, ", type, "); })\n");
  return macros;
}

}  // namespace

std::string mesa_builtins_for(const Quirks &quirks, std::string_view source) {
  const std::string text =
      math_for(quirks, source) + (quirks.aborts_on_split_constants ? casts_for(source) : "");
  return text.empty() ? "" : text + "#line 1\n";
}

}  // namespace cutocl::runtime
