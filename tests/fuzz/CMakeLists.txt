# A few random kernels against the host compiler; run fuzz.py itself for more.
if(CUTOCL_BUILD_TRANSLATOR)
  cutocl_add_python_test(fuzz.kernels fuzz.py --sanitize --nvcc $<TARGET_FILE:cutocl-nvcc>
                         --cxx ${CMAKE_CXX_COMPILER})
endif()
