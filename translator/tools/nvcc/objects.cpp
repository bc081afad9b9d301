// Reads objects and archives with LLVM's object library.
#include "tools/nvcc/objects.h"

#include "tools/support/failure.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>

namespace cutocl::tools::nvcc {
namespace {

constexpr llvm::StringLiteral kSection = ".cutocl.link";

template <class T> T take(llvm::Expected<T> result, llvm::MemoryBufferRef file) {
  if (!result)
    throw Failure("cannot read '" + file.getBufferIdentifier().str() +
                  "': " + llvm::toString(result.takeError()));
  return std::move(*result);
}

std::unique_ptr<llvm::MemoryBuffer> map_file(const std::string &path) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file)
    throw Failure("cannot read '" + path + "': " + file.getError().message());
  return std::move(*file);
}

void read_object(llvm::MemoryBufferRef file, std::vector<std::string> &records) {
  if (llvm::identify_magic(file.getBuffer()) != llvm::file_magic::elf_relocatable)
    return;
  const auto object = take(llvm::object::ObjectFile::createObjectFile(file), file);
  for (const llvm::object::SectionRef &section : object->sections())
    if (take(section.getName(), file) == kSection)
      records.push_back(take(section.getContents(), file).str());
}

void read_archive(llvm::MemoryBufferRef file, std::vector<std::string> &records) {
  const auto archive = take(llvm::object::Archive::create(file), file);
  llvm::Error error = llvm::Error::success();
  for (const llvm::object::Archive::Child &member : archive->children(error))
    read_object(take(member.getMemoryBufferRef(), file), records);
  if (error)
    take<int>(std::move(error), file);
}

/// Every byte as an octal escape, so that no path can end the assembler's string.
std::string assembler_string(const std::string &text) {
  std::string escaped;
  for (const unsigned char byte : text) {
    escaped += '\\';
    for (const int shift : {6, 3, 0})
      escaped += static_cast<char>('0' + ((byte >> shift) & 7));
  }
  return '"' + escaped + '"';
}

}  // namespace

std::string embed_link_record(const std::string &record_file) {
  // The flag "e" leaves the section out of programs and shared libraries.
  return "\n__asm__(R\"(.pushsection " + kSection.str() + ", \"e\"\n.incbin " +
         assembler_string(record_file) + "\n.popsection)\");\n";
}

std::vector<std::string> read_link_records(const std::string &path) {
  std::vector<std::string> records;
  const auto file = map_file(path);
  if (llvm::identify_magic(file->getBuffer()) == llvm::file_magic::archive)
    read_archive(*file, records);
  else
    read_object(*file, records);
  return records;
}

bool defines_main(const std::string &object) {
  const auto file = map_file(object);
  const auto parsed = take(llvm::object::ObjectFile::createObjectFile(*file), *file);
  return llvm::any_of(parsed->symbols(), [&](const llvm::object::SymbolRef &symbol) {
    return take(symbol.getName(), *file) == "main" &&
           !(take(symbol.getFlags(), *file) & llvm::object::SymbolRef::SF_Undefined);
  });
}

}  // namespace cutocl::tools::nvcc
