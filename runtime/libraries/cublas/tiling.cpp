// Larger tiles read less memory for each sum, and smaller ones keep more of a device busy.
#include "cublas/tiling.h"

#include "tile_slices.cl.h"
#include "tile_terms.cl.h"
#include "tiles_by_dots.cl.h"
#include "tiles_by_mma.cl.h"
#include "tiles_by_sums.cl.h"
#include "tiles_by_unit.cl.h"
#include "tiles_by_wgmma.cl.h"

namespace cutocl::libraries::blas {
namespace {

Tiling by_sums(int rows, int columns, int threads_down, int threads_across, int depth) {
  return {
      Engine::Sums, rows, columns, threads_down * threads_across,
      concat(" -DTHREADS_M=", threads_down, " -DTHREADS_N=", threads_across, " -DTILE_K=", depth)};
}

Tiling by_mma(int rows, int columns, int warps_down, int warps_across, int stages) {
  return {Engine::Mma, rows, columns, 32 * warps_down * warps_across,
          concat(" -DWARPS_M=", warps_down, " -DWARPS_N=", warps_across,
                 " -DSTEPS=2 -DSTAGES=", stages)};
}

/// The option lifts the limit on local memory, but does not reach the PTX.
Tiling by_wgmma(int rows, int columns, int stages) {
  return {Engine::GroupMma, rows, columns, 2 * columns,
          concat(" -cl-nv-arch sm_90a -DWARPS_M=1 -DWARPS_N=", columns / 16,
                 " -DSTEPS=4 -DSTAGES=", stages)};
}

Tiling by_dots(const DeviceFacts &device, const Shape &result, std::array<bool, 2> are_along_k) {
  const bool is_tall = result.rows >= result.columns;
  const int threads = device.most_items >= 256 ? 256 : 64;
  const int sharers = are_along_k[is_tall ? 0 : 1] ? 32 : threads / 32;
  return {Engine::Dots, is_tall ? threads / sharers : 1, is_tall ? 1 : threads / sharers, threads,
          concat(" -DSHARERS=", sharers)};
}

/// From the largest tile down.
std::vector<Tiling> tilings_of(const DeviceFacts &device, Engine engine) {
  if (engine == Engine::Mma)
    return {by_mma(128, 128, 2, 2, 2), by_mma(64, 64, 2, 2, 5)};
  if (engine == Engine::GroupMma)
    return {by_wgmma(256, 128, 4), by_wgmma(128, 128, 3), by_wgmma(128, 64, 4)};
  if (engine == Engine::Unit) {
    const auto lanes = static_cast<int>(device.matrix_lanes);
    return {{engine, lanes >= 32 ? 64 : 2 * lanes, 32, lanes, concat(" -DLANES=", lanes)}};
  }
  if (device.is_cpu)
    return {by_sums(32, 32, 8, 8, 8)};
  // Other makers' GPUs have fewer registers for each work-item.
  if (device.nvidia_generation == 0)
    return {by_sums(64, 64, 16, 16, 16), by_sums(32, 32, 8, 8, 16)};
  return {by_sums(128, 128, 16, 8, 8), by_sums(64, 64, 16, 8, 16), by_sums(32, 32, 8, 8, 16)};
}

void reveal_wgmma(std::string &ptx) {
  for (const auto &[hidden, shown] :
       {std::pair<std::string_view, std::string_view>{"//sm_90a ", ""},
        {".target sm_90,", ".target sm_90a,"}})
    for (size_t at = 0; (at = ptx.find(hidden, at)) != std::string::npos;)
      ptx.replace(at, hidden.size(), shown);
}

const char *source_of(Engine engine) {
  static const auto &sources =
      *new std::array{concat(tile_terms_source, tiles_by_sums_source),
                      concat(tile_terms_source, tile_slices_source, tiles_by_mma_source),
                      concat(tile_terms_source, tile_slices_source, tiles_by_wgmma_source),
                      concat(tile_terms_source, tiles_by_unit_source),
                      concat(tile_terms_source, tiles_by_dots_source)};
  return sources.at(static_cast<size_t>(engine)).c_str();
}

}  // namespace

bool is_thin(const Shape &result) { return std::min(result.rows, result.columns) <= 4; }

Engine engine_for(const DeviceFacts &device, Type factors, const Shape &result, bool allows_tf32) {
  if (is_thin(result) && factors != CUDA_R_8I)
    return Engine::Dots;
  if (device.nvidia_generation == 9 && factors != CUDA_R_32F)
    return Engine::GroupMma;
  if (device.nvidia_generation >= 8 && (factors != CUDA_R_32F || allows_tf32))
    return Engine::Mma;
  return device.matrix_lanes != 0 && factors != CUDA_R_32F ? Engine::Unit : Engine::Sums;
}

Tiling tiling_for(const DeviceFacts &device, Engine engine, const Shape &result,
                  std::array<bool, 2> are_along_k) {
  if (engine == Engine::Dots)
    return by_dots(device, result, are_along_k);
  const std::vector<Tiling> tilings = tilings_of(device, engine);
  for (const Tiling &tiling : tilings) {
    const bool fills_device = 8 * tiling.tiles_in(result) * result.count >= 7 * device.units;
    const bool fills_tile = 2 * result.rows > tiling.rows && 2 * result.columns > tiling.columns;
    if (fills_device && fills_tile && std::cmp_less_equal(tiling.threads, device.most_items))
      return tiling;
  }
  return tilings.back();
}

Kernel kernel_for(const Work &work, const Tiling &tiling, Type factors, Type result,
                  std::array<bool, 2> are_along_k) {
  Kernel kernel = work.kernel(source_of(tiling.engine), "product", factors, result);
  kernel.options += concat(" -DINTEGRAL=", +(factors == CUDA_R_8I),
                           " -DA_ALONG_K=", +are_along_k[0], " -DB_ALONG_K=", +are_along_k[1],
                           " -DTILE_M=", tiling.rows, " -DTILE_N=", tiling.columns, tiling.options);
  kernel.amend = tiling.engine == Engine::GroupMma ? reveal_wgmma : nullptr;
  return kernel;
}

}  // namespace cutocl::libraries::blas
