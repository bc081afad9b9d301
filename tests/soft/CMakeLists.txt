# The software arithmetic of runtime/device, compiled for the host and compared with the host's.
# CUTOCL_TEST_OPERANDS sets how many operands each operation gets.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

find_program(CUTOCL_TEST_CLANG clang-19 REQUIRED)
add_custom_command(
  OUTPUT on_host.o
  COMMAND ${CUTOCL_TEST_CLANG} -c -cl-std=CL1.2 -O2 -fPIC -ffunction-sections -Wall -Werror
          -I ${PROJECT_SOURCE_DIR}/runtime/device -MD -MF on_host.d
          ${CMAKE_CURRENT_SOURCE_DIR}/on_host.cl -o on_host.o
  DEPENDS on_host.cl
  DEPFILE on_host.d)

add_executable(cutocl_soft_tests exact_test.cpp math_test.cpp on_host.o)
target_compile_options(cutocl_soft_tests PRIVATE -O1 -frounding-math -fsignaling-nans)
target_link_options(cutocl_soft_tests PRIVATE LINKER:--gc-sections)
target_link_libraries(cutocl_soft_tests PRIVATE GTest::gtest_main)
add_test(NAME soft.arithmetic COMMAND cutocl_soft_tests)
