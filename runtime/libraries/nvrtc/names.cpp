// Matches markers with kernels and variables. It compares them demangled, because a name's
// mangling changes when it stands within another's.
#include "names.h"

#include <cxxabi.h>

#include <memory>

#include "module/image.h"

namespace cutocl::nvrtc {
namespace {

std::string demangle(const std::string &symbol) {
  // A plain name such as "f" would be read as a type.
  if (!symbol.starts_with("_Z"))
    return symbol;
  const std::unique_ptr<char, void (*)(void *)> text(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : symbol;
}

}  // namespace

std::string name_markers(const Names &names) {
  if (names.empty())
    return "";
  std::string text = "\n\ntemplate <int, auto &> __device__ char cutocl_name;\n";
  size_t index = 0;
  for (const auto &[expression, symbol] : names)
    text += "template __device__ char cutocl_name<" + std::to_string(index++) + ", *(" +
            expression + ")>;\n";
  return text;
}

void find_symbols(Names &names, const std::string &image) {
  const auto [source, description] = module::read_image(image.c_str());
  const module::Description module = module::from_json(description, source);
  std::map<std::string, std::string> symbols;  // by their demangled form
  for (const module::Kernel &kernel : module.kernels)
    symbols[demangle(kernel.symbol)] = kernel.symbol;
  for (const module::Variable &variable : module.variables)
    symbols[demangle(variable.symbol)] = variable.symbol;
  size_t index = 0;
  for (auto &[expression, symbol] : names) {
    const std::string start = "cutocl_name<" + std::to_string(index++) + ", ";
    const auto marker = symbols.lower_bound(start);
    if (marker == symbols.end() || !marker->first.starts_with(start))
      continue;
    std::string named = marker->first.substr(start.size());
    named.erase(named.find_last_not_of(' ', named.size() - 2) + 1);  // the closing bracket
    if (const auto found = symbols.find(named); found != symbols.end())
      symbol = found->second;
  }
}

}  // namespace cutocl::nvrtc
