// Runs the kernel `compare` of sharing.cl.
#include "memory/shadow.h"

#include <algorithm>

#include "base/multiples.h"

namespace cutocl::runtime {
namespace {

/// Reading fewer bytes takes little longer than the kernel.
constexpr size_t kLeastShadowedBytes = 1 << 20;
/// A read of so many takes about as long as any.
constexpr size_t kPartBytes = 64 << 10;
constexpr size_t kComparedAtOnce = sizeof(cl_uint4);
constexpr cl_uint kRoundArgument = 6;

}  // namespace

Shadow::Shadow(std::shared_ptr<Patcher> patcher, size_t size)
    : patcher_(std::move(patcher)), size_(size),
      is_stale_(round_up(size, kPartBytes) / kPartBytes) {
  patcher_->room_for_shadows -= static_cast<std::int64_t>(size_);
}

Shadow::~Shadow() { patcher_->room_for_shadows += static_cast<std::int64_t>(size_); }

std::unique_ptr<Shadow> Shadow::of(const std::shared_ptr<Patcher> &patcher, cl_mem mirror,
                                   size_t offset, size_t size) try {
  if (size < kLeastShadowedBytes || offset % kComparedAtOnce != 0 ||
      std::cmp_greater(size, patcher->room_for_shadows.load()))
    return nullptr;
  std::unique_ptr<Shadow> shadow(new Shadow(patcher, size));
  const std::vector<cl_uint> zeros(shadow->is_stale_.size());
  shadow->rounds_ = patcher->make_buffer(zeros.size() * sizeof(cl_uint), zeros.data());
  shadow->copy_ = patcher->make_buffer(size, nullptr);
  shadow->comparing_ = patcher->kernel("compare");
  give_arguments(shadow->comparing_, mirror, cl_ulong{offset / kComparedAtOnce},
                 cl_ulong{size / kComparedAtOnce}, cl_mem{shadow->copy_}, cl_mem{shadow->rounds_},
                 cl_uint{kPartBytes / kComparedAtOnce});
  shadow->take();
  return shadow;
} catch (const Error &) {
  patcher->room_for_shadows = 0;  // each try costs time
  return nullptr;
}

std::vector<Span> Shadow::take() {
  ++round_;
  CUTOCL_CALL(clSetKernelArg, comparing_, kRoundArgument, sizeof round_, &round_);
  std::vector<cl_uint> rounds(is_stale_.size());
  patcher_->run_and_read(comparing_, size_ / kComparedAtOnce, rounds_, rounds);
  note_stale({size_ - size_ % kComparedAtOnce, size_});
  std::vector<Span> spans;
  for (size_t part = 0; part < rounds.size(); ++part)
    if (rounds[part] == round_ || is_stale_[part])
      add_span(spans, {part * kPartBytes, std::min((part + 1) * kPartBytes, size_)});
  is_stale_.assign(is_stale_.size(), false);
  return spans;
}

void Shadow::note_stale(Span span) {
  for (size_t at = span.start; at < span.end; at = round_up(at + 1, kPartBytes))
    is_stale_[at / kPartBytes] = true;
}

}  // namespace cutocl::runtime
