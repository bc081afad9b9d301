// Joins kernels that NVIDIA's driver has compiled to PTX into the kernel of nvidia/chain.ptx. It
// works on text alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cutocl::runtime {

struct PtxKernel {
  std::string program;  // which may have other kernels too
  std::string name;
  /// Where each argument lies in a row. Any further ones are offsets, and become 0.
  std::vector<size_t> starts;
};

struct PtxChain {
  std::string program;
  /// For each kernel. One is left out if it does anything that is not known to work in a chain.
  std::vector<bool> has_case;
};

/// A kernel's number is its position.
PtxChain join_ptx(const std::vector<PtxKernel> &kernels);

/// The text into which they are put.
std::string_view ptx_chain_frame();

}  // namespace cutocl::runtime
