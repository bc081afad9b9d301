// The steps that every kind of translation shares: parse a source, then make either side's code.
#pragma once

#include "driver/generate.h"
#include "driver/link_record.h"
#include "host/rewrite.h"
#include "lower/lower.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutocl::driver {

class Translation {
public:
  /// Parses the device side. `result` receives the diagnostics and file names of every step.
  Translation(Source source, Result &result, frontend::Files files = {});

  [[nodiscard]] bool is_parsed() const { return unit_ != nullptr; }
  [[nodiscard]] const frontend::Unit &unit() const { return *unit_; }

  /// Nothing after an error, or if `may_wait` and only other units are missing. The plain
  /// style gives the machine's code, with the plain code beside it.
  std::optional<DeviceCode> device_code(bool may_wait, const lower::Link &link = {});
  /// Whether `device_code` missed other units.
  [[nodiscard]] bool is_waiting() const { return is_waiting_; }
  /// Whether an extern device variable was taken for a definition, for want of relocatable code.
  [[nodiscard]] bool imports_variables() const;

  /// Nothing after an error.
  std::optional<host::Code> host_code(const host::RewriteOptions &options);

  /// Leaves the module's name to the caller.
  [[nodiscard]] LinkRecord link_record() const;

private:
  void note_files(const frontend::ParsedUnit &unit);

  Source source_;
  Result &result_;
  frontend::Files files_;
  std::unique_ptr<frontend::ParsedUnit> unit_;
  bool is_waiting_ = false;
};

/// The device code of each record that waits, by its module's name.
std::map<std::string, DeviceCode> link(std::vector<LinkRecord> records,
                                       const std::string &runtime_headers, Result &result);

/// Runs `work` on a stack that the deepest accepted source fits in, and reports what it throws as
/// a fault of the translator.
void run_guarded(const std::string &path, Result &result, llvm::function_ref<void()> work);

}  // namespace cutocl::driver
