# cuBLAS over CLBlast.
find_library(CUTOCL_CLBLAST clblast)
find_path(CUTOCL_CLBLAST_HEADERS clblast.h)
if(NOT CUTOCL_CLBLAST OR NOT CUTOCL_CLBLAST_HEADERS)
  message(STATUS "Leaving out cuBLAS, which needs CLBlast (Debian: libclblast-dev)")
  return()
endif()

cutocl_add_opencl_library(cublas cutocl_library_numbers ${CUTOCL_CLBLAST})
cutocl_add_to_toolkit(cutocl_cublas cublas cublasLt)
target_include_directories(cutocl_cublas SYSTEM PRIVATE ${CUTOCL_CLBLAST_HEADERS})
