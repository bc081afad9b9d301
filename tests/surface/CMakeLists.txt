# That every name of CUDA's interfaces is declared.
if(CUTOCL_BUILD_TRANSLATOR)
  cutocl_add_python_test(surface.names -m unittest test_names)
endif()
