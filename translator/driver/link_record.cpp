#include "driver/link_record.h"

#include <llvm/ADT/StringRef.h>

namespace cutocl::host {
namespace {

constexpr std::string_view kMagic = "cutocl-unit ";
constexpr unsigned kVersion = 3;

/// Each field is its length in decimal, a colon, and its bytes.
struct Writer {
  std::string bytes;

  void operator()(const std::string &text) { bytes += std::to_string(text.size()) + ":" + text; }
  void operator()(unsigned number) { (*this)(std::to_string(number)); }
  void operator()(const std::vector<std::string> &texts) {
    (*this)(static_cast<unsigned>(texts.size()));
    for (const std::string &text : texts)
      (*this)(text);
  }
  void operator()(const std::map<std::string, std::string> &pairs) {
    (*this)(static_cast<unsigned>(pairs.size()));
    for (const auto &[key, value] : pairs) {
      (*this)(key);
      (*this)(value);
    }
  }
};

struct Reader {
  llvm::StringRef rest;
  bool is_intact = true;

  template <class T> T next() {
    T value{};
    (*this)(value);
    return value;
  }
  void operator()(std::string &text) {
    size_t size = 0;
    is_intact = is_intact && !rest.consumeInteger(/*Radix=*/10, size) && rest.consume_front(":") &&
                size <= rest.size();
    text = is_intact ? rest.take_front(size) : "";
    rest = rest.drop_front(text.size());
  }
  void operator()(unsigned &number) {
    const auto digits = next<std::string>();
    is_intact = is_intact && !llvm::StringRef(digits).getAsInteger(/*Radix=*/10, number);
  }
  void operator()(bool &flag) { flag = next<unsigned>() != 0; }
  void operator()(std::vector<std::string> &texts) {
    for (auto count = next<unsigned>(); is_intact && count > 0; --count)
      texts.push_back(next<std::string>());
  }
  void operator()(std::map<std::string, std::string> &pairs) {
    for (auto count = next<unsigned>(); is_intact && count > 0; --count)
      (*this)(pairs[next<std::string>()]);
  }
};

/// The one list of a record's fields, in their stored order.
template <class Record, class Visitor> void visit_fields(Record &record, Visitor &visit) {
  const auto each = [&](auto &...fields) { (visit(fields), ...); };
  auto &parse = record.source.parse;
  auto &code = record.source.code;
  each(record.module, record.is_waiting, record.source.path, record.files.working_folder,
       parse.standard, parse.architecture, parse.preprocessor, parse.host_macros, parse.fast_math,
       code.contract, code.flush_denormals, code.precise_division, code.precise_sqrt,
       code.line_directives, record.files.texts, record.files.host_answers);
}

}  // namespace

std::string serialize(const LinkRecord &record) {
  Writer writer{std::string(kMagic)};
  writer(kVersion);
  visit_fields(record, writer);
  return std::move(writer.bytes);
}

std::vector<LinkRecord> deserialize(std::string_view bytes, Diagnostics &diagnostics) {
  std::vector<LinkRecord> records;
  Reader reader{bytes};
  while (!(reader.rest = reader.rest.ltrim('\0')).empty()) {
    reader.is_intact = reader.rest.consume_front(kMagic);
    const auto version = reader.next<unsigned>();
    const bool is_foreign = reader.is_intact && version != kVersion;
    LinkRecord record;
    visit_fields(record, reader);
    if (is_foreign || !reader.is_intact) {
      diagnostics.error("link-record", {},
                        is_foreign
                            ? "an object file has relocatable device code in format " +
                                  std::to_string(version) + ", and this cutocl reads format " +
                                  std::to_string(kVersion)
                            : "the relocatable device code of an object file is damaged",
                        "compile the object files again");
      break;
    }
    record.source.parse.relocatable = record.source.code.relocatable = true;
    records.push_back(std::move(record));
  }
  return records;
}

}  // namespace cutocl::host
