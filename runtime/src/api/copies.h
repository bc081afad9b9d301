// What the calls that copy, fill and build graphs have in common.
#pragma once

#include <optional>

#include "launch/graph.h"
#include "launch/textures.h"
#include "memory/transfer.h"

namespace cutocl::runtime {

/// The stream of an asynchronous call; empty for its synchronous form.
using AsyncStream = std::optional<cudaStream_t>;

/// Checks the copy, then does or captures it.
void submit_copy(const Copy &copy, cudaMemcpyKind kind, AsyncStream stream);
void submit_fill(const Fill &fill, AsyncStream stream);

inline Copy linear_copy(const void *to, const void *from, size_t size) {
  return {strided(to), strided(from), {size, 1, 1}};
}

struct CopyWork {
  Copy copy;
  cudaMemcpyKind kind = cudaMemcpyDefault;
  std::optional<cudaMemcpy3DParms> given;  // if the program described it so

  void operator()(Stream &stream) const;
};

struct FillWork {
  Fill fill;

  void operator()(Stream &stream) const;
};

/// The address of bytes in a device variable. `natural` is the direction that the copy has when its
/// other end is on the host.
char *symbol_range(const void *symbol, size_t offset, size_t count, cudaMemcpyKind kind,
                   cudaMemcpyKind natural);

Node to_node(const Copy &copy, cudaMemcpyKind kind);
Node to_node(const Fill &fill);

Copy to_copy(const cudaMemcpy3DParms &parameters);
cudaMemcpy3DParms to_parameters(const Copy &copy, cudaMemcpyKind kind);

const Array &find_array(cudaArray_const_t handle);
const Mipmap &find_mipmap(cudaMipmappedArray_const_t handle);

/// Signed or unsigned, for a kind that also says that its values are normalised.
cudaChannelFormatKind plain_kind(cudaChannelFormatKind kind);

/// Fails if no texture can have this format.
int count_channels(const cudaChannelFormatDesc &format);

/// The box in an array that starts at `position`, whose x is in bytes. Fails if it does not fit.
Strided box_in(const Array &array, cudaPos position, cudaExtent extent);

}  // namespace cutocl::runtime
