// Gives each kernel that prints a log, and uses a log again once its kernels have ended.
#pragma once

#include <list>

#include "queue/output.h"
#include "queue/users.h"

namespace cutocl::runtime {

class Printing {
public:
  explicit Printing(Output &output) : output_(output) {}

  /// The log for a kernel that is being queued.
  cl_mem log_for(Stream &stream);
  /// Prints what the logs hold.
  void print();

  size_t wanted_bytes = 0;  // cudaLimitPrintfFifoSize

private:
  struct Entry {
    std::shared_ptr<PrintLog> log;
    Users writers;
    bool is_pending = false;
  };

  Output &output_;
  /// A log is rewound only when it is unused, so streams that always overlap need a second.
  std::list<Entry> logs_;
};

}  // namespace cutocl::runtime
