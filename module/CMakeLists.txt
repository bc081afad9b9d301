# The description of a module, which the translator writes and the runtime reads.
find_package(nlohmann_json 3.9 REQUIRED)
find_package(zstd 1.4 REQUIRED)

add_library(cutocl_module STATIC description.cpp image.cpp migration.cpp packing.cpp)
target_include_directories(cutocl_module PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cutocl_module PRIVATE nlohmann_json::nlohmann_json zstd::libzstd_shared)
target_compile_options(cutocl_module PRIVATE $<$<CONFIG:Release>:-O1>)
