// Parses a CUDA source as nvcc would.
#pragma once

#include "frontend/files.h"
#include "frontend/invocation.h"
#include "frontend/unit.h"

namespace cutocl::frontend {

struct Entities;
struct Trace;

struct FileRead {
  std::string path;       // as the parser found it
  std::string_view text;  // lives as long as the unit
  bool is_system = false;
};

/// A unit, with what the host side needs to know besides.
class ParsedUnit : public Unit {
public:
  [[nodiscard]] virtual const Entities &entities() const = 0;
  [[nodiscard]] virtual const Trace &trace() const = 0;
  /// The source comes first.
  [[nodiscard]] virtual std::vector<FileRead> files_read() const = 0;
  /// Whether `location` lies in cutocl's or Clang's own headers.
  [[nodiscard]] virtual bool is_builtin(clang::SourceLocation location) const = 0;
};

/// Null after an error. Repairs of the dialect are added to `files`, so that a later parse of the
/// other side sees the same text.
std::unique_ptr<ParsedUnit> parse(const std::string &path, const ParseOptions &options, Side side,
                                  Files &files, Diagnostics &diagnostics);

}  // namespace cutocl::frontend
