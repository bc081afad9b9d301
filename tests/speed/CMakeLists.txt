# That what makes programs fast takes effect and changes no result. Nothing here is timed.
find_package(OpenCL REQUIRED)

add_executable(cutocl_nvidia_math_tests nvidia_math_test.cpp)
cutocl_embed_opencl(cutocl_nvidia_math_tests ${PROJECT_SOURCE_DIR}/runtime/src/program/nvidia)
target_link_libraries(cutocl_nvidia_math_tests PRIVATE cutocl_runtime cutocl_module GTest::gtest_main)
add_test(NAME speed.nvidia_math COMMAND cutocl_nvidia_math_tests)

if(CUTOCL_BUILD_TRANSLATOR)
  add_library(false_clock MODULE false_clock.cpp)
  target_link_libraries(false_clock PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
  set_target_properties(false_clock PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  foreach(name specialisation early_start benchmark)
    cutocl_add_python_test(speed.${name} test_${name}.py)
  endforeach()
endif()
