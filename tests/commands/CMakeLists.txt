# The two programs as a user calls them, and the builds, ports and installations made with them.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  get_filename_component(module ${file} NAME_WE)
  string(REPLACE test_ commands. name ${module})
  cutocl_add_python_test(${name} -m unittest ${module})
endforeach()
set_tests_properties(commands.wheel commands.demo PROPERTIES TIMEOUT 3600)
