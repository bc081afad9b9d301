// cuSPARSE's exported functions: each row of the two tables, and what those rows do to descriptors.
#include "cusparse/routines.h"

#include <cstring>

namespace cutocl::libraries::sparse {
namespace {

struct StatusText {
  const char *name, *meaning;
};

/// In the order of the statuses.
constexpr StatusText kStatusTexts[] = {
    {"CUSPARSE_STATUS_SUCCESS", "success"},
    {"CUSPARSE_STATUS_NOT_INITIALIZED", "initialization error"},
    {"CUSPARSE_STATUS_ALLOC_FAILED", "out of memory"},
    {"CUSPARSE_STATUS_INVALID_VALUE", "invalid value"},
    {"CUSPARSE_STATUS_ARCH_MISMATCH", "architecture mismatch"},
    {"CUSPARSE_STATUS_MAPPING_ERROR", "texture memory mapping error"},
    {"CUSPARSE_STATUS_EXECUTION_FAILED", "kernel launch failure"},
    {"CUSPARSE_STATUS_INTERNAL_ERROR", "internal error"},
    {"CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED", "matrix type not supported"},
    {"CUSPARSE_STATUS_ZERO_PIVOT", "zero pivot"},
    {"CUSPARSE_STATUS_NOT_SUPPORTED", "operation not supported"},
    {"CUSPARSE_STATUS_INSUFFICIENT_RESOURCES", "insufficient resources"}};

StatusText text_of(cusparseStatus_t status) {
  if (static_cast<size_t>(status) < std::size(kStatusTexts))
    return kStatusTexts[status];
  return {"unrecognized error code", "unrecognized error code"};
}

cusparseStatus_t status_of_exception(const char *call) noexcept {
  const cudaError_t error = report_exception(call);
  return error == cudaErrorInvalidValue       ? CUSPARSE_STATUS_INVALID_VALUE
         : error == cudaErrorNotSupported     ? CUSPARSE_STATUS_NOT_SUPPORTED
         : error == cudaErrorMemoryAllocation ? CUSPARSE_STATUS_ALLOC_FAILED
         : error == cudaErrorNoDevice         ? CUSPARSE_STATUS_NOT_INITIALIZED
                                              : CUSPARSE_STATUS_EXECUTION_FAILED;
}

template <class Object, class... Parts> void create(Object **result, const Parts &...parts) {
  Object *&place = deref(result);
  place = new Object{parts...};
}

void destroy(cusparseHandle_t handle) {
  release_unless_unloading(std::move(deref(handle).workspace));
  delete handle;
}

int version_part(libraryPropertyType type) {
  return std::array{CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR,
                    CUSPARSE_VER_PATCH}[at_most(type, PATCH_LEVEL)];
}

/// No routine uses the program's buffer. Some tell a question from an order by a null buffer, which
/// is what an allocation of no bytes gives.
template <class Size> void ask(Size *bytes) { deref(bytes) = 128; }

/// Gives the program fields of an object. The rest are more pairs of a result and its field.
template <class Object, class Result, class Field, class... Rest>
void tell(const Object *object, Result *result, Field field, Rest... rest) {
  if constexpr (std::is_same_v<Result, void *>)
    deref(result) = const_cast<void *>(deref(object).*field);
  else
    deref(result) = deref(object).*field;
  if constexpr (sizeof...(rest) > 0)
    tell(object, rest...);
}

template <class Pointer>
void tell_matrix(cusparseFormat_t format, const Sparse *matrix, Int *rows, Int *columns, Int *count,
                 Pointer *of_rows, Pointer *of_columns, Pointer *values,
                 cusparseIndexType_t *row_type, cusparseIndexType_t *column_type,
                 cusparseIndexBase_t *base, Type *type) {
  require(deref(matrix).format == format);
  tell(matrix, rows, &Sparse::rows, columns, &Sparse::columns, count, &Sparse::count, of_rows,
       &Sparse::row_pointer, of_columns, &Sparse::column_pointer, values, &Sparse::values, row_type,
       &Sparse::row_type, column_type, &Sparse::column_type, base, &Sparse::base, type,
       &Sparse::type);
}

void point(cusparseFormat_t format, Sparse &matrix, void *of_rows, void *of_columns, void *values) {
  require(matrix.format == format);
  matrix.row_pointer = of_rows;
  matrix.column_pointer = of_columns;
  matrix.values = values;
}

void set_batch(Matrix &matrix, int count, Int stride) {
  require(count > 0 && stride >= 0);
  matrix.batch = count;
  matrix.stride = stride;
}

void set_batch(Sparse &matrix, int count, Int stride, Int offsets_stride) {
  require(offsets_stride >= 0);
  set_batch(matrix, count, stride);
  matrix.offsets_stride = offsets_stride;
}

/// Each attribute is an enumeration of two values.
bool Sparse::*flag_of(cusparseSpMatAttribute_t attribute, const void *data, size_t bytes) {
  require(data && bytes == sizeof(int));
  return at_most(attribute, CUSPARSE_SPMAT_DIAG_TYPE) == CUSPARSE_SPMAT_FILL_MODE
             ? &Sparse::is_upper
             : &Sparse::has_unit_diagonal;
}

void get_attribute(const Sparse &matrix, cusparseSpMatAttribute_t attribute, void *data,
                   size_t bytes) {
  const int value = matrix.*flag_of(attribute, data, bytes);
  std::memcpy(data, &value, bytes);
}

void set_attribute(Sparse &matrix, cusparseSpMatAttribute_t attribute, void *data, size_t bytes) {
  bool &flag = matrix.*flag_of(attribute, data, bytes);
  int value = 0;
  std::memcpy(&value, data, bytes);
  flag = at_most(value, 1);
}

cusparseMatDescr style_of(cusparseMatDescr_t descr) { return descr ? *descr : cusparseMatDescr{}; }

}  // namespace

void Call::find(int *result, const std::function<int(Queue &)> &work) const {
  require(result != nullptr);
  if (!has_scalars_on_device())
    return submit_now([&](Queue &queue) { *result = work(queue); });
  submit([=](Queue &queue) {
    const int value = work(queue);
    queue.write("the result", result, sizeof value, &value);
  });
}

}  // namespace cutocl::libraries::sparse

