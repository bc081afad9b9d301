# The .cl files are the kernels' source: edit one and build again.
cmake_minimum_required(VERSION 3.20)
project(frozen LANGUAGES CXX)

find_package(cutocl REQUIRED PATHS /usr/local)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_CXX_FLAGS "-O2 ${CMAKE_CXX_FLAGS}")
endif()
set(CMAKE_CXX_STANDARD 17)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fpermissive>)  # as nvcc is
add_compile_definitions(__CUDACC_EXTENDED_LAMBDA__)

add_executable(frozen frozen.cpp)
cutocl_add_kernels(frozen frozen frozen.cl)
target_link_libraries(frozen PUBLIC cutocl::runtime)
