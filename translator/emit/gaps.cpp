#include "emit/gaps.h"

#include <llvm/Support/MathExtras.h>

namespace cutocl::emit {

ir::TypeRef gap_before(const ir::Record &record, size_t position) {
  if (position == 0 || record.is_union || record.is_packed || record.is_frame)
    return nullptr;
  const ir::Field &previous = record.fields[position - 1];
  const bool is_tail = position == record.fields.size();
  const std::uint64_t begin = previous.offset + ir::size_of(previous.type);
  const std::uint64_t end = is_tail ? record.size : record.fields[position].offset;
  const std::uint64_t alignment =
      is_tail ? record.alignment : ir::alignment_of(record.fields[position].type);
  if (end == begin || end != llvm::alignTo(begin, alignment))
    return nullptr;
  const std::uint64_t unit = llvm::MinAlign(begin, sizeof(std::uint32_t));
  const ir::TypeRef word = ir::integer_type(unit, /*is_signed=*/false);
  return end - begin == unit ? word : ir::array_of(word, (end - begin) / unit);
}

}  // namespace cutocl::emit
