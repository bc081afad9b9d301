// Looks into object files: for the translator's link records, which are kept there, and for main.
#pragma once

#include <string>
#include <vector>

namespace cutocl::tools::nvcc {

/// C++ that puts the contents of a file into the object's section of link records.
std::string embed_link_record(const std::string &record_file);

/// Those of an object, or of all members of an archive. Any other kind of file has none.
std::vector<std::string> read_link_records(const std::string &path);

bool defines_main(const std::string &object);

}  // namespace cutocl::tools::nvcc
