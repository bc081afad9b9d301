// The table that tells a chain's kernel which launches to run. It is that kernel's first argument.
//
// It opens with a word for each launch: the blocks up to its end, shifted by 12 bits, and where its
// row starts. The unused words are all ones. A row is a RowHeading, and then the arguments. A
// pointer is an offset, shifted by 4 bits, and a slot: one of the chain's buffers, null, or its
// local memory. One whose address is known may be a plain value.
#pragma once

#include "base/errand.h"
#include "program/limits.h"

namespace cutocl::runtime {

// As chained.cl and nvidia/chain.ptx have them.
inline constexpr const char *kChainKernel = "cutocl_chain";
inline constexpr size_t kMostLinks = 32, kChainBuffers = 8, kLargestRow = 512;

struct RowHeading {
  cl_ulong pointers = 0;  // a bit for each of the row's words of 8 bytes that is one
  cl_ushort kernel = 0, words = 0;
  std::array<cl_ushort, 3> block = {}, grid = {};
  cl_uint first_block = 0, first_block_of_previous = 0;
};

/// Where each of the kernel's arguments lies in its row, and lastly the row's size.
std::vector<size_t> row_layout(const module::Kernel &kernel);

class ChainTable {
public:
  static constexpr size_t kLargest = 2048;

  explicit ChainTable(size_t size) : size_(size) { clear(); }

  void clear();
  /// Starts a row for a launch of the chain's kernel with this number. False if there is no room.
  bool open_row(size_t kernel, const Shape &shape, size_t row_bytes);
  // These fill the open row.
  void put_value(size_t at, const void *bytes, size_t size);
  /// False if the table has no slot left for the buffer, which may be null.
  bool put_pointer(size_t at, cl_mem buffer, cl_ulong offset);
  void put_local(size_t at, size_t size);
  /// Only now does the row count.
  void close_row();

  size_t links() const { return links_; }
  size_t blocks() const { return blocks_; }
  size_t most_blocks() const { return most_blocks_; }
  size_t most_threads() const { return most_threads_; }
  size_t local_bytes() const { return most_local_bytes_; }
  /// Sets the table and the buffers, and returns how many arguments that makes.
  cl_uint give_to(const ArgumentSetter &set) const;

private:
  void put_slot(size_t at, size_t slot, cl_ulong offset);

  const size_t size_;
  std::array<char, kLargest> bytes_ = {};
  std::vector<cl_mem> buffers_;
  size_t links_ = 0, end_ = 0, blocks_ = 0;
  size_t most_blocks_ = 0, most_threads_ = 0, most_local_bytes_ = 0;
  RowHeading heading_;  // of the last row that was opened
  size_t local_bytes_ = 0, last_first_block_ = 0;
};

}  // namespace cutocl::runtime
