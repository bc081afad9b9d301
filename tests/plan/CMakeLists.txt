# The runtime's choices for devices that are not at hand. libcutocl hides these functions, so the
# test takes its objects.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

cutocl_sources(sources .)
add_executable(cutocl_plan_tests ${sources} $<TARGET_OBJECTS:cutocl_runtime>)
target_include_directories(cutocl_plan_tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src
                                                     ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(cutocl_plan_tests PRIVATE cutocl_module GTest::gtest_main OpenCL::OpenCL
                                                Threads::Threads)
target_compile_options(cutocl_plan_tests PRIVATE -O0)
add_test(NAME runtime.plans COMMAND cutocl_plan_tests)
add_test(NAME runtime.plans.rusticl COMMAND ${PROJECT_SOURCE_DIR}/scripts/on-device rusticl
                                            $<TARGET_FILE:cutocl_plan_tests> --gtest_filter=Builtins.*)
set_tests_properties(runtime.plans.rusticl PROPERTIES SKIP_REGULAR_EXPRESSION "on-device: ")
