// Reads records back, also while kernels of other streams are adding more.
#include "queue/print_log.h"

#include <cstdio>
#include <random>
#include <thread>
#include <vector>

#include "queue/print_format.h"

namespace cutocl::runtime {
namespace {

constexpr unsigned kWordBytes = sizeof(std::uint32_t);
constexpr unsigned kLogHeaderWords = sizeof(cutoclPrintLog) / kWordBytes, kRecordHeaderWords = 2;
/// How often to look again for a record that a running thread has opened.
constexpr unsigned kLooksAtOpenRecord = 100;

}  // namespace

PrintLog::PrintLog(const DeviceContext &context, size_t bytes)
    : bytes(bytes), mailbox_(context, bytes) {
  write_header();
}

void PrintLog::write_header() {
  static thread_local std::minstd_rand marks(std::random_device{}());
  header_ = {kLogHeaderWords, static_cast<unsigned>(bytes / kWordBytes),
             static_cast<unsigned>(marks()) | 0x80000000};
  mailbox_.write(sizeof header_, &header_);
}

void PrintLog::read(size_t first_word, size_t words, void *to) const {
  mailbox_.read(first_word * kWordBytes, words * kWordBytes, to);
}

void PrintLog::print() {
  const std::lock_guard lock(mutex_);
  cutoclPrintLog now = {};
  read(0, kLogHeaderWords, &now);
  const unsigned end = std::min(now.used, header_.capacity);
  for (unsigned looks = 1; header_.used < end; ++looks) {
    std::vector<std::uint32_t> words(end - header_.used);
    read(header_.used, words.size(), words.data());
    std::span<const std::uint32_t> rest = words;
    for (; rest.size() >= kRecordHeaderWords && rest[0] == header_.mark &&
           rest[1] >= kRecordHeaderWords && rest[1] <= rest.size();
         rest = rest.subspan(rest[1])) {
      const std::string text = format_record(rest.first(rest[1]).subspan(kRecordHeaderWords));
      std::fwrite(text.data(), 1, text.size(), stdout);
    }
    header_.used = end - rest.size();
    std::fflush(stdout);
    // A full log ends in a record that did not fit.
    if (rest.empty() || now.dropped > 0 || looks == kLooksAtOpenRecord)
      break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  if (now.dropped > header_.dropped)
    say(concat(now.dropped - std::exchange(header_.dropped, now.dropped),
               " calls of printf found its buffer full; raise cudaLimitPrintfFifoSize"));
}

void PrintLog::rewind() {
  const std::lock_guard lock(mutex_);
  if (header_.used != kLogHeaderWords || header_.dropped > 0)
    write_header();
}

bool PrintLog::is_half_full() const {
  const std::lock_guard lock(mutex_);
  return header_.used > header_.capacity / 2 || header_.dropped > 0;
}

}  // namespace cutocl::runtime