using namespace cutocl::libraries;
using namespace cutocl::libraries::sparse;

const char *cusparseGetErrorName(cusparseStatus_t status) { return text_of(status).name; }
const char *cusparseGetErrorString(cusparseStatus_t status) { return text_of(status).meaning; }

cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t descr) { return style_of(descr).kind; }
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t descr) { return style_of(descr).half; }
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t descr) {
  return style_of(descr).diagonal;
}
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t descr) {
  return style_of(descr).base;
}

// Buffers and choices of algorithm are ignored.
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define CUTOCL_FUNCTION(name, action, ...)                                                         \
  cusparseStatus_t name(__VA_ARGS__) try {                                                         \
    action;                                                                                        \
    return CUSPARSE_STATUS_SUCCESS;                                                                \
  } catch (...) {                                                                                  \
    return status_of_exception(#name);                                                             \
  }
__CUTOCL_SPARSE_DESCRIPTORS(CUTOCL_FUNCTION)

#define CUTOCL_ROUTINE(name, action, ...)                                                          \
  cusparseStatus_t name(cusparseHandle_t handle, __VA_ARGS__) try {                                \
    [[maybe_unused]] const Call call = {#name, deref(handle)};                                     \
    action;                                                                                        \
    return CUSPARSE_STATUS_SUCCESS;                                                                \
  } catch (...) {                                                                                  \
    return status_of_exception(#name);                                                             \
  }
__CUTOCL_SPARSE_ROUTINES(CUTOCL_ROUTINE)
