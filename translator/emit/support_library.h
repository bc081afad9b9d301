// The OpenCL C support code of runtime/device, cut into chunks that are emitted only when named.
//
// Blank lines separate the chunks of a file, and its first chunk describes the file. A chunk is a
// comment and one function, macro or #if group. It defines names that start with cutocl_ or
// CUTOCL_. If such a name holds SPACE or TYPE, the chunk is a template: those words stand,
// throughout it, for an address space ("global") and for a scalar or vector type ("uint").
#pragma once

#include "emit/guard.h"

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cutocl::emit {

/// An identifier in a chunk's code, and the #if lines around it there.
struct Mention {
  std::string word;
  Guard guard;
};

struct Chunk {
  std::string text;  // ends in a newline
  std::vector<std::string> names;
  std::vector<Mention> mentions;
  bool is_macro = true;  // it holds nothing but comments and preprocessor lines
};

class SupportLibrary {
public:
  explicit SupportLibrary(const std::vector<std::string_view> &files);

  /// The chunk that defines the name, or null. A plain chunk wins over a template.
  const Chunk *find(const std::string &name);

private:
  const Chunk *instantiate(const std::string &name);

  std::deque<Chunk> chunks_;
  std::map<std::string, const Chunk *> by_name_;
  std::vector<std::pair<std::string, const Chunk *>> templates_;
};

/// The text of each file of runtime/device, as the build embedded it.
std::vector<std::string_view> device_library_files();

bool is_support_name(std::string_view name);
/// The identifiers in a piece of C, outside its comments and literals.
std::vector<std::string_view> identifiers(std::string_view code);

}  // namespace cutocl::emit
