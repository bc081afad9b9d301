// An entry is its key, the binary's checksum and the binary. It appears by an atomic rename,
// so that concurrent processes see all of it or none.
#include "program/program_cache.h"

#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "device/device.h"

namespace cutocl::runtime {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormat = "cutocl program 3\n";
constexpr std::string_view kSuffix = ".2.clbin";
constexpr std::uintmax_t kMaxBytes = 256 << 20;

std::string checksum(std::string_view bytes) {
  return concat(std::hash<std::string_view>{}(bytes), "\n");
}

bool is_one_of(const std::string &word, std::initializer_list<const char *> words) {
  return std::ranges::any_of(words,
                             [&](const char *each) { return strcasecmp(word.c_str(), each) == 0; });
}

std::string choose_folder(const Device &device) {
  std::string setting(environment("CUTOCL_CACHE"));
  if (is_one_of(setting, {"0", "off", "no", "false"}))
    return "";
  if (!is_one_of(setting, {"", "1", "on", "yes", "true"}))
    return setting;
  if (device.quirks.has_costly_binaries)
    return "";
  if (const std::string_view base = environment("XDG_CACHE_HOME"); !base.empty())
    return concat(base, "/cutocl");
  return environment("HOME").empty() ? "" : concat(environment("HOME"), "/.cache/cutocl");
}

/// All of a device that its code can depend on. The environment can change a driver's extensions.
std::string identity_of(const Device &device) {
  std::string text = concat(device.platform_name, "\n", device.name, "\n", device.driver_version,
                            "\n", device.extensions, "\n");
  for (const size_t size : device.sub_group_sizes)
    text += concat(size, " ");
  for (const char *name : device.quirks.compiler_settings)
    text += concat(name, "=", environment(name), "\n");
  return text;
}

/// Entries are code that will run, so nobody else may be able to write them.
bool make_private(const std::string &folder) {
  std::error_code ignored;
  fs::create_directories(fs::path(folder).parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status = {};
  return stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH));
}

std::string read_file(const std::string &path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::string bytes(std::clamp<std::streamoff>(file.tellg(), 0, kMaxBytes), '\0');
  return file.seekg(0).read(bytes.data(), std::ssize(bytes)) ? bytes : "";
}

/// Such an entry, NUMBER.clbin, may hold a kernel's arguments and constants.
bool has_first_format(const std::string &name) {
  const size_t digits = name.find_first_not_of("0123456789");
  return digits > 0 && digits == name.find(".clbin") && name.find(kSuffix) == std::string::npos;
}

/// Removes the entries of the first format, and those that have gone unused longest, until the rest
/// fit. Listing a full cache takes milliseconds, so a run that only loads must not do it.
void evict(const std::string &folder) {
  struct Entry {
    fs::file_time_type used;
    std::uintmax_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    const std::string name = file->path().filename();
    if (name.find(".clbin") == std::string::npos)
      continue;
    std::error_code gone;
    Entry entry = {file->last_write_time(gone), file->file_size(gone), file->path()};
    if (has_first_format(name))
      fs::remove(entry.path, gone);
    else if (!gone)
      entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  std::uintmax_t total = 0;
  for (const Entry &entry : entries)
    if ((total += entry.size) > kMaxBytes)
      fs::remove(entry.path, error);
}

}  // namespace

ProgramCache::ProgramCache(const Device &device)
    : folder_(choose_folder(device)), device_(identity_of(device)) {
  if (is_enabled() && !make_private(folder_)) {
    if (is_logging())
      say(concat("not caching in '", folder_, "': it must be a folder that only you can write"));
    folder_.clear();
  }
}

std::string ProgramCache::path_of(const Key &key) const {
  const size_t hash =
      std::hash<std::string>{}(concat(device_, key.options, key.prologue, key.source_hash));
  return concat(folder_, "/", hash, kSuffix);
}

std::string ProgramCache::heading_of(const Key &key) const {
  return concat(kFormat, device_, key.options, "\n", key.source.size(), " ", key.source_hash, "\n",
                key.prologue.size(), "\n", key.prologue);
}

std::string ProgramCache::load(const Key &key) const {
  if (!is_enabled())
    return "";
  const std::string path = path_of(key), entry = read_file(path);
  if (entry.empty())
    return "";
  const std::string heading = heading_of(key);
  const size_t sum_end = entry.find('\n', heading.size());
  if (!entry.starts_with(heading) || sum_end == std::string::npos)
    return "";
  std::string binary = entry.substr(sum_end + 1);
  if (entry.compare(heading.size(), sum_end + 1 - heading.size(), checksum(binary)) != 0)
    return "";
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);  // marks it as used
  return binary;
}

bool ProgramCache::has(const Key &key) const {
  return is_enabled() && access(path_of(key).c_str(), R_OK) == 0;
}

void ProgramCache::store(const Key &key, std::string_view binary) const {
  const std::string path = path_of(key), entry = concat(heading_of(key), checksum(binary), binary);
  std::string temporary = path + ".XXXXXX";
  const int file = mkstemp(temporary.data());
  if (file < 0)
    return;
  const bool is_written = write(file, entry.data(), entry.size()) == std::ssize(entry);
  if (close(file) != 0 || !is_written || rename(temporary.c_str(), path.c_str()) != 0)
    unlink(temporary.c_str());
  evict(folder_);
}

}  // namespace cutocl::runtime
