# NVIDIA's libraries that cutocl lacks, wholly or in part, and what to use in their place. One table
# serves the translator's messages, and stand-ins that keep the host's compiler and linker from
# finding NVIDIA's own files. The stand-ins come last on each search path, behind what cutocl has.

# PREFIX starts the name of each of the library's headers. Each of HEADERS gets a stand-in that
# stops the host compiler. Each of BUNDLED gets an empty library, since builds take it for granted
# and often never call it. Those of SEPARATE get none, so that a search for them fails.
function(cutocl_absent name advice)
  cmake_parse_arguments(PARSE_ARGV 2 its "" PREFIX "HEADERS;BUNDLED;SEPARATE")
  foreach(header ${its_HEADERS})
    file(CONFIGURE OUTPUT ${CUTOCL_BUILT_TOOLKIT}/absent/${header} CONTENT
         "#error \"'${header}' belongs to NVIDIA's ${name}, and cutocl does not provide it; ${advice}\"\n")
  endforeach()
  foreach(library ${its_BUNDLED})
    foreach(file lib${library}.so lib${library}_static.a)
      file(CONFIGURE OUTPUT ${CUTOCL_BUILT_TOOLKIT}/absent/${file} CONTENT
           "/* An empty linker script: cutocl does not provide this part of ${name}. */\n")
    endforeach()
  endforeach()
  if(its_SEPARATE AND NOT its_BUNDLED AND its_HEADERS)
    string(TOUPPER ${name} upper)
    string(TOLOWER ${name} lower)
    set_property(GLOBAL APPEND PROPERTY CUTOCL_ABSENT_PACKAGES ${name} ${upper} ${lower})
  endif()
  list(APPEND its_BUNDLED ${its_SEPARATE})
  list(JOIN its_BUNDLED " " libraries)
  set_property(GLOBAL APPEND_STRING PROPERTY CUTOCL_ABSENT_ROWS
               "{\"${name}\", \"${advice}\", \"${its_PREFIX}\", \"${libraries}\"},\n")
endfunction()

cutocl_absent(cuSPARSELt "use cusparseSpMM, of cusparse.h"
  PREFIX cusparseLt HEADERS cusparseLt.h SEPARATE cusparseLt)
cutocl_absent(cuSolverSP "use cusolverDn.h, or SuiteSparse on the host"
  PREFIX cusolverSp HEADERS cusolverSp.h cusolverSp_LOWLEVEL_PREVIEW.h)
cutocl_absent(cuSolverRF "use SuiteSparse's KLU on the host" PREFIX cusolverRf HEADERS cusolverRf.h)
cutocl_absent(cuSolverMG "use cusolverDn.h"
  PREFIX cusolverMg HEADERS cusolverMg.h BUNDLED cusolverMg)
cutocl_absent(cuSOLVER "install LAPACKE (Debian: liblapacke-dev), and build cutocl again"
  PREFIX cusolver BUNDLED cusolver cusolver_lapack cusolver_metis)
cutocl_absent(cuDNN "oneDNN offers neural-network primitives on OpenCL"
  PREFIX cudnn HEADERS cudnn.h cudnn_backend.h cudnn_frontend.h cudnn_version.h SEPARATE cudnn)
cutocl_absent(NCCL "use MPI, or oneCCL, on host copies of the data"
  PREFIX nccl HEADERS nccl.h SEPARATE nccl)
cutocl_absent(NPP "OpenCV's UMat functions process images on OpenCL"
  PREFIX npp HEADERS npp.h nppcore.h nppdefs.h nppi.h npps.h
  BUNDLED nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps)
cutocl_absent(cuBLASXt "use cublas_v2.h, with a handle for each device"
  PREFIX cublasXt HEADERS cublasXt.h nvblas.h BUNDLED nvblas)
cutocl_absent(cuBLAS "install CLBlast (Debian: libclblast-dev), and build cutocl again"
  PREFIX cublas SEPARATE cublas cublasLt)
