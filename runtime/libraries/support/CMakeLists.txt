# What the libraries that make OpenCL calls share.
find_package(OpenCL REQUIRED)

set(base ${PROJECT_SOURCE_DIR}/runtime/src/base)
add_library(cutocl_library_support STATIC device_facts.cpp queue.cpp
            ${base}/error.cpp ${base}/opencl.cpp)
target_include_directories(cutocl_library_support PUBLIC .. ${base}/..)
target_link_libraries(cutocl_library_support PUBLIC cutocl_runtime OpenCL::OpenCL)
target_compile_options(cutocl_library_support PUBLIC $<$<CONFIG:Release>:-O1>)

# Builds CUDA's library `name` from the current folder, with its OpenCL C.
function(cutocl_add_opencl_library name)
  cutocl_sources(sources .)
  add_library(cutocl_${name} SHARED ${sources})
  cutocl_embed_opencl(cutocl_${name} .)
  target_link_libraries(cutocl_${name} PUBLIC cutocl_runtime PRIVATE cutocl_library_support ${ARGN})
  target_link_options(cutocl_${name} PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(cutocl_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden
                                                  INSTALL_RPATH $ORIGIN)
endfunction()
