# That what makes programs fast takes effect and changes no result. Nothing here is timed.
find_package(OpenCL REQUIRED)

set(runtime_sources ${PROJECT_SOURCE_DIR}/runtime/src)
add_executable(cutocl_prologue_tests assumptions_test.cpp nvidia_math_test.cpp
                                     ${runtime_sources}/program/nvidia_math.cpp)
cutocl_embed_opencl(cutocl_prologue_tests ${runtime_sources}/program)
cutocl_embed_opencl(cutocl_prologue_tests ${runtime_sources}/program/nvidia)
target_include_directories(cutocl_prologue_tests PRIVATE ${runtime_sources})
target_link_libraries(cutocl_prologue_tests PRIVATE cutocl_runtime cutocl_module GTest::gtest_main)
add_test(NAME speed.prologues COMMAND cutocl_prologue_tests)
set_tests_properties(speed.prologues PROPERTIES ENVIRONMENT CUTOCL_SPECIALISE=eager)

if(CUTOCL_BUILD_TRANSLATOR)
  add_library(false_clock MODULE false_clock.cpp)
  target_link_libraries(false_clock PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
  set_target_properties(false_clock PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  foreach(name specialisation shortcuts early_start benchmark)
    cutocl_add_python_test(speed.${name} test_${name}.py)
  endforeach()
endif()
