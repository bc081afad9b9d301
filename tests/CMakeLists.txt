find_package(GTest REQUIRED)
include(GoogleTest)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

set(CUTOCL_TEST_ENVIRONMENT CUTOCL_TEST_BUILD=${PROJECT_BINARY_DIR}
                            PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support)

# Adds a test that runs Python in the current folder, with support/harness.py at hand.
function(cutocl_add_python_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
                                          ENVIRONMENT "${CUTOCL_TEST_ENVIRONMENT}")
endfunction()

# Each folder is one suite. A first run takes them in this order, so the many short tests go last,
# where they keep every processor busy to the end.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(short programs diagnostics)
  list(REMOVE_ITEM suites ${CMAKE_CURRENT_SOURCE_DIR}/${short}/CMakeLists.txt)
  list(APPEND suites ${CMAKE_CURRENT_SOURCE_DIR}/${short}/CMakeLists.txt)
endforeach()
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
