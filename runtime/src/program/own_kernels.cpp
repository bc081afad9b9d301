// Describes own_kernels.cl as the translator would.
#include "program/own_kernels.h"

#include "module/description.h"
#include "own_kernels.cl.h"

namespace cutocl::runtime {
namespace {

module::Kernel describe_own(std::string_view name, bool reads) {
  using enum module::ArgumentKind;
  const module::Parameter pointer = {.type = "pointer", .size = 8, .alignment = 8},
                          word = {.type = "uint", .size = 4, .alignment = 4};
  return {.name = std::string(name),
          .source_name = std::string(name),
          .symbol = std::string(name),
          .parameters = {pointer, reads ? pointer : word, word},
          .arguments = {{Pointer, 0}, {reads ? Pointer : Value, 1}, {Value, 2}},
          .forms = {{"portable"}}};
}

}  // namespace

std::string_view own_source() { return own_kernels_source; }

std::string own_description() {
  return module::to_json(
      {.name = "libcutocl",
       .kernels = {describe_own(kCopyKernel, true), describe_own(kFillKernel, false)},
       .source_checksum = module::checksum_of(own_source())});
}

}  // namespace cutocl::runtime
