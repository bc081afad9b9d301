# That what makes programs fast takes effect and changes no result. Nothing here is timed.
if(CUTOCL_BUILD_TRANSLATOR)
  foreach(name specialisation early_start benchmark)
    cutocl_add_python_test(speed.${name} test_${name}.py)
  endforeach()
endif()
