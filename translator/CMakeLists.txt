include(clang.cmake)
find_package(nlohmann_json 3.9 REQUIRED)

# The support library travels inside the translator, which copies the parts in use into its output.
set(device_folder ${PROJECT_SOURCE_DIR}/runtime/device)
set(embed_script ${PROJECT_SOURCE_DIR}/cmake/embed_device_library.cmake)
file(GLOB_RECURSE device_files CONFIGURE_DEPENDS ${device_folder}/*.cl)
add_custom_command(
  OUTPUT device_library.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${device_folder} -DOUTPUT=device_library.cpp -P ${embed_script}
  DEPENDS ${device_files} ${embed_script})

# Everything after lowering. It knows nothing of Clang.
cutocl_sources(core_sources diagnostics ir analysis analysis/* passes passes/* passes/*/* emit)
add_library(cutocl_core STATIC ${core_sources} device_library.cpp)
target_include_directories(cutocl_core PUBLIC . ${PROJECT_SOURCE_DIR})
target_include_directories(cutocl_core SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(cutocl_core PUBLIC cutocl_module ${cutocl_llvm_libraries})
# Translation time goes to Clang's parser, so more optimisation only slows the build.
target_compile_options(cutocl_core PUBLIC $<$<CONFIG:Release>:-O1>)

# The parts that read Clang's AST.
cutocl_sources(clang_sources frontend lower read host driver)
add_library(cutocl_clang STATIC ${clang_sources})
target_link_libraries(cutocl_clang PUBLIC ${cutocl_clang_libraries} cutocl_core)
target_link_libraries(cutocl_clang PRIVATE nlohmann_json::nlohmann_json)
# GCC 12 sees a null `this` in Clang's lazy pointers, which check it elsewhere.
target_compile_options(cutocl_clang PRIVATE -Wno-nonnull)
# Clang's driver finds the standard library from where the program would be.
set_property(SOURCE frontend/invocation.cpp APPEND PROPERTY COMPILE_DEFINITIONS
  CUTOCL_CLANG_PROGRAM="${clang_program}"
  CUTOCL_CLANG_RESOURCES="${clang_resources}")

set_property(SOURCE frontend/toolkit.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(tools)
