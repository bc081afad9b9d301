// A line is a kernel's position, the numbers of its request, and those of each texture's modes.
#include "program/request_list.h"

#include <algorithm>
#include <sstream>

namespace cutocl::runtime {
namespace {

constexpr size_t kMostListedRequests = 64;

std::string name_of_list(const Module &module) {
  return concat("requests of ", module.description.source_checksum);
}

std::vector<std::string> lines_of_list(const ProgramCache &cache, const std::string &name) {
  std::vector<std::string> lines;
  std::istringstream text(cache.load(ProgramCache::key_of(name)));
  for (std::string line; std::getline(text, line);)
    lines.push_back(line);
  return lines;
}

/// Calls `visit` with all the fields that a line has.
void visit_fields(Request &request, const auto &visit) {
  Shape &shape = request.shape;
  visit(shape.block[0], shape.block[1], shape.block[2], shape.shared_bytes, request.has_offsets,
        request.has_addresses, request.has_address_table);
  for (TextureModes &modes : request.textures)
    visit(modes.channels, modes.channel_bytes, modes.kind, modes.address_modes, modes.is_filtered,
          modes.has_unit_coordinates, modes.has_unit_values, modes.image_axes);
}

}  // namespace

std::vector<ListedRequest> listed_requests(const ProgramCache &cache, const Module &module) {
  std::vector<ListedRequest> listed;
  for (const std::string &line : lines_of_list(cache, name_of_list(module))) {
    std::istringstream words(line);
    size_t index = 0, textures = 0;
    words >> index >> textures;
    if (index >= module.kernels.size() ||
        textures > module.kernels[index].description.textures.size())
      continue;
    Request request = {.textures = std::vector<TextureModes>(textures)};
    visit_fields(request, [&](auto &...fields) { (words >> ... >> fields); });
    if (words)
      listed.push_back({&module.kernels[index], request});
  }
  return listed;
}

void add_to_list(const ProgramCache &cache, const std::vector<ListedRequest> &requests) {
  const std::string name = name_of_list(requests.front().kernel->module);
  std::vector<std::string> lines;
  for (auto [kernel, request] : requests) {
    std::ostringstream line;
    line << kernel->index << " " << request.textures.size();
    visit_fields(request, [&](auto &...fields) { ((line << " " << fields), ...); });
    lines.push_back(line.str());
  }
  for (const std::string &line : lines_of_list(cache, name))
    if (std::ranges::count(lines, line) == 0)
      lines.push_back(line);
  lines.resize(std::min(lines.size(), kMostListedRequests));
  std::string text;
  for (const std::string &line : lines)
    text += concat(line, "\n");
  cache.store(ProgramCache::key_of(name), text);
}

}  // namespace cutocl::runtime
