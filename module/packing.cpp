// Packs texts as a Zstandard frame, each ended by a zero byte.
#include "module/packing.h"

#include <zstd.h>

#include <memory>

#include "module/description.h"
#include "module/hex.h"

namespace cutocl::module {
namespace {

constexpr std::string_view kPackedMark = "// cutocl packed\n";

}  // namespace

std::string pack(const std::vector<std::string> &texts) {
  std::string all;
  for (const std::string &text : texts)
    all.append(text).push_back('\0');
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (!context)
    throw std::bad_alloc();
  // The forms of one kernel lie megabytes apart.
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 9);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::vector<std::uint8_t> frame(ZSTD_compressBound(all.size()));
  const size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), all.data(), all.size());
  if (ZSTD_isError(size))  // the frame has room, so only memory can be lacking
    throw std::bad_alloc();
  return std::string(kPackedMark) + to_hex({frame.data(), size});
}

bool is_packed(std::string_view text) { return text.starts_with(kPackedMark); }

std::vector<std::string> unpack(std::string_view packed, size_t count) {
  constexpr const char *kDamaged = "the module's packed OpenCL C is damaged";
  const auto frame = from_hex(packed.substr(kPackedMark.size()));
  if (!frame)
    throw FormatError(kDamaged);
  std::string all;
  const unsigned long long size = ZSTD_getFrameContentSize(frame->data(), frame->size());
  if (size > all.max_size())  // as both of its codes for errors are
    throw FormatError(kDamaged);
  all.resize(size);
  if (ZSTD_decompress(all.data(), all.size(), frame->data(), frame->size()) != size)
    throw FormatError(kDamaged);
  std::vector<std::string> texts;
  for (size_t start = 0; start < all.size(); start += texts.back().size() + 1)
    texts.emplace_back(&all[start]);
  if (texts.size() != count)
    throw FormatError(kDamaged);
  return texts;
}

}  // namespace cutocl::module
