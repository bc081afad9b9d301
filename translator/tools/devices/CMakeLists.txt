# Built even without the translator, for machines that only run ports.
cutocl_sources(sources .)
add_executable(cutocl-devices ${sources})
cutocl_embed_opencl(cutocl-devices ${CMAKE_CURRENT_SOURCE_DIR}/kernels)
target_link_libraries(cutocl-devices PRIVATE cutocl_runtime)
target_compile_definitions(cutocl-devices PRIVATE CUTOCL_VERSION="${PROJECT_VERSION}")
# The expected values are rounded after each operation.
target_compile_options(cutocl-devices PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-O1>)
install(TARGETS cutocl-devices DESTINATION bin COMPONENT runtime)
