#include "frontend/locator.h"

#include "frontend/libraries.h"

#include <clang/Basic/SourceManager.h>

namespace cutocl::frontend {

Location Locator::locate(const clang::SourceManager &sources, clang::SourceLocation location) {
  if (location.isInvalid())
    return {};
  location = sources.getFileLoc(location);
  const auto [id, offset] = sources.getDecomposedLoc(location);
  std::shared_ptr<const SourceFile> &file = files_[id];
  if (!file)
    file = std::make_shared<SourceFile>(
        SourceFile{sources.getBufferName(location).str(), sources.getBufferData(id).str(),
                   sources.isInSystemHeader(location), is_in_library(sources, location)});
  return {file, sources.getLineNumber(id, offset), sources.getColumnNumber(id, offset)};
}

}  // namespace cutocl::frontend
