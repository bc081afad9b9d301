// What a relocatable object keeps so that its unit can be parsed again when it is linked.
#pragma once

#include "driver/source.h"
#include "frontend/files.h"

namespace cutocl::driver {

struct LinkRecord {
  std::string module;
  bool is_waiting = false;  // its module needs other units, so the object does not define it
  Source source;            // without `text` and `runtime_headers`
  frontend::Files files;    // the user's own
};

std::string serialize(const LinkRecord &record);

/// Reads records that lie end to end, and reports those that are damaged or of another version.
std::vector<LinkRecord> deserialize(std::string_view bytes, Diagnostics &diagnostics);

}  // namespace cutocl::driver
