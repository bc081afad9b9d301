# cuRAND's host interface.
add_library(cutocl_curand SHARED curand.cpp)
target_link_libraries(cutocl_curand PUBLIC cutocl_runtime PRIVATE cutocl_library_support)
target_link_options(cutocl_curand PRIVATE LINKER:--exclude-libs,ALL)
target_compile_options(cutocl_curand PRIVATE $<$<CONFIG:Release>:-O2>)
set_target_properties(cutocl_curand PROPERTIES CXX_VISIBILITY_PRESET hidden INSTALL_RPATH $ORIGIN)
cutocl_add_to_toolkit(cutocl_curand curand)
