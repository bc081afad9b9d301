# Tests of libcutocl on hand-written OpenCL C, so that they need no translator.
find_package(OpenCL REQUIRED)

cutocl_sources(sources .)
add_executable(cutocl_runtime_tests ${sources})
target_link_libraries(cutocl_runtime_tests PRIVATE cutocl_runtime cutocl_module GTest::gtest
                                                   OpenCL::OpenCL ${CMAKE_DL_LIBS})
target_compile_options(cutocl_runtime_tests PRIVATE -O0)
# The library's OpenCL calls must find those of driver_shim.cpp.
set_target_properties(cutocl_runtime_tests PROPERTIES ENABLE_EXPORTS ON)
target_compile_definitions(cutocl_runtime_tests PRIVATE
                           CUTOCL_DEVICE_LAYER="$<TARGET_FILE:cutocl_device_layer>")
add_dependencies(cutocl_runtime_tests cutocl_device_layer)

# The allocator is chosen once for a process, so the behaviour tests run once for each.
function(add_runtime_test name filter)
  add_test(NAME runtime.${name} COMMAND cutocl_runtime_tests --gtest_filter=${filter})
  set_tests_properties(runtime.${name} PROPERTIES ENVIRONMENT "${ARGN}" TIMEOUT 600)
endfunction()
add_runtime_test(default "-*DeathTest*")
add_runtime_test(buffers "-*DeathTest*:Flat*" CUTOCL_MEMORY=buffers CUTOCL_TEST_DEVICE=discrete)
add_runtime_test(mirrors "-*DeathTest*:Flat*" CUTOCL_MEMORY=buffers
                 CUTOCL_TEST_DEVICE=discrete,separate-memory)
add_runtime_test(coarse_svm "-*DeathTest*:Flat*" CUTOCL_TEST_DEVICE=discrete)
add_runtime_test(courier "-*DeathTest*" CUTOCL_COURIER=eager)
add_runtime_test(processes "*DeathTest*")

cutocl_add_python_test(runtime.api_page -m unittest test_api_page)
if(CUTOCL_BUILD_TRANSLATOR)
  cutocl_add_python_test(runtime.plug_ins -m unittest test_plug_ins)
  # test_endings.py preloads it.
  add_library(cutocl_driver_shim MODULE driver_shim.cpp)
  target_link_libraries(cutocl_driver_shim PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
  target_compile_options(cutocl_driver_shim PRIVATE -O0)
  set_target_properties(cutocl_driver_shim PROPERTIES
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  cutocl_add_python_test(runtime.endings -m unittest test_endings)
  cutocl_add_python_test(runtime.mpi -m unittest test_mpi)
  set_tests_properties(runtime.mpi PROPERTIES SKIP_REGULAR_EXPRESSION skipped=)
endif()
