# libcurand: cuRAND's host interface, over the public CUDA API.
add_library(curand SHARED curand.cpp)
target_link_libraries(curand PUBLIC cutocl_runtime)
target_compile_options(curand PRIVATE -O2)
set_target_properties(curand PROPERTIES CXX_VISIBILITY_PRESET hidden)
