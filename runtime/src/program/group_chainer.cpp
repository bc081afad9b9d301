// Makes a chain in OpenCL C, by calling a module's kernels from chained.cl.
#include <algorithm>

#include "chained.cl.h"
#include "program/chainer.h"

namespace cutocl::runtime {
namespace {

/// A chain is built with all of its module's kernels.
constexpr size_t kLargestChainedSource = 128 << 10;

std::string call_in_chain(const module::Kernel &kernel) {
  const std::vector<size_t> starts = row_layout(kernel);
  std::string call = concat(kernel.name, "(");
  for (size_t i = 0; i < kernel.arguments.size(); ++i) {
    call += i > 0 ? ", " : "";
    if (kernel.arguments[i].kind != module::ArgumentKind::Value) {
      call += concat("CUTOCL_POINTER(", starts[i], ")");
      continue;
    }
    const std::string &type = kernel.parameters[kernel.arguments[i].parameter].type;
    call += concat("CUTOCL_VALUE(",
                   type == "bool"      ? "uchar"
                   : type == "pointer" ? "ulong"
                                       : type,
                   ", ", starts[i], ")");
  }
  return call + ")";
}

class GroupChainer : public Chainer {
public:
  explicit GroupChainer(Programs &programs) : programs_(programs) {}

  /// With the buffers, within the 1,024 bytes of arguments that OpenCL guarantees.
  size_t table_bytes() const override { return 896; }
  bool takes_addresses() const override { return false; }

  bool takes(const Kernel &kernel) const override {
    const module::Kernel &description = kernel.description;
    const auto fits = [&](const module::Argument &argument) {
      if (argument.kind != module::ArgumentKind::Value)
        return argument.kind == module::ArgumentKind::Pointer ||
               argument.kind == module::ArgumentKind::Variable;
      const module::Parameter &parameter = description.parameters[argument.parameter];
      return parameter.type != "struct" && parameter.size <= sizeof(cl_ulong);
    };
    // OpenCL leaves open what becomes of the local variables of a kernel that is called.
    return std::ranges::all_of(description.arguments, fits) &&
           description.static_shared_bytes == 0 && !kernel.module.is_packed() &&
           kernel.module.source().size() <= kLargestChainedSource;
  }

  bool takes(size_t blocks, size_t /*threads*/, size_t /*shared_bytes*/) const override {
    return blocks == 1;
  }

  ChainFamily family_of(const Kernel &kernel, const Shape &shape) const override {
    return {&kernel.module, shape.block};
  }

  ChainRecipe recipe(const ChainFamily &family, std::span<const Kernel *const> kernels) override {
    const Request request = {.shape = {{1, 1, 1}, family.block}, .wants_all_kernels = true};
    const Plan first = programs_.plan(*kernels.front(), request);
    const auto [x, y, z] = family.block;
    // What one kernel only reads, the one before it has written.
    std::string source = concat("#define restrict\n", first.source, "\n#define CUTOCL_CHAIN_BLOCK ",
                                x, ", ", y, ", ", z, "\n#define CUTOCL_CALLS");
    for (size_t number = 0; number < kernels.size(); ++number) {
      const Plan own = programs_.plan(*kernels[number], request);
      require(own.is_direct() && own.form->source == 0 && own.options == first.options &&
              own.prologue == first.prologue);
      source +=
          concat(" case ", number, ": ", call_in_chain(kernels[number]->description), "; break;");
    }
    return {concat(source, "\n", chained_source), first.options, first.prologue};
  }

  Job job(std::span<const Kernel *const> kernels,
          std::span<const ClKernel> /*built*/) const override {
    return [count = kernels.size()](const Compiler &compiler, const ChainRecipe &recipe) {
      return ChainProgram{compiler.obtain(kChainKernel, recipe.key()).program,
                          std::vector(count, true)};
    };
  }

  Shape prepare(const ArgumentSetter &set, unsigned /*stream*/, const ChainFamily &family,
                const ChainTable &table) override {
    const auto links = static_cast<cl_uint>(table.links());
    set(table.give_to(set), sizeof links, &links);
    return {{1, 1, 1}, family.block};
  }

private:
  Programs &programs_;
};

}  // namespace

std::unique_ptr<Chainer> make_group_chainer(Programs &programs) {
  return std::make_unique<GroupChainer>(programs);
}

}  // namespace cutocl::runtime
