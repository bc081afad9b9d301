# What is cutocl's own in the driver API: module files, symbols and the manual. The programs in
# tests/programs/driver compare its behaviour with CUDA's.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

foreach(name module_files symbols)
  cutocl_add_python_test(driver.${name} -m unittest test_${name})
endforeach()
