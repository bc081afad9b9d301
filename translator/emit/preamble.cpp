#include "emit/preamble.h"

namespace cutocl::emit {
namespace {

std::string enabling(const std::string &extension) {
  return "#pragma OPENCL EXTENSION " + extension + " : enable\n";
}

std::string alias_macro(const std::string &name) {
  return "#define " + name + " cutocl_any_" + name + "\n";
}

/// What `lines` makes of each scalar type that may alias, where the device has that type.
template <class Make> std::string for_aliasing_types(const Outline &outline, const Make &lines) {
  std::string text;
  for (const ir::TypeKind kind : outline.aliasing.scalars) {
    const std::string own = lines(builtin_type_name(ir::scalar_type(kind)));
    const bool is_optional = kind == ir::TypeKind::Double && !outline.required.contains(kFp64);
    text += is_optional ? guard_for({kFp64}).directive() + "\n" + own + "#endif\n" : own;
  }
  return text;
}

}  // namespace

void add_lines(std::vector<Item> &items, std::string text) {
  if (!text.empty())
    items.push_back({Lines{std::move(text)}});
}

void add_extensions(std::vector<Item> &items, const Outline &outline) {
  // OpenCL 1.2 asks for no pragma for doubles, and a port's description says who needs them.
  const auto is_needed = [&](const std::string &name) {
    return outline.style != Style::Plain || name != kFp64;
  };
  std::string text;
  for (const std::string &name : outline.required)
    if (is_needed(name))
      text += "#ifndef " + name + "\n#error \"these kernels need " + name + "\"\n#endif\n" +
              enabling(name);
  for (const std::string &name : outline.optional)
    if (is_needed(name))
      text += "#ifdef " + name + "\n" + enabling(name) + "#endif\n";
  add_lines(items, std::move(text));
}

void add_aliasing_types(std::vector<Item> &items, const Outline &outline) {
  const std::string types = for_aliasing_types(outline, [](const std::string &name) {
    return "typedef " + name + " " + std::string(kMayAlias) + " cutocl_any_" + name + ";\n" +
           alias_macro(name);
  });
  if (!types.empty())
    add_lines(items,
              "// As in CUDA, a pointer to one type may reach an object of another.\n" + types);
}

std::string without_aliasing(const Outline &outline) {
  return for_aliasing_types(outline,
                            [](const std::string &name) { return "#undef " + name + "\n"; });
}

std::string with_aliasing(const Outline &outline) {
  return for_aliasing_types(outline, alias_macro);
}

std::string contraction_pragma(const CodeOptions &options) {
  return options.contract ? "" : "#pragma OPENCL FP_CONTRACT OFF\n";
}

}  // namespace cutocl::emit