cutocl_absent(CUTLASS "CLBlast offers matrix products on OpenCL" PREFIX cutlass/)
cutocl_absent(cuTENSOR "CLBlast's batched matrix products cover many contractions"
  PREFIX cutensor HEADERS cutensor.h SEPARATE cutensor)
cutocl_absent(cuFFTW "use FFTW itself, or cufft.h" PREFIX cufftw HEADERS cufftw.h BUNDLED cufftw)
cutocl_absent(cuFFT "install VkFFT (Debian: libvkfft-dev), and build cutocl again"
  PREFIX cufft SEPARATE cufft)
cutocl_absent(cuRAND "Random123 offers random numbers in plain C" PREFIX curand BUNDLED curand)
cutocl_absent(nvJPEG "decode on the host with libjpeg-turbo"
  PREFIX nvjpeg HEADERS nvjpeg.h BUNDLED nvjpeg)
cutocl_absent(NVRTC "cutocl's nvrtc.h and -lnvrtc are all that a program needs"
  PREFIX nvrtc BUNDLED nvrtc nvrtc-builtins)
cutocl_absent(nvJitLink "clLinkProgram links OpenCL programs at run time"
  PREFIX nvJitLink HEADERS nvJitLink.h BUNDLED nvJitLink)
cutocl_absent(libNVVM "generate CUDA source for NVRTC, or OpenCL C"
  PREFIX nvvm.h HEADERS nvvm.h BUNDLED nvvm)
cutocl_absent(nvGRAPH "Spla offers graph algorithms on OpenCL"
  PREFIX nvgraph HEADERS nvgraph.h SEPARATE nvgraph)
cutocl_absent(NVSHMEM "use MPI on host copies of the data"
  PREFIX nvshmem HEADERS nvshmem.h nvshmemx.h SEPARATE nvshmem)
cutocl_absent(TensorRT "OpenVINO runs inference on OpenCL"
  PREFIX NvInfer HEADERS NvInfer.h SEPARATE nvinfer)
cutocl_absent(cuFile "read into host memory, and copy from there"
  PREFIX cufile HEADERS cufile.h BUNDLED cufile)
cutocl_absent(CUPTI "CUTOCL_PROFILE writes a trace of kernels and copies"
  PREFIX cupti HEADERS cupti.h BUNDLED cupti)
cutocl_absent(OptiX "OpenCL has no counterpart, so leave this code out" PREFIX optix HEADERS optix.h)
cutocl_absent("EGL interoperation" "copy through host memory"
  PREFIX cuda_egl_interop HEADERS cuda_egl_interop.h)
cutocl_absent("EGL interoperation" "copy through host memory" PREFIX cudaEGL HEADERS cudaEGL.h)
cutocl_absent("VDPAU interoperation" "copy through host memory"
  PREFIX cuda_vdpau_interop HEADERS cuda_vdpau_interop.h)
cutocl_absent("VDPAU interoperation" "copy through host memory" PREFIX cudaVDPAU HEADERS cudaVDPAU.h)
set(cccl "install CCCL (PyPI: nvidia-cuda-cccl, conda-forge: cccl), or add its folder with -I")
cutocl_absent(Thrust "${cccl}" PREFIX thrust/)
cutocl_absent(CUB "${cccl}" PREFIX cub/)
cutocl_absent(libcu++ "${cccl}" PREFIX cuda/)
# Nothing in these is ever called: cutocl's NVTX and NVML are all in their headers.
cutocl_absent(CUDA "cutocl's runtime takes its place" PREFIX crt/ BUNDLED culibos nvToolsExt nvidia-ml)

get_property(rows GLOBAL PROPERTY CUTOCL_ABSENT_ROWS)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/translator/absent_libraries.inc CONTENT "${rows}")
install(DIRECTORY ${CUTOCL_BUILT_TOOLKIT}/absent DESTINATION ${CUTOCL_TOOLKIT} COMPONENT runtime)
