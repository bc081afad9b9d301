cmake_minimum_required(VERSION 3.22)
project(cutocl VERSION 0.1.0 DESCRIPTION "CUDA to OpenCL source translation" LANGUAGES C CXX)

option(CUTOCL_BUILD_TRANSLATOR "Build the translator, which needs Clang 19" ON)
option(CUTOCL_BUILD_TESTS "Build the tests" ON)
option(CUTOCL_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/settings.cmake)
include(cmake/toolkit.cmake)

add_subdirectory(module)
add_subdirectory(runtime)
cutocl_add_to_toolkit(cutocl_runtime)
add_subdirectory(runtime/libraries/curand)
add_subdirectory(translator/tools/devices)
if(CUTOCL_BUILD_TRANSLATOR)
  add_subdirectory(translator)
endif()
if(CUTOCL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/package.cmake)
