// Keeps the translator's link records in object files, and finds them again at link time.
#pragma once

#include <string>
#include <vector>

namespace cutocl::tools::nvcc {

/// C++ that puts the contents of a file into the object's section of link records.
std::string embed_link_record(const std::string &record_file);

/// Those of an object, or of all members of an archive. Any other kind of file has none.
std::vector<std::string> read_link_records(const std::string &path);

}  // namespace cutocl::tools::nvcc
