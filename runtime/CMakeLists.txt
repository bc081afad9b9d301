# libcutocl: CUDA's runtime and driver APIs over OpenCL. Each folder of src is a layer; see
# docs/architecture.md.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

cutocl_sources(sources src/*)
add_library(cutocl_runtime SHARED ${sources})
# It takes the addresses of calls that cuda_runtime.h overloads.
set_source_files_properties(src/driver/twins.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(cutocl_runtime PROPERTIES OUTPUT_NAME cutocl
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map)
target_include_directories(cutocl_runtime PRIVATE src
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
cutocl_embed_opencl(cutocl_runtime src/memory)
cutocl_embed_opencl(cutocl_runtime src/program)
cutocl_embed_opencl(cutocl_runtime src/program/nvidia)
cutocl_embed_opencl(cutocl_runtime src/program/mesa)
# The source that follows this copy may have its own.
cutocl_embed_soft_doubles(own_soft PREFIX cutocl_own_ MORE soft/trigonometric soft/special)
target_link_libraries(cutocl_runtime PRIVATE cutocl_module OpenCL::OpenCL Threads::Threads)
target_compile_options(cutocl_runtime PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O2>)
# The library stays loaded, because its threads and exit handlers outlive a plug-in that used it.
target_link_options(cutocl_runtime PRIVATE LINKER:-z,nodelete
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map)

add_executable(cutocl-builder builder/main.cpp)
target_link_libraries(cutocl-builder PRIVATE cutocl_runtime Threads::Threads)
set_target_properties(cutocl-builder PROPERTIES INSTALL_RPATH $ORIGIN/../..
                      RUNTIME_OUTPUT_DIRECTORY ${CUTOCL_BUILT_TOOLKIT}/libexec)
install(TARGETS cutocl-builder DESTINATION ${CUTOCL_TOOLKIT}/libexec COMPONENT runtime)
