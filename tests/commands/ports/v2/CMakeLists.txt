# The .cl files are the kernels' source: edit one and build again.
cmake_minimum_required(VERSION 3.16)
project(frozen LANGUAGES CXX)

find_package(cutocl REQUIRED PATHS /usr/local)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_CXX_FLAGS "-O2 ${CMAKE_CXX_FLAGS}")
endif()
set(CMAKE_CXX_STANDARD 17)

add_executable(frozen frozen.cpp)
cutocl_embed(frozen frozen frozen.cl frozen.json)
target_link_libraries(frozen PUBLIC cutocl::runtime)
