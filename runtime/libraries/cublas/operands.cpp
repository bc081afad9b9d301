// Checks a routine's arguments, and reads its factors.
#include "cublas/operands.h"

#include <cstring>

namespace cutocl::libraries::blas {
namespace {

constexpr TypeInfo kTypes[] = {
    {CUDA_R_32F, "float", 4, CUDA_R_32F},   {CUDA_R_64F, "double", 8, CUDA_R_64F},
    {CUDA_C_32F, "float2", 8, CUDA_C_32F},  {CUDA_C_64F, "double2", 16, CUDA_C_64F},
    {CUDA_R_16F, "half", 2, CUDA_R_32F},    {CUDA_R_16BF, "bfloat", 2, CUDA_R_32F},
    {CUDA_R_8I, "char", 1, CUDA_R_32F},     {CUDA_R_32I, "int", 4, CUDA_R_64F},
    {CUDA_R_64I, "long", 8, CUDA_R_64F},    {CUDA_R_8F_E4M3, "e4m3", 1, CUDA_R_32F},
    {CUDA_R_8F_E5M2, "e5m2", 1, CUDA_R_32F}};

template <class T> T read_as(const void *bytes) {
  T value;
  std::memcpy(static_cast<void *>(&value), bytes, sizeof value);
  return value;
}

Number decode(const void *bytes, Type type) {
  switch (type) {
  case CUDA_R_16F:
    return __half2float(read_as<__half>(bytes));
  case CUDA_R_32F:
    return read_as<float>(bytes);
  case CUDA_R_64F:
    return read_as<double>(bytes);
  case CUDA_C_32F:
    return read_as<std::complex<float>>(bytes);
  case CUDA_C_64F:
    return read_as<Number>(bytes);
  case CUDA_R_32I:
    return read_as<int>(bytes);
  default:
    fail(cudaErrorNotSupported, concat("a factor cannot be of type ", info_of(type).name));
  }
}

}  // namespace

const TypeInfo &info_of(Type type) {
  for (const TypeInfo &info : kTypes)
    if (info.type == type)
      return info;
  fail(cudaErrorNotSupported, concat("cudaDataType ", static_cast<int>(type), " is not supported"));
}

Factor::Factor(const cublasContext &handle, Data data) {
  if (!data.pointer)
    fail(cudaErrorInvalidValue, "a factor is null");
  if (handle.pointer_mode == CUBLAS_POINTER_MODE_DEVICE)
    on_device_ = data;
  else
    value_ = decode(data.pointer, data.type);
}

Number Factor::value(Queue &queue) const {
  if (!on_device_.pointer)
    return value_;
  std::array<char, sizeof(Number)> bytes = {};
  queue.read("a factor", on_device_.pointer, info_of(on_device_.type).size, bytes.data());
  return decode(bytes.data(), on_device_.type);
}

Int Shape::span() const {
  return 1 + (rows - 1) * std::abs(row_step) + (columns - 1) * std::abs(column_step) +
         (count - 1) * std::abs(batch_step);
}

Operand vector(const char *name, Data data, Int n, Int step) {
  if (n < 0)
    fail(cudaErrorInvalidValue, concat(name, " has a negative size"));
  return {name, data, {.rows = n, .row_step = step, .column_step = std::max<Int>(n, 1)}};
}

Operand stepping_vector(const char *name, Data data, Int n, Int step) {
  if (step == 0)
    fail(cudaErrorInvalidValue, concat("the increment of ", name, " is 0"));
  return vector(name, data, n, step);
}

Operand matrix(const char *name, Data data, Int rows, Int columns, Int ld, Int count,
               Int batch_step) {
  if (rows < 0 || columns < 0 || count < 0)
    fail(cudaErrorInvalidValue, concat(name, " has a negative size"));
  if (ld < std::max<Int>(rows, 1))
    fail(cudaErrorInvalidValue,
         concat(name, " has ", rows, " rows, but a leading dimension of ", ld));
  if (batch_step < 0 && count > 1)
    fail(cudaErrorNotSupported, concat(name, " has a negative stride"));
  return {name, data, {rows, columns, count, 1, ld, batch_step}};
}

Operand matrix(const char *name, cublasOperation_t operation, Data data, Int rows, Int columns,
               Int ld, Int count, Int batch_step) {
  if (static_cast<unsigned>(operation) > CUBLAS_OP_C)
    fail(cudaErrorInvalidValue, concat("the operation on ", name, " is not N, T or C"));
  if (operation != CUBLAS_OP_N)
    std::swap(rows, columns);
  return matrix(name, data, rows, columns, ld, count, batch_step);
}

}  // namespace cutocl::libraries::blas
