// Makes the host side of a unit plain C++. What needs no edit stays byte for byte.
#pragma once

#include "frontend/parse.h"
#include "host/code.h"

namespace cutocl::host {

struct RewriteOptions {
  bool keeps_lines = false;
  /// Whether other units, with no relocatable code, may join this one in a program.
  bool is_apart = false;
};

/// `host` is the host-side parse, or `device` itself if the sides cannot differ.
Code rewrite(const frontend::ParsedUnit &host, const frontend::ParsedUnit &device,
             const frontend::Files &files, const RewriteOptions &options, Diagnostics &diagnostics);

}  // namespace cutocl::host
