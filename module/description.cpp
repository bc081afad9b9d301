// Writes and reads the JSON form of a module's description.
#include "module/description.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <type_traits>

namespace cutocl::module {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 5> kKindNames = {"value", "pointer", "variable",
                                                        "dynamic_shared", "warp_scratch"};

// Each record names its fields once, for both directions.

void fields(Member &member, auto &&visit) {
  visit("name", member.name);
  visit("offset", member.offset);
  visit("layout", member.layout);
}

void fields(Layout &layout, auto &&visit) {
  visit("type", layout.type);
  visit("name", layout.name);
  visit("size", layout.size);
  visit("element", layout.element);
  visit("points_to_const", layout.points_to_const);
  visit("members", layout.members);
}

void fields(Parameter &parameter, auto &&visit) {
  visit("name", parameter.name);
  visit("type", parameter.type);
  visit("size", parameter.size);
  visit("alignment", parameter.alignment);
  visit("pointee", parameter.pointee);
  visit("pointee_size", parameter.pointee_size);
  visit("layout", parameter.layout);
}

void fields(Argument &argument, auto &&visit) {
  visit("kind", argument.kind);
  visit("parameter", argument.parameter);
  visit("offset", argument.offset);
  visit("variable", argument.variable);
  visit("bytes_per_thread", argument.bytes_per_thread);
  visit("is_read_only", argument.is_read_only);
  visit("is_polled", argument.is_polled);
  visit("is_mode", argument.is_mode);
  visit("is_size", argument.is_size);
}

void fields(Kernel &kernel, auto &&visit) {
  visit("name", kernel.name);
  visit("source_name", kernel.source_name);
  visit("symbol", kernel.symbol);
  visit("parameters", kernel.parameters);
  visit("arguments", kernel.arguments);
  visit("static_shared_bytes", kernel.static_shared_bytes);
  visit("private_array_bytes", kernel.private_array_bytes);
  visit("max_block_size", kernel.max_block_size);
  visit("follows_stored_pointers", kernel.follows_stored_pointers);
  visit("prints", kernel.prints);
  visit("meets_host", kernel.meets_host);
  visit("has_fixable_block", kernel.has_fixable_block);
  visit("extensions", kernel.extensions);
}

void fields(Relocation &relocation, auto &&visit) {
  visit("offset", relocation.offset);
  visit("variable", relocation.variable);
  visit("addend", relocation.addend);
}

void fields(Variable &variable, auto &&visit) {
  visit("name", variable.name);
  visit("symbol", variable.symbol);
  visit("size", variable.size);
  visit("is_constant", variable.is_constant);
  visit("is_managed", variable.is_managed);
  visit("is_linked", variable.is_linked);
  visit("initial_bytes", variable.initial_bytes);
  visit("relocations", variable.relocations);
  visit("layout", variable.layout);
}

void fields(Description &description, auto &&visit) {
  visit("name", description.name);
  visit("build_options", description.build_options);
  visit("source_checksum", description.source_checksum);
  visit("kernels", description.kernels);
  visit("variables", description.variables);
  visit("layouts", description.layouts);
}

using Bytes = std::vector<std::uint8_t>;

template <class T> constexpr bool kIsList = false;
template <class T> constexpr bool kIsList<std::vector<T>> = true;

template <class T>
constexpr bool kIsPlain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

std::string to_hex(const Bytes &bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : bytes)
    text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

Bytes from_hex(std::string_view text) {
  Bytes bytes(text.size() / 2);
  bool valid = text.size() % 2 == 0;
  for (size_t i = 0; valid && i < bytes.size(); ++i)
    valid = std::from_chars(&text[2 * i], &text[2 * i] + 2, bytes[i], 16).ptr == &text[2 * i] + 2;
  if (!valid)
    throw FormatError("the module description has initial bytes that are not hexadecimal");
  return bytes;
}

/// An absent field reads as zero, false or empty.
template <class T> bool may_omit(const T &value) {
  if constexpr (std::is_arithmetic_v<T>)
    return value == T{};
  else if constexpr (std::is_enum_v<T>)
    return false;
  else
    return value.empty();
}

template <class T> Json write(T &value) {
  if constexpr (kIsPlain<T>) {
    return value;
  } else if constexpr (std::is_same_v<T, ArgumentKind>) {
    return kKindNames.at(static_cast<size_t>(value));
  } else if constexpr (std::is_same_v<T, Bytes>) {
    return to_hex(value);
  } else if constexpr (kIsList<T>) {
    Json list = Json::array();
    for (auto &element : value)
      list.push_back(write(element));
    return list;
  } else {
    Json record = Json::object();
    fields(value, [&](const char *key, auto &field) {
      if (!may_omit(field))
        record[key] = write(field);
    });
    return record;
  }
}

template <class T> void read(const Json &json, T &value) {
  if constexpr (kIsPlain<T>) {
    json.get_to(value);
  } else if constexpr (std::is_same_v<T, ArgumentKind>) {
    const auto name = json.get<std::string>();
    const auto *found = std::ranges::find(kKindNames, name);
    if (found == kKindNames.end())
      throw FormatError("the module description has the unknown argument kind '" + name + "'");
    value = static_cast<ArgumentKind>(found - kKindNames.begin());
  } else if constexpr (std::is_same_v<T, Bytes>) {
    value = from_hex(json.get<std::string>());
  } else if constexpr (kIsList<T>) {
    for (const Json &element : json.get_ref<const Json::array_t &>())
      read(element, value.emplace_back());
  } else {
    if (!json.is_object())
      throw FormatError("the module description is damaged: expected an object");
    fields(value, [&](const char *key, auto &field) {
      if (const auto found = json.find(key); found != json.end())
        read(*found, field);
    });
  }
}

bool holds_pointer_at(std::uint64_t size, std::uint64_t offset) {
  return offset <= size && size - offset >= sizeof(std::uint64_t);
}

bool is_consistent(const Argument &argument, const Kernel &kernel, const Description &module) {
  const bool has_parameter = argument.parameter < kernel.parameters.size();
  if (argument.is_mode && (argument.kind != ArgumentKind::Value || !has_parameter ||
                           kernel.parameters[argument.parameter].size - 1 >= sizeof(std::uint64_t)))
    return false;
  switch (argument.kind) {
  case ArgumentKind::Value:
    return has_parameter;
  case ArgumentKind::Pointer:
    return has_parameter &&
           holds_pointer_at(kernel.parameters[argument.parameter].size, argument.offset);
  case ArgumentKind::Variable:
    return argument.variable < module.variables.size();
  default:
    return true;
  }
}

bool is_consistent(const Variable &variable, const Description &module) {
  return variable.initial_bytes.size() <= variable.size &&
         std::ranges::all_of(variable.relocations, [&](const Relocation &relocation) {
           return relocation.variable < module.variables.size() &&
                  holds_pointer_at(variable.size, relocation.offset);
         });
}

/// The runtime uses indices and offsets unchecked.
void check_references(const Description &module) {
  const auto damaged = [](const std::string &name) {
    return FormatError("the module description is damaged: '" + name +
                       "' has an index or offset out of range");
  };
  for (const Kernel &kernel : module.kernels)
    for (const Argument &argument : kernel.arguments)
      if (!is_consistent(argument, kernel, module))
        throw damaged(kernel.name);
  for (const Variable &variable : module.variables)
    if (!is_consistent(variable, module))
      throw damaged(variable.name);
}

}  // namespace

std::string checksum_of(std::string_view source) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const unsigned char byte : source)
    hash = (hash ^ byte) * 0x100000001b3;
  return std::to_string(hash);
}

std::string to_json(const Description &description) {
  Description copy = description;  // `fields` hands out mutable references
  Json json = {{"version", kFormatVersion}};
  json.update(write(copy));
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Description from_json(std::string_view text) {
  Description description;
  try {
    const Json json = Json::parse(text);
    if (const int version = json.at("version").get<int>(); version > kFormatVersion)
      throw FormatError("the module description has version " + std::to_string(version) +
                        ", and this cutocl reads up to " + std::to_string(kFormatVersion) +
                        "; upgrade cutocl");
    read(json, description);
  } catch (const Json::exception &error) {
    throw FormatError(std::string("the module description is damaged: ") + error.what());
  }
  check_references(description);
  return description;
}

}  // namespace cutocl::module
