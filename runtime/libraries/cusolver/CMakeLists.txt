# cuSOLVER's dense routines over LAPACK.
find_library(CUTOCL_LAPACKE lapacke)
find_path(CUTOCL_LAPACKE_HEADERS lapacke.h)
if(NOT CUTOCL_LAPACKE OR NOT CUTOCL_LAPACKE_HEADERS)
  message(STATUS "Leaving out cuSOLVER, which needs LAPACKE (Debian: liblapacke-dev)")
  return()
endif()

cutocl_add_opencl_library(cusolver cutocl_library_numbers ${CUTOCL_LAPACKE})
cutocl_add_to_toolkit(cutocl_cusolver cusolver)
target_include_directories(cutocl_cusolver SYSTEM PRIVATE ${CUTOCL_LAPACKE_HEADERS})
