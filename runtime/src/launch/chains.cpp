#include "launch/chains.h"

#include <algorithm>

#include "memory/addresses.h"
#include "program/chain_source.h"
#include "program/ranges.h"

namespace cutocl::runtime {
namespace {

/// A shorter chain gains less than its build costs.
constexpr size_t kLeastLinks = 4;
/// A graph that is updated at each launch would otherwise add to them without end.
constexpr size_t kMostTables = 64, kMostChainKernels = 32;

bool wants_chains(const Device &device) {
  const std::string_view wanted = environment("CUTOCL_MERGE");
  return environment("CUTOCL_PROFILE").empty() &&
         (wanted.empty() ? device.type == CL_DEVICE_TYPE_GPU : wanted == "on");
}

/// Its position in the list, to which it is added if it is new.
template <class T> size_t place_among(std::vector<T> &list, T item) {
  const size_t place = std::ranges::find(list, item) - list.begin();
  if (place == list.size())
    list.push_back(item);
  return place;
}

}  // namespace

Chains::Chains(Heap &heap, Memory &memory, Modules &modules, Programs &programs,
               Cooperation &cooperation)
    : heap_(heap), memory_(memory), modules_(modules), programs_(programs),
      cooperation_(cooperation), is_wanted_(wants_chains(heap.context.device)) {}

bool Chains::may_join(const Kernel &kernel, const Shape &shape) const {
  return is_wanted_ && can_be_chained(shape, heap_.context.device) &&
         can_be_chained(kernel, heap_.context.device);
}

bool Chains::extend(Chain &chain, Stream &stream, const ChainLink &launch) {
  const Kernel &kernel = *launch.kernel;
  const Device &device = heap_.context.device;
  if (std::ranges::count(chain.kernels, &kernel) == 0)
    chain.shared_bytes += kernel.description.static_shared_bytes;
  if (chain.shared_bytes > device.local_bytes / 2)
    return false;
  std::vector<cl_ulong> row(1);
  for (const module::Argument &argument : kernel.description.arguments) {
    const auto *value = argument.kind == module::ArgumentKind::WarpScratch
                            ? nullptr
                            : static_cast<const char *>(launch.arguments[argument.parameter]);
    if (argument.kind != module::ArgumentKind::Pointer) {
      row.push_back(value ? bits_of(value, kernel.description.parameters[argument.parameter].size)
                          : 0);
      continue;
    }
    const auto *pointer =
        std::bit_cast<const char *>(bits_of(value + argument.offset, sizeof(void *)));
    Allocation *allocation = memory_.find(pointer);
    if (pointer && (!allocation || allocation->kind != MemoryKind::Device || allocation->shared))
      return false;
    const Location at =
        pointer ? memory_.lending.lend(*allocation, pointer, heap_, stream, Access::Write)
                : Location();
    if (chain.buffers.size() == kChainBuffers && std::ranges::count(chain.buffers, at.buffer) == 0)
      return false;
    row.push_back(at.offset << kChainBufferBits | place_among(chain.buffers, at.buffer));
  }
  row[0] = place_among(chain.kernels, &kernel);
  chain.rows.push_back(std::move(row));
  return true;
}

ClKernel &Chains::kernel_for(const Chain &chain, const Shape &shape) {
  const auto [entry, is_new] = kernels_.try_emplace({chain.kernels, shape.block, shape.blocks()});
  if (is_new && kernels_.size() <= kMostChainKernels)
    if (const ClProgram program =
            programs_.build_together(chain.kernels, shape, chain_source(chain.kernels, shape)))
      entry->second = ClKernel(CUTOCL_MAKE(clCreateKernel, program, kChainKernel));
  return entry->second;
}

cl_mem Chains::table_for(const Chain &chain) {
  std::vector<cl_ulong> words;
  const size_t width = chain_row_words(chain.kernels);
  for (const std::vector<cl_ulong> &row : chain.rows) {
    words.insert(words.end(), row.begin(), row.end());
    words.resize(words.size() + width - row.size());
  }
  if (tables_.size() == kMostTables && !tables_.contains(words))
    tables_.clear();
  ClBuffer &table = tables_[words];
  if (!table)
    table = buffer_of(heap_.context, words.data(), words.size() * sizeof(cl_ulong));
  return table;
}

size_t Chains::enqueue(Stream &stream, std::span<const ChainLink> launches) {
  if (launches.size() < kLeastLinks)
    return 0;
  const ChainLink &first = launches.front();
  const Shape &shape = *first.shape;
  // A kernel that waits could keep some of the chain's blocks from ever starting.
  if (modules_.any_waits())
    return 0;
  Chain chain;
  for (const ChainLink &launch : launches)
    if (&launch.kernel->module != &first.kernel->module || !extend(chain, stream, launch))
      break;
  if (chain.rows.size() < kLeastLinks)
    return 0;
  ClKernel &kernel = kernel_for(chain, shape);
  if (!kernel)
    return 0;

  if (!arrivals_)
    arrivals_ = buffer_of(heap_.context, &arrived_, sizeof arrived_);
  cl_uint index = 0;
  const auto set = [&]<class T>(T value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle
    CUTOCL_CALL(clSetKernelArg, kernel, index++, sizeof value, static_cast<const void *>(&value));
  };
  const auto count = static_cast<cl_uint>(chain.rows.size());
  set(table_for(chain));
  set(count);
  set(static_cast<cl_mem>(arrivals_));
  set(arrived_);
  chain.buffers.resize(kChainBuffers);
  std::ranges::for_each(chain.buffers, set);
  const bool has_several_blocks = shape.blocks() > 1;
  if (has_several_blocks)
    cooperation_.await_turn(stream);
  if (enqueue_ranges(stream.begin(), kernel, heap_.context.device, shape, nullptr) != CL_SUCCESS) {
    kernel = {};
    return 0;
  }
  stream.start();
  if (has_several_blocks) {
    arrived_ += (count - 1) * shape.blocks();
    cooperation_.pass_turn(stream);
  }
  if (is_logging())
    say(concat("merged ", count, " launches, from one of '", first.kernel->description.source_name,
               "' on"));
  return count;
}

void Chains::forget(const Module &module) {
  std::erase_if(kernels_, [&](const auto &entry) {
    return &std::get<0>(entry.first).front()->module == &module;
  });
}

}  // namespace cutocl::runtime
