// A buffer in which kernels leave their printf calls, and its reading by the host.
#pragma once

#include <cutocl/print_log.h>

#include <mutex>

#include "queue/mailbox.h"

namespace cutocl::runtime {

/// Any thread may call it.
class PrintLog {
public:
  PrintLog(const DeviceContext &context, size_t bytes);

  /// Writes the records that are new to standard output, in the order of their calls.
  void print();
  /// Starts again at the front. No kernel may be using it.
  void rewind();
  bool is_half_full() const;
  cl_mem buffer() const { return mailbox_.buffer(); }

  const size_t bytes;

private:
  void read(size_t first_word, size_t words, void *to) const;
  void write_header();

  Mailbox mailbox_;
  mutable std::mutex mutex_;
  cutoclPrintLog header_;  // as far as it has been printed
};

}  // namespace cutocl::runtime
