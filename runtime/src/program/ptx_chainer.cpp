// Makes a chain from the PTX that NVIDIA's driver gives as its kernels' binaries.
#include <algorithm>

#include "program/chainer.h"
#include "program/ptx_chain.h"

namespace cutocl::runtime {
namespace {

/// Each block of a chain holds the shared memory of all its kernels.
constexpr size_t kMostStaticShared = 8 << 10, kMostSharedOfAll = 32 << 10,
                 kMostDynamicShared = 8 << 10;
/// For each multiprocessor. More would take several rounds, in which the ordering costs more than
/// a launch.
constexpr size_t kMostBlocksOfUnit = 8, kMostThreadsOfUnit = 4096;
constexpr size_t kChainCountsBytes = 512;

class PtxChainer : public Chainer {
public:
  PtxChainer(const DeviceContext &context, Programs &programs)
      : context_(context), programs_(programs) {}

  size_t table_bytes() const override { return ChainTable::kLargest; }
  bool takes_addresses() const override { return true; }

  bool takes(const Kernel &kernel) const override {
    return kernel.description.static_shared_bytes <= kMostStaticShared;
  }

  bool takes(size_t blocks, size_t threads, size_t shared_bytes) const override {
    const size_t units = context_.device.compute_units;
    return blocks <= kMostBlocksOfUnit * units && blocks * threads <= kMostThreadsOfUnit * units &&
           shared_bytes <= kMostDynamicShared;
  }

  ChainFamily family_of(const Kernel & /*kernel*/, const Shape & /*shape*/) const override {
    return {};
  }

  /// Its source is never compiled: it names all that the PTX depends on.
  ChainRecipe recipe(const ChainFamily & /*family*/,
                     std::span<const Kernel *const> kernels) override {
    std::string source(ptx_chain_frame());
    for (const Kernel *kernel : kernels) {
      const Plan plan = programs_.plan(*kernel, {});
      source += concat(kernel->module.description.source_checksum, " ", kernel->description.name,
                       " ", plan.options, "\n", plan.prologue);
    }
    return {source};
  }

  Job job(std::span<const Kernel *const> kernels, std::span<const ClKernel> built) const override {
    std::vector<PtxKernel> parts;
    size_t shared_bytes = 0;
    for (const Kernel *kernel : kernels) {
      shared_bytes += kernel->description.static_shared_bytes;
      const bool has_room =
          kernel->description.static_shared_bytes == 0 || shared_bytes <= kMostSharedOfAll;
      PtxKernel &part = parts.emplace_back("", has_room ? kernel->description.name : "",
                                           row_layout(kernel->description));
      part.starts.pop_back();
    }
    return [parts, built = std::vector(built.begin(), built.end())](
               const Compiler &compiler, const ChainRecipe &recipe) mutable {
      for (size_t i = 0; i < parts.size(); ++i)
        parts[i].program = binary_of(program_of(built[i]));
      PtxChain chain = join_ptx(parts);
      return ChainProgram{compiler.adopt(recipe.key(), chain.program), std::move(chain.has_case)};
    };
  }

  Shape prepare(const ArgumentSetter &set, unsigned stream, const ChainFamily & /*family*/,
                const ChainTable &table) override {
    const cl_uint index = table.give_to(set);
    set(index, counts_of(stream));
    set(index + 1, table.local_bytes(), nullptr);
    return {{static_cast<unsigned>(table.blocks()), 1, 1},
            {static_cast<unsigned>(in_whole_warps(table.most_threads())), 1, 1}};
  }

private:
  const ClBuffer &counts_of(unsigned stream) {
    ClBuffer &counts = counts_[stream];
    if (!counts) {
      std::array<char, kChainCountsBytes> zeros = {};
      counts = buffer_of(context_, zeros.data(), zeros.size());
    }
    return counts;
  }

  const DeviceContext &context_;
  Programs &programs_;
  std::map<unsigned, ClBuffer> counts_;
};

}  // namespace

std::unique_ptr<Chainer> make_ptx_chainer(const DeviceContext &context, Programs &programs) {
  return std::make_unique<PtxChainer>(context, programs);
}

}  // namespace cutocl::runtime
