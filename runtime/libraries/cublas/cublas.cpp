// cuBLAS's exported functions: those for handles and copies, and each row of the routines' table.
#include "cublas/routines.h"

using namespace cutocl::libraries;
using namespace cutocl::libraries::blas;

namespace {

struct StatusText {
  cublasStatus_t status;
  const char *name, *meaning;
};

#define CUTOCL_STATUS(name, meaning) {CUBLAS_STATUS_##name, "CUBLAS_STATUS_" #name, meaning}
constexpr StatusText kStatusTexts[] = {
    CUTOCL_STATUS(SUCCESS, "success"),
    CUTOCL_STATUS(NOT_INITIALIZED, "the library has not been started"),
    CUTOCL_STATUS(ALLOC_FAILED, "there is not enough memory"),
    CUTOCL_STATUS(INVALID_VALUE, "an argument is invalid"),
    CUTOCL_STATUS(ARCH_MISMATCH, "the device lacks a feature"),
    CUTOCL_STATUS(MAPPING_ERROR, "device memory could not be reached"),
    CUTOCL_STATUS(EXECUTION_FAILED, "a kernel could not be run"),
    CUTOCL_STATUS(INTERNAL_ERROR, "the library has failed"),
    CUTOCL_STATUS(NOT_SUPPORTED, "the request is not supported"),
    CUTOCL_STATUS(LICENSE_ERROR, "a licence is missing")};
#undef CUTOCL_STATUS

StatusText text_of(cublasStatus_t status) {
  for (const StatusText &text : kStatusTexts)
    if (text.status == status)
      return text;
  return {status, "an unknown status", "an unknown status"};
}

template <class T>
cublasStatus_t set_setting(cublasHandle_t handle, T cublasContext::*field, T value) {
  if (!handle)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  handle->*field = value;
  return CUBLAS_STATUS_SUCCESS;
}

template <class T> cublasStatus_t answer(T *result, T value) {
  if (!result)
    return CUBLAS_STATUS_INVALID_VALUE;
  *result = value;
  return CUBLAS_STATUS_SUCCESS;
}

template <class T>
cublasStatus_t get_setting(cublasHandle_t handle, T cublasContext::*field, T *result) {
  return handle ? answer(result, handle->*field) : CUBLAS_STATUS_NOT_INITIALIZED;
}

/// Without a stream, the copy is complete on return.
cublasStatus_t copy_matrix(int rows, int columns, int size, const void *from, int from_ld, void *to,
                           int to_ld, std::optional<cudaStream_t> stream = {}) {
  if (rows < 0 || columns < 0 || size <= 0 || from_ld <= 0 || to_ld <= 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  const size_t bytes = size;
  const cudaError_t error =
      stream ? cudaMemcpy2DAsync(to, to_ld * bytes, from, from_ld * bytes, rows * bytes, columns,
                                 cudaMemcpyDefault, *stream)
             : cudaMemcpy2D(to, to_ld * bytes, from, from_ld * bytes, rows * bytes, columns,
                            cudaMemcpyDefault);
  return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
  if (!handle || cudaFree(nullptr) != cudaSuccess)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  *handle = new (std::nothrow) cublasContext;
  return *handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  if (!handle)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  cudaDeviceSynchronize();  // as cuBLAS documents
  release_unless_unloading(std::move(handle->workspace));
  delete handle;
  return CUBLAS_STATUS_SUCCESS;
}

cublasHandle_t cutoclLegacyBlasHandle() {
  static cublasHandle_t handle = new cublasContext;
  int device = 0;
  return cudaGetDevice(&device) == cudaSuccess ? handle : nullptr;
}

cublasStatus_t *cutoclLegacyBlasError() {
  static thread_local cublasStatus_t error = CUBLAS_STATUS_SUCCESS;
  return &error;
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int *version) {
  return answer(version, CUBLAS_VERSION);
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
  const int parts[] = {CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH};
  return type <= PATCH_LEVEL ? answer(value, parts[type]) : CUBLAS_STATUS_INVALID_VALUE;
}

const char *cublasGetStatusName(cublasStatus_t status) { return text_of(status).name; }
const char *cublasGetStatusString(cublasStatus_t status) { return text_of(status).meaning; }

#define CUTOCL_SETTING(Name, T, field)                                                             \
  cublasStatus_t cublasSet##Name(cublasHandle_t handle, T value) {                                 \
    return set_setting(handle, &cublasContext::field, value);                                      \
  }                                                                                                \
  cublasStatus_t cublasGet##Name(cublasHandle_t handle, std::add_pointer_t<T> value) {             \
    return get_setting(handle, &cublasContext::field, value);                                      \
  }
CUTOCL_SETTING(Stream_v2, cudaStream_t, stream)
CUTOCL_SETTING(PointerMode_v2, cublasPointerMode_t, pointer_mode)
CUTOCL_SETTING(MathMode, cublasMath_t, math_mode)
CUTOCL_SETTING(AtomicsMode, cublasAtomicsMode_t, atomics_mode)

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *, size_t) {
  return handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;  // it has its own
}

// A vector is a matrix of one row, and the addresses decide the direction.
#define CUTOCL_COPIES(Way)                                                                         \
  cublasStatus_t cublas##Way##Vector(int n, int size, const void *from, int from_step, void *to,   \
                                     int to_step) {                                                \
    return copy_matrix(1, n, size, from, from_step, to, to_step);                                  \
  }                                                                                                \
  cublasStatus_t cublas##Way##VectorAsync(int n, int size, const void *from, int from_step,        \
                                          void *to, int to_step, cudaStream_t stream) {            \
    return copy_matrix(1, n, size, from, from_step, to, to_step, stream);                          \
  }                                                                                                \
  cublasStatus_t cublas##Way##Matrix(int rows, int columns, int size, const void *from,            \
                                     int from_ld, void *to, int to_ld) {                           \
    return copy_matrix(rows, columns, size, from, from_ld, to, to_ld);                             \
  }                                                                                                \
  cublasStatus_t cublas##Way##MatrixAsync(int rows, int columns, int size, const void *from,       \
                                          int from_ld, void *to, int to_ld, cudaStream_t stream) { \
    return copy_matrix(rows, columns, size, from, from_ld, to, to_ld, stream);                     \
  }
CUTOCL_COPIES(Set)
CUTOCL_COPIES(Get)

#define CUTOCL_UNWRAP(...) __VA_ARGS__
#define CUTOCL_ROUTINE(name, suffix, function, arguments, ...)                                     \
  cublasStatus_t cublas##name##_v2##suffix(cublasHandle_t handle, __VA_ARGS__) {                   \
    if (!handle)                                                                                   \
      return CUBLAS_STATUS_NOT_INITIALIZED;                                                        \
    try {                                                                                          \
      blas::function({"cublas" #name #suffix, *handle}, CUTOCL_UNWRAP arguments);                  \
      return CUBLAS_STATUS_SUCCESS;                                                                \
    } catch (...) {                                                                                \
      return status_of_exception("cublas" #name #suffix);                                          \
    }                                                                                              \
  }
__CUTOCL_BLAS_ROUTINES(CUTOCL_ROUTINE)
