# A few random kernels against the host compiler; run fuzz.py itself for more.
if(CUTOCL_BUILD_TRANSLATOR)
  cutocl_add_python_test(fuzz.kernels fuzz.py --sanitize --nvcc $<TARGET_FILE:cutocl-nvcc>
                         --cxx ${CMAKE_CXX_COMPILER})
endif()

# Divergent kernels against a reference interpreter. Oclgrind compiles fast, so it gets deep ones.
if(CUTOCL_BUILD_TRANSLATOR)
  set(warps fuzz_warps.py --nvcc $<TARGET_FILE:cutocl-nvcc>)
  cutocl_add_python_test(fuzz.warps ${warps} --kernels 8 --seed 21
                         --on CUTOCL_FORM=direct --on CUTOCL_FORM=looped)
  cutocl_add_python_test(fuzz.warps_scheduled ${warps} --kernels 8 --seed 41 --meetings 1 --waits)
  cutocl_add_python_test(fuzz.warps_simulated ${warps} --kernels 40 --meetings 6
                         --on "oclgrind --build-options -cl-opt-disable")
endif()
