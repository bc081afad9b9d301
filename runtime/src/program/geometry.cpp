// Chooses the work-group for each mapping of threads, and whether shared memory spills.
#include "program/geometry.h"

#include <algorithm>
#include <charconv>

#include "lone_item.cl.h"
#include "split.cl.h"

namespace cutocl::runtime {
namespace {

using module::Mapping;

/// Nearly any kernel has the registers for so many, and a GPU needs no more to keep busy.
constexpr size_t kMostDerivedItems = 256;

/// The greatest divisor of each side that leaves the whole within the limit.
std::array<unsigned, 3> split_block(const Shape &shape, const Device &device, size_t most) {
  std::array<unsigned, 3> group = {};
  for (size_t axis = 0; axis < 3; ++axis) {
    group[axis] = std::min<size_t>({shape.block[axis], device.max_block[axis], most});
    while (shape.block[axis] % group[axis] != 0)
      --group[axis];
    most /= group[axis];
  }
  return group;
}

/// CUTOCL_SHARE asks for several threads in each work-item, for comparisons.
size_t least_share() {
  const std::string_view text = environment("CUTOCL_SHARE");
  size_t share = 1;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), share);
  if (!text.empty() && (error != std::errc() || end != text.end() || share == 0))
    fail(cudaErrorInvalidValue, concat("CUTOCL_SHARE=", text, " is not a number of threads"));
  return share;
}

/// The fewest work-items that need no more turns than the most would.
unsigned share_block(const Shape &shape, const Device &device, size_t most, unsigned lanes) {
  if (device.quirks.is_best_at_loops)
    return 1;
  const size_t threads = shape.threads();
  most = std::min({most, kMostDerivedItems, device.max_block[0],
                   std::max<size_t>(threads / least_share(), kWarpSize)});
  if (lanes != 0) {
    const size_t warps = threads / kWarpSize, turns = (warps - 1) / (most / lanes) + 1;
    return ((warps - 1) / turns + 1) * lanes;
  }
  const size_t turns = (threads + most - 1) / most;
  return std::min({in_whole_warps((threads + turns - 1) / turns), most, threads});
}

}  // namespace

std::string excess_of(const Kernel &kernel, const module::Form &form, const Shape &shape,
                      const Device &device, size_t most_items) {
  const auto allows = [&](const auto &...words) {
    return concat("'", device.name, "' allows ", words...);
  };
  const size_t threads = shape.threads();
  if (form.mapping == Mapping::Split && size_t{shape.grid[0]} * shape.block[0] > UINT32_MAX &&
      size_t{shape.grid[0]} * (shape.block[0] / split_block(shape, device, most_items)[0]) >
          UINT32_MAX)
    return allows("smaller blocks only, of which this grid would need over 2^32");
  if (form.mapping == Mapping::Resumable && shape.blocks() > kMaxGrid[0])
    return concat("the scheduler runs at most ", kMaxGrid[0], " blocks");
  if (form.mapping != Mapping::Direct)
    return "";
  if (threads > most_items)
    return allows(most_items, " threads a block, not ", threads);
  if (!std::ranges::equal(shape.block, device.max_block, std::less_equal()))
    return allows("blocks up to ", spell(device.max_block), ", not ", spell(shape.block));
  if (const size_t bytes = local_bytes(kernel, device, threads, shape.shared_bytes);
      bytes > device.local_bytes)
    return allows(device.local_bytes, " bytes of shared memory, not ", bytes);
  return "";
}

Geometry geometry_of(const Kernel &kernel, const module::Form &form, const Shape &shape,
                     const Device &device, size_t most_items, unsigned lanes) {
  if (form.mapping == Mapping::Direct)
    return {&form, shape.block};
  most_items = std::min(most_items, device.max_unrequired_block_size);
  if (form.mapping == Mapping::Split)
    return {&form, split_block(shape, device, most_items)};
  constexpr size_t kPadding = 64;  // that a driver may put between the arguments
  size_t bytes = form.shared_bytes + shape.shared_bytes + kPadding;
  for (const module::Argument &argument : kernel.description.arguments)
    bytes += offers_bytes(argument, shape.threads());
  if (lanes > std::min(most_items, device.max_block[0]))
    lanes = 0;
  // The scheduler keeps several blocks in one work-group.
  return {&form,
          {share_block(shape, device, most_items, lanes), 1, 1},
          form.mapping == Mapping::Resumable || bytes > device.local_bytes,
          lanes};
}

std::string geometry_options(const Geometry &geometry, const Shape &shape) {
  if (geometry.is_direct())
    return "";
  return concat(" -DCUTOCL_THREADS_X=", shape.block[0], "u -DCUTOCL_THREADS_Y=", shape.block[1],
                "u -DCUTOCL_THREADS_Z=", shape.block[2], "u",
                geometry.is_derived() ? concat(" -DCUTOCL_ITEMS=", geometry.group[0], "u") : "",
                geometry.lanes != 0 ? concat(" -DCUTOCL_LANES=", geometry.lanes) : "");
}

std::string_view geometry_prologue(const Geometry &geometry) {
  // As an option, the second macro would also reach the driver's own header.
  if (geometry.is_spilled)
    return "#define CUTOCL_SPILLED\n#undef __local\n#define __local __global\n#line 1\n";
  if (geometry.is_derived() && geometry.group[0] == 1)
    return lone_item_source;
  return geometry.form->mapping == Mapping::Split ? split_source : "";
}

Shape in_groups(const Geometry &geometry, const Shape &shape) {
  Shape groups = {shape.grid, geometry.group};
  for (size_t axis = 0; axis < 3; ++axis)
    groups.grid[axis] *= shape.block[axis] / geometry.group[axis];
  return groups;
}

size_t argument_bytes(const module::Argument &argument, const Geometry &geometry,
                      const Device &device, const Shape &shape) {
  constexpr size_t kLeast = 4;  // OpenCL refuses an empty one
  if (geometry.is_spilled)
    return 0;
  if (argument.kind == module::ArgumentKind::DynamicShared)
    return std::max(shape.shared_bytes, kLeast);
  if (argument.kind == module::ArgumentKind::WarpScratch)
    return geometry.is_derived()
               ? offers_bytes(argument, shape.threads())
               : std::max(scratch_bytes(argument, device, shape.threads()), kLeast);
  return 0;
}

}  // namespace cutocl::runtime
