# Whole CUDA programs, each against real CUDA's output; run_case.py says how to add one.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

# tests/runtime/test_endings.py preloads it.
find_package(OpenCL REQUIRED)
add_library(cutocl_driver_shim MODULE ../runtime/driver_shim.cpp)
target_link_libraries(cutocl_driver_shim PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
set_target_properties(cutocl_driver_shim PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(cutocl-nvcc cutocl_driver_shim)

file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cu */*/main.cu)
foreach(case ${cases})
  string(REGEX REPLACE "^([^/]+/[^/]+)/main\\.cu$" "\\1" case ${case})
  string(REGEX REPLACE "^([^/]+)/([^.]+).*" "programs.\\1.\\2" name ${case})
  cutocl_add_python_test(${name} run_case.py ${case})
endforeach()

# Makes the lack of the second implementation show in CTest's summary.
add_test(NAME programs.on_second_opencl
         COMMAND sh -c "test -d \"$CUTOCL_TEST_SECOND_OPENCL\" || exit 77")
set_tests_properties(programs.on_second_opencl PROPERTIES SKIP_RETURN_CODE 77)
