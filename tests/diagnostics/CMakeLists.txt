# The translator's named errors and warnings; check_messages.py says how to add one.
if(NOT CUTOCL_BUILD_TRANSLATOR)
  return()
endif()

file(GLOB inputs CONFIGURE_DEPENDS *.cu)
foreach(input ${inputs})
  cmake_path(GET input STEM LAST_ONLY name)
  cutocl_add_python_test(diagnostics.${name} check_messages.py ${input})
endforeach()
cutocl_add_python_test(diagnostics.page -m unittest test_page)
