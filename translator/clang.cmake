# Finds Clang 19, as cutocl_llvm_libraries and cutocl_clang_libraries. A wheel links the parts that
# it uses statically, and carries the built-in headers.
find_package(LLVM 19.1 CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "Building the translator needs the libraries of LLVM and Clang 19. "
                      "`scripts/setup build libraries` installs them; see docs/install.md.")
endif()
set(CUTOCL_CLANG_RESOURCES ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR} CACHE INTERNAL "")

if(SKBUILD)
  llvm_map_components_to_libnames(cutocl_llvm_libraries demangle frontendhlsl frontendopenmp object
                                  option support targetparser windowsdriver)
  set(clang_parts Frontend Driver Serialization Parse Sema Support APINotes Edit Analysis
                  ASTMatchers AST Lex Basic)
  list(TRANSFORM clang_parts REPLACE .+ libclang\\0.a)
  list(APPEND cutocl_llvm_libraries -Wl,--gc-sections)
  set(clang_program /usr/bin/clang)
  set(clang_resources carried/clang)  # in the toolkit
else()
  set(cutocl_llvm_libraries LLVM)
  set(clang_parts clang-cpp)
  set(clang_program ${LLVM_TOOLS_BINARY_DIR}/clang)
  set(clang_resources ${CUTOCL_CLANG_RESOURCES})
endif()

foreach(part ${clang_parts})
  find_library(CUTOCL_${part} ${part} HINTS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
  list(APPEND cutocl_clang_libraries ${CUTOCL_${part}})
endforeach()
