// One way to make a *chain*: a kernel that runs several small launches, and costs the host one.
#pragma once

#include <functional>
#include <span>

#include "program/chain_table.h"
#include "program/programs.h"

namespace cutocl::runtime {

/// What the kernels of one chain have in common; nothing, if any can share it.
struct ChainFamily {
  const Module *module = nullptr;
  std::array<unsigned, 3> block = {};

  auto operator<=>(const ChainFamily &) const = default;
};

/// What the cache knows a chain's program by.
struct ChainRecipe {
  std::string source, options, prologue;

  ProgramCache::Key key() const { return ProgramCache::key_of(source, options, prologue); }
};

struct ChainProgram {
  ClProgram program;           // null if it could not be built
  std::vector<bool> has_case;  // for each kernel that it was to have
};

class Chainer {
public:
  /// Any thread may run it, also after the kernels are gone.
  using Job = std::function<ChainProgram(const Compiler &, const ChainRecipe &)>;

  virtual ~Chainer() = default;

  virtual size_t table_bytes() const = 0;
  /// Whether a pointer in the table may be the device's own address, and so need no buffer.
  virtual bool takes_addresses() const = 0;
  virtual bool takes(const Kernel &kernel) const = 0;
  /// Whether a chain may have a launch with so many blocks, one with so many threads in each, and
  /// one with so much dynamic shared memory.
  virtual bool takes(size_t blocks, size_t threads, size_t shared_bytes) const = 0;
  virtual ChainFamily family_of(const Kernel &kernel, const Shape &shape) const = 0;
  /// A kernel's number in the table is its position. Fails if there is no such chain.
  virtual ChainRecipe recipe(const ChainFamily &family, std::span<const Kernel *const> kernels) = 0;
  /// `built` has each kernel as it is launched alone.
  virtual Job job(std::span<const Kernel *const> kernels,
                  std::span<const ClKernel> built) const = 0;
  /// Sets a chain's arguments, and returns the shape of its launch. Chains of different streams may
  /// run at once.
  virtual Shape prepare(const ArgumentSetter &set, unsigned stream, const ChainFamily &family,
                        const ChainTable &table) = 0;
};

/// For any device: launches of one module's kernels, each of one block of one size.
std::unique_ptr<Chainer> make_group_chainer(Programs &programs);
/// For NVIDIA's, which can order blocks: launches of any kernels and shapes.
std::unique_ptr<Chainer> make_ptx_chainer(const DeviceContext &context, Programs &programs);

}  // namespace cutocl::runtime
