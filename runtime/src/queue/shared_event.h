// The records of an event that several processes record and wait for.
#pragma once

#include <memory>

#include "base/shared_pages.h"
#include "queue/stream.h"

namespace cutocl::runtime {

class SharedEvent {
public:
  SharedEvent();
  explicit SharedEvent(const SharedPages::Name &name);

  [[nodiscard]] const SharedPages::Name &name() const { return pages_->name(); }

  /// The record ends with the stream's work so far.
  void record(Stream &stream) const;
  /// Whether the latest record, by any process, has ended.
  [[nodiscard]] bool has_happened() const;
  /// An event of this context that ends with that record; null if it has ended.
  [[nodiscard]] ClEvent follow(const DeviceContext &context) const;

private:
  std::shared_ptr<SharedPages> pages_;
};

}  // namespace cutocl::runtime
