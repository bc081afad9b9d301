# cuFFT over VkFFT.
find_path(CUTOCL_VKFFT_HEADERS vkFFT.h PATH_SUFFIXES vkFFT)
if(NOT CUTOCL_VKFFT_HEADERS)
  message(STATUS "Leaving out cuFFT, which needs VkFFT (Debian: libvkfft-dev)")
  return()
endif()

cutocl_add_opencl_library(cufft)
cutocl_add_to_toolkit(cutocl_cufft cufft)
target_include_directories(cutocl_cufft SYSTEM PRIVATE ${CUTOCL_VKFFT_HEADERS})
# VkFFT is one huge header that only writes and launches kernels, and is slow to optimise.
set_source_files_properties(transform.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
