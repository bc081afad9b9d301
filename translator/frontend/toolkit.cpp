#include "frontend/toolkit.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <array>

namespace cutocl::frontend {
namespace {

constexpr std::string_view kNoCounterpart = "OpenCL has no counterpart; leave this code out";

constexpr auto kLibraries = std::to_array<Library>({
    {"cusparse", "cuSPARSE", "ViennaCL and clSPARSE offer sparse algebra on OpenCL"},
    {"cusolver", "cuSOLVER", "clMAGMA and ViennaCL offer solvers on OpenCL"},
    {"cudnn", "cuDNN", "oneDNN offers neural-network primitives on OpenCL"},
    {"nccl", "NCCL", "use MPI, or oneCCL, on host copies of the data"},
    {"npp", "NPP", "OpenCV's UMat functions process images on OpenCL"},
    {"cublas", "cuBLAS", "CLBlast offers BLAS on OpenCL"},
    {"cutlass/", "CUTLASS", "CLBlast offers matrix products on OpenCL"},
    {"cutensor", "cuTENSOR", "CLBlast's batched matrix products cover many contractions"},
    {"cufft", "cuFFT", "VkFFT offers Fourier transforms on OpenCL"},
    {"curand", "cuRAND", "Random123 offers random numbers in plain C"},
    {"nvjpeg", "nvJPEG", "decode on the host with libjpeg-turbo"},
    {"nvrtc", "NVRTC", "translate the kernels beforehand with 'cutocl translate --kernels-only'"},
    {"nvgraph", "nvGRAPH", "Spla offers graph algorithms on OpenCL"},
    {"nvshmem", "NVSHMEM", "use MPI on host copies of the data"},
    {"nvml.h", "NVML", "clGetDeviceInfo describes an OpenCL device"},
    {"NvInfer", "TensorRT", "OpenVINO runs inference on OpenCL"},
    {"cufile", "cuFile", "read into host memory, and copy from there"},
    {"cupti", "CUPTI", "OpenCL's event profiling times commands"},
    {"optix", "OptiX", kNoCounterpart},
    {"mma.h", "WMMA", "write the product with loops, or use CLBlast"},
    {"cuda_gl_interop", "OpenGL interoperation", "copy through host memory"},
    {"thrust/", "Thrust", "install Thrust (Debian: libthrust-dev), or add its folder with -I"},
    {"cub/", "CUB", "install CUB (Debian: libcub-dev), or add its folder with -I"},
    {"cuda/", "libcu++", "use the std:: header of the same name, or CUDA's own functions"},
});

bool has_toolkit_mark(llvm::StringRef folder) {
  return llvm::sys::fs::exists(folder + "/crt/device_functions.hpp");
}

}  // namespace

bool is_toolkit_folder(const std::string &folder) {
  const llvm::StringRef trimmed = llvm::StringRef(folder).rtrim('/');
  return has_toolkit_mark(trimmed) || (llvm::sys::path::filename(trimmed) == "cccl" &&
                                       has_toolkit_mark(llvm::sys::path::parent_path(trimmed)));
}

std::optional<Library> library_of_header(std::string_view header) {
  for (const Library &library : kLibraries)
    if (header.starts_with(library.header_prefix))
      return library;
  return std::nullopt;
}

}  // namespace cutocl::frontend
