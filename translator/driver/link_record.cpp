// A record is a line that names its version, and then one MessagePack object. Unlike JSON's, that
// format's strings hold any bytes, as source files and paths do.
#include "driver/link_record.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace cutocl {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ParseOptions, standard, architecture, preprocessor, host_macros,
                                   fast_math)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CodeOptions, contract, flush_denormals, precise_division,
                                   precise_sqrt, line_directives)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, path, parse, code)

namespace frontend {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Files, working_folder, texts, host_answers)
}

}  // namespace cutocl

namespace cutocl::driver {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LinkRecord, module, is_waiting, source, files)

namespace {

constexpr std::string_view kAnyVersion = "cutocl-unit ";
constexpr std::string_view kThisVersion = "cutocl-unit 4";

/// Nothing if the bytes are damaged.
std::optional<LinkRecord> read_fields(std::istream &stream) {
  try {
    return nlohmann::json::from_msgpack(stream, /*strict=*/false).get<LinkRecord>();
  } catch (const nlohmann::json::exception &) {
    return std::nullopt;
  }
}

/// Skips the zero bytes by which a linker aligns sections.
bool has_more(std::istream &stream) {
  while (stream.peek() == 0)
    stream.ignore();
  return stream.good();
}

}  // namespace

std::string serialize(const LinkRecord &record) {
  std::string bytes = std::string(kThisVersion) + "\n";
  nlohmann::json::to_msgpack(record, bytes);
  return bytes;
}

std::vector<LinkRecord> deserialize(std::string_view bytes, Diagnostics &diagnostics) {
  std::vector<LinkRecord> records;
  std::istringstream stream{std::string(bytes)};
  for (std::string version; has_more(stream) && std::getline(stream, version);) {
    std::optional<LinkRecord> record = version == kThisVersion ? read_fields(stream) : std::nullopt;
    if (!record) {
      diagnostics.error(
          "link-record", {},
          version != kThisVersion && version.starts_with(kAnyVersion)
              ? "an object file has relocatable device code from another version of cutocl"
              : "the relocatable device code of an object file is damaged",
          "compile the object files again");
      break;
    }
    record->source.parse.relocatable = record->source.code.relocatable = true;
    records.push_back(std::move(*record));
  }
  return records;
}

}  // namespace cutocl::driver
