// Keeps built programs on disk. A cache that cannot be used is never an error: the program is
// built.
#pragma once

#include <string>
#include <string_view>

namespace cutocl::runtime {

struct Device;

class ProgramCache {
public:
  explicit ProgramCache(const Device &device);

  bool is_enabled() const { return !folder_.empty(); }

  /// An entry knows its source by this and its size, since many may share one of megabytes.
  static size_t hash_of(std::string_view source) { return std::hash<std::string_view>{}(source); }

  struct Key {
    std::string_view source;
    size_t source_hash;
    std::string_view options;
    std::string_view prologue;  // which is built ahead of the source
  };

  /// For a source whose hash is not kept. The key refers to the texts.
  static Key key_of(std::string_view source, std::string_view options = {},
                    std::string_view prologue = {}) {
    return {source, hash_of(source), options, prologue};
  }

  /// The program's binary; empty if there is none, or it is damaged.
  std::string load(const Key &key) const;
  bool has(const Key &key) const;
  void store(const Key &key, std::string_view binary) const;

private:
  std::string path_of(const Key &key) const;
  std::string heading_of(const Key &key) const;

  std::string folder_;
  std::string device_;
};

}  // namespace cutocl::runtime
