# Script: writes OUTPUT, the C++ file that holds the text of each .cl file under FOLDER.
file(GLOB_RECURSE files ${FOLDER}/*.cl)
set(texts "")
foreach(file ${files})
  file(READ ${file} text)
  string(APPEND texts "      R\"cutocl(${text})cutocl\",\n")
endforeach()
file(WRITE ${OUTPUT} "// Generated from runtime/device.
#include \"emit/support_library.h\"

std::vector<std::string_view> cutocl::emit::device_library_files() {
  return {
${texts}  };
}
")
