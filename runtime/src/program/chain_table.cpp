// Lays out and fills the rows.
#include "program/chain_table.h"

#include <algorithm>

#include "base/multiples.h"
#include "program/pack.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kWordBytes = 8, kLocalAlignment = 128;
constexpr size_t kRowStartBits = 12, kSlotBits = 4;
constexpr size_t kNullSlot = kChainBuffers, kLocalSlot = kChainBuffers + 1;

static_assert(sizeof(RowHeading) == 32 && kLargestRow <= 64 * kWordBytes);

std::array<cl_ushort, 3> narrowed(const std::array<unsigned, 3> &sizes) {
  return {static_cast<cl_ushort>(sizes[0]), static_cast<cl_ushort>(sizes[1]),
          static_cast<cl_ushort>(sizes[2])};
}

template <class Sizes> size_t product_of(const Sizes &sizes) {
  return size_t{sizes[0]} * sizes[1] * sizes[2];
}

}  // namespace

std::vector<size_t> row_layout(const module::Kernel &kernel) {
  return layout_from(sizeof(RowHeading), kernel);
}

void ChainTable::clear() {
  end_ = kMostLinks * sizeof(cl_uint);
  std::fill_n(bytes_.begin(), end_, -1);
  buffers_.clear();
  links_ = blocks_ = last_first_block_ = most_blocks_ = most_threads_ = 0;
  most_local_bytes_ = kLocalAlignment;  // OpenCL refuses none
}

bool ChainTable::open_row(size_t kernel, const Shape &shape, size_t row_bytes) {
  local_bytes_ = 0;
  heading_ = {.kernel = static_cast<cl_ushort>(kernel),
              .words = static_cast<cl_ushort>(row_bytes / kWordBytes),
              .block = narrowed(shape.block),
              .grid = narrowed(shape.grid),
              .first_block = static_cast<cl_uint>(blocks_),
              .first_block_of_previous = static_cast<cl_uint>(last_first_block_)};
  return links_ < kMostLinks && end_ + row_bytes <= size_;
}

void ChainTable::put_value(size_t at, const void *bytes, size_t size) {
  std::memcpy(&bytes_[end_ + at], bytes, size);
}

void ChainTable::put_slot(size_t at, size_t slot, cl_ulong offset) {
  const cl_ulong word = offset << kSlotBits | slot;
  put_value(at, &word, sizeof word);
  heading_.pointers |= cl_ulong{1} << at / kWordBytes;
}

bool ChainTable::put_pointer(size_t at, cl_mem buffer, cl_ulong offset) {
  const size_t slot = buffer ? std::ranges::find(buffers_, buffer) - buffers_.begin() : kNullSlot;
  if (buffer && slot == kChainBuffers)
    return false;
  if (buffer && slot == buffers_.size())
    buffers_.push_back(buffer);
  put_slot(at, slot, offset);
  return true;
}

void ChainTable::put_local(size_t at, size_t size) {
  put_slot(at, kLocalSlot, local_bytes_);
  local_bytes_ += round_up(size, kLocalAlignment);
}

void ChainTable::close_row() {
  put_value(0, &heading_, sizeof heading_);
  last_first_block_ = blocks_;
  blocks_ += product_of(heading_.grid);
  const auto entry = static_cast<cl_uint>(blocks_ << kRowStartBits | end_);
  std::memcpy(&bytes_[links_++ * sizeof entry], &entry, sizeof entry);
  end_ += heading_.words * kWordBytes;
  most_blocks_ = std::max(most_blocks_, product_of(heading_.grid));
  most_threads_ = std::max(most_threads_, product_of(heading_.block));
  most_local_bytes_ = std::max(most_local_bytes_, local_bytes_);
}

cl_uint ChainTable::give_to(const ArgumentSetter &set) const {
  set(0, size_, bytes_.data());
  for (cl_uint slot = 0; slot < kChainBuffers; ++slot)
    set(1 + slot, slot < buffers_.size() ? buffers_[slot] : nullptr);
  return 1 + kChainBuffers;
}

}  // namespace cutocl::runtime
