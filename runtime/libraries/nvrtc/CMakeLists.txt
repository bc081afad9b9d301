# NVRTC, which runs cutocl-nvcc: no process that uses OpenCL may load the translator's LLVM.
cutocl_sources(sources .)
add_library(cutocl_nvrtc SHARED ${sources})
target_include_directories(cutocl_nvrtc PUBLIC
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>)
target_link_libraries(cutocl_nvrtc PRIVATE cutocl_module ${CMAKE_DL_LIBS})
target_compile_options(cutocl_nvrtc PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_options(cutocl_nvrtc PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
cutocl_add_to_toolkit(cutocl_nvrtc nvrtc)
