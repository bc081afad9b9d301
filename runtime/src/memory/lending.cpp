// Decides when a mirror is brought up to date, and on which thread.
#include "memory/lending.h"

#include <algorithm>

#include "memory/buffer_limit.h"

namespace cutocl::runtime {
namespace {

/// Comparing more in the launch itself would cost more than a host task.
constexpr size_t kLargestComparedAtLaunch = 256 << 10;
/// So would asking the system which pages of more have been written.
constexpr size_t kLargestScannedAtLaunch = 128 << 20;
/// Fetches that nobody has asked for take at most about this share of the time.
constexpr int kTimeBetweenFetches = 10;

void in_order(Stream &stream, SharingErrors &errors, std::function<void()> work) {
  stream.queue_task([&errors, work = std::move(work)](cudaError_t status) {
    try {
      if (status == cudaSuccess)
        work();
    } catch (const Error &error) {
      errors.keep(error);
    } catch (const std::bad_alloc &) {
      errors.keep({cudaErrorMemoryAllocation, "no memory to bring a mirror up to date"});
    }
  });
}

/// Whether the device uses the buffer of the allocation's own block, in place or as its mirror.
bool uses_own_block(const Allocation &allocation, Heap &heap) {
  const Block *block = allocation.piece.block.get();
  return allocation.owner == &heap && block && block->backing != Backing::Host &&
         (block->has_real_address() || heap.sharing.is_in_place(block->backing));
}

Location in_block(const Allocation &allocation, std::int64_t offset, Heap &heap) {
  const Block &block = *allocation.piece.block;
  return {block.buffer, offset + static_cast<std::int64_t>(allocation.offset_in_block()),
          block.has_real_address(), nullptr, heap.places.address_of(block.place)};
}

}  // namespace

std::ranges::subrange<Lending::Loans::const_iterator>
Lending::loans_of(const Allocation &allocation) const {
  return {loans_.lower_bound({&allocation, nullptr}),
          loans_.lower_bound({&allocation + 1, nullptr})};
}

Lending::Loan &Lending::loan_of(Allocation &allocation, Heap &heap) try {
  if (const auto known = loans_.find({&allocation, &heap}); known != loans_.end())
    return known->second;
  const auto mirror_in = [&](const ClBuffer &buffer, size_t offset) {
    char *host = allocation.shared ? allocation.shared->address() : allocation.address;
    return std::make_shared<Mirror>(heap.context, heap.sharing, errors, host, allocation.size,
                                    buffer, offset);
  };
  Loan loan;
  loan.streams = &heap.streams;
  if (allocation.shared) {
    loan.mirror = mirror_in(allocation.piece.block->buffer, allocation.offset_in_block());
  } else if (uses_own_block(allocation, heap)) {
    const Block &block = *allocation.piece.block;
    if (!heap.sharing.is_in_place(block.backing))
      loan.mirror = mirror_in(block.buffer, allocation.offset_in_block());
  } else if (!allocation.prefers_device && heap.sharing.is_in_place(Backing::Host)) {
    loan.view = make_view(heap.context, allocation.address, allocation.size);
  } else {
    loan.mirror = mirror_in(ClBuffer(CUTOCL_MAKE(clCreateBuffer, heap.context.handle,
                                                 CL_MEM_READ_WRITE, allocation.size, nullptr)),
                            0);
    loan.place = heap.places.expect(loan.mirror->buffer);
  }
  // Registered memory may be any device's to write, and so may what a second device borrows.
  for (const Loan &other : std::views::values(loans_of(allocation)))
    if (other.mirror)
      other.mirror->stop_watching_host();
  if (loan.mirror && allocation.kind == MemoryKind::Managed && loans_of(allocation).empty())
    loan.mirror->watch_host();
  return loans_[{&allocation, &heap}] = std::move(loan);
} catch (const Error &) {
  blame_buffer_limit(heap.context.device, allocation.size);
  throw;
}

bool Lending::is_quick_to_check(const Allocation &allocation, const Loan &loan, Heap &heap) {
  return loan.mirror && !heap.may_write_to_host() &&
         (allocation.size <= kLargestComparedAtLaunch ||
          (allocation.size <= kLargestScannedAtLaunch && loan.mirror->is_watching_host()));
}

void Lending::refresh(Allocation &allocation, Heap &heap, Stream &stream) {
  refresh(allocation, loan_of(allocation, heap), heap, stream);
}

void Lending::refresh(const Allocation &allocation, const Loan &loan, Heap &heap, Stream &stream) {
  std::vector<std::shared_ptr<Mirror>> elsewhere;
  for (const auto &[key, other] : loans_of(allocation))
    if (&other != &loan && other.mirror && other.mirror->is_ahead())
      elsewhere.push_back(other.mirror);
  if (!loan.mirror && elsewhere.empty())
    return;
  stream.order();
  if (Refresh *open = heap.open_refresh(stream); open && open->join(elsewhere, loan.mirror))
    return;
  if (elsewhere.empty()) {
    const bool is_quick = is_quick_to_check(allocation, loan, heap);
    if (is_quick && loan.mirror->is_sent())
      return;
    if (!loan.mirror->is_ahead() &&
        ((is_quick && allocation.size <= kLargestComparedAtLaunch) || stream.is_idle()))
      return loan.mirror->send(/*is_quiet=*/true);
  }
  const auto task = std::make_shared<Refresh>();
  task->join(elsewhere, loan.mirror);
  in_order(stream, errors, [task] { task->run(); });
  heap.note_refresh(stream, task);
}

Location Lending::lend(Allocation &allocation, const void *pointer, Heap &heap, Stream &stream,
                       Access access, std::vector<Allocation *> *unchecked) {
  const std::int64_t offset = static_cast<const char *>(pointer) - allocation.address;
  if (allocation.kind == MemoryKind::Device) {
    if (allocation.owner != &heap)
      fail(cudaErrorPeerAccessUnsupported,
           concat("device ", heap.ordinal(), " cannot use memory of device ",
                  allocation.owner->ordinal(), "; copy it with cudaMemcpyPeer"));
    allocation.contents.are_current &= access == Access::Read;
    if (!allocation.shared)
      return in_block(allocation, offset, heap);
  }
  Loan &loan = loan_of(allocation, heap);
  const cl_ulong buffer_address = heap.places.address_of(loan.place);
  const bool is_unchecked = unchecked && allocation.kind == MemoryKind::Managed &&
                            std::ranges::distance(loans_of(allocation)) == 1 &&
                            is_quick_to_check(allocation, loan, heap);
  if (is_unchecked)
    unchecked->push_back(&allocation);
  else
    refresh(allocation, loan, heap, stream);
  if (loan.view.buffer)
    return {loan.view.buffer, offset + static_cast<std::int64_t>(loan.view.lead)};
  if (!loan.mirror)
    return in_block(allocation, offset, heap);
  if (access == Access::Write) {
    if (!loan.mirror->is_ahead())
      loan.due = Clock::now() + std::chrono::nanoseconds(allocation.size);
    ++loan.mirror->writes_queued;
    loan.writers.add(stream);
    if (!std::exchange(loan.is_listed, true))
      ahead_.push_back(&loan);
    on_write_();
  }
  const bool is_real_address = allocation.shared ? allocation.piece.block->has_real_address()
                                                 : uses_own_block(allocation, heap);
  return {loan.mirror->buffer, offset + static_cast<std::int64_t>(loan.mirror->offset),
          is_real_address,     loan.mirror.get(),
          buffer_address,      is_unchecked};
}

bool Lending::lend_by_address(Allocation &allocation, Heap &heap) {
  if (allocation.kind != MemoryKind::Registered ||
      !heap.context.device.quirks.reaches_pinned_addresses)
    return false;
  if (Loan &loan = loan_of(allocation, heap); !loan.pin)
    loan.pin = make_view(heap.context, allocation.address, allocation.size).buffer;
  return true;
}

void Lending::note_copy_to_host(const Allocation &allocation, Span span) {
  for (const Loan &loan : std::views::values(loans_of(allocation)))
    if (loan.mirror)
      loan.mirror->note_written(span);
}

bool Lending::is_ahead(const Allocation &allocation) const {
  return std::ranges::any_of(loans_of(allocation), [](const auto &entry) {
    return entry.second.mirror && entry.second.mirror->is_ahead();
  });
}

std::vector<std::shared_ptr<Mirror>> Lending::mirrors() const {
  std::vector<std::shared_ptr<Mirror>> all;
  for (const Loan &loan : std::views::values(loans_))
    if (loan.mirror)
      all.push_back(loan.mirror);
  return all;
}

void Lending::fetch(Loan &loan) {
  const Clock::time_point start = Clock::now();
  if (loan.streams->are_known_idle())
    loan.mirror->fetch_from_idle();
  else
    loan.mirror->fetch();
  if (loan.writers.empty())
    loan.mirror->writes_fetched = loan.mirror->writes_queued.load();
  const Clock::time_point end = Clock::now();
  loan.due = end + kTimeBetweenFetches * (end - start);
}

void Lending::drop_fetched() {
  std::erase_if(ahead_, [](Loan *loan) { return !(loan->is_listed = loan->mirror->is_ahead()); });
  // A flag is small, and should arrive after the data that it announces.
  std::ranges::stable_sort(ahead_, std::greater(), [](Loan *loan) { return loan->mirror->size; });
}

void Lending::publish_now() {
  drop_fetched();
  for (Loan *loan : ahead_) {
    loan->writers.prune();
    fetch(*loan);
  }
}

void Lending::publish(Stream &stream) {
  drop_fetched();
  if (ahead_.empty())
    return;
  stream.order();
  if (stream.is_idle())
    return publish_now();
  std::vector<std::pair<std::shared_ptr<Mirror>, std::uint64_t>> mirrors;
  for (const Loan *loan : ahead_)
    mirrors.emplace_back(loan->mirror,
                         loan->writers.are_all_in(stream) ? loan->mirror->writes_queued.load() : 0);
  in_order(stream, errors, [mirrors = std::move(mirrors)] {
    for (const auto &[mirror, writes] : mirrors) {
      mirror->fetch();
      for (auto known = mirror->writes_fetched.load();
           known < writes && !mirror->writes_fetched.compare_exchange_weak(known, writes);) {
      }
    }
  });
}

bool Lending::publish_overdue() {
  drop_fetched();
  const Clock::time_point now = Clock::now();
  // All go together, since a flag in one may announce the data in another.
  const auto is_due = [&](const Loan *loan) { return loan->due <= now; };
  if (std::ranges::all_of(ahead_, is_due) &&
      std::ranges::count_if(ahead_, [](Loan *loan) { return loan->writers.prune(); }) > 0)
    publish_now();
  return !ahead_.empty();
}

void Lending::publish_after_fault(const Heap &heap) {
  for (auto &[key, loan] : loans_)
    if (key.second == &heap && loan.is_listed) {
      loan.writers = {};
      loan.mirror->writes_fetched = loan.mirror->writes_queued.load();
      if (!heap.context.device.quirks.has_real_traps)
        loan.mirror->fetch();
    }
}

void Lending::end(Loans::const_iterator loan) {
  if (loan->second.mirror)
    loan->second.mirror->detach();
  if (loan->second.is_listed)
    std::erase(ahead_, &loan->second);
  loans_.erase(loan);
}

bool Lending::forget_places(const Allocation &allocation) {
  bool was_any_known = false;
  // An empty one stays, so that the buffer is not expected again when its block is reused.
  const auto forget = [&](std::shared_ptr<Place> &place) {
    if (place && place->buffer)
      was_any_known |= std::exchange(place, std::make_shared<Place>())->address != 0;
  };
  if (allocation.piece.block)
    forget(allocation.piece.block->place);
  for (const auto &key : std::views::keys(loans_of(allocation)))
    forget(loans_.at(key).place);
  return was_any_known;
}

void Lending::forget(const Allocation &allocation) {
  while (!loans_of(allocation).empty())
    end(loans_of(allocation).begin());
}

void Lending::forget(const Heap &heap) {
  for (auto next = loans_.begin(); next != loans_.end();)
    if (const auto loan = next++; loan->first.second == &heap)
      end(loan);
}

}  // namespace cutocl::runtime
