// Reads and writes numbers of each type, and builds kernels for them.
#include "numbers/numbers.h"

#include <cuda_bf16.h>

#include <cstring>

#include "numbers.cl.h"
#include "soft_doubles.cl.h"

namespace cutocl::libraries {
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

template <class T> void write_as(void *bytes, T value) { std::memcpy(bytes, &value, sizeof value); }

}  // namespace

Number decode(const void *bytes, Type type) {
  switch (type) {
  case CUDA_R_16F:
    return __half2float(read_as<__half>(bytes));
  case CUDA_R_16BF:
    return __bfloat162float(read_as<__nv_bfloat16>(bytes));
  case CUDA_R_8I:
    return read_as<std::int8_t>(bytes);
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
    fail(cudaErrorNotSupported, concat("this routine cannot read the type ", info_of(type).name));
  }
}

void encode(void *bytes, Type type, Number number) {
  const double real = number.real();
  switch (type) {
  case CUDA_R_16F:
    return write_as(bytes, __float2half(static_cast<float>(real)));
  case CUDA_R_16BF:
    return write_as(bytes, __float2bfloat16(static_cast<float>(real)));
  case CUDA_R_8I:
    return write_as(bytes, static_cast<std::int8_t>(real));
  case CUDA_R_32F:
    return write_as(bytes, static_cast<float>(real));
  case CUDA_R_64F:
    return write_as(bytes, real);
  case CUDA_C_32F:
    return write_as(bytes, std::complex<float>(number));
  case CUDA_C_64F:
    return write_as(bytes, number);
  case CUDA_R_32I:
    return write_as(bytes, static_cast<int>(real));
  default:
    fail(cudaErrorNotSupported, concat("this routine cannot write the type ", info_of(type).name));
  }
}

const TypeInfo &info_of(Type type) {
  for (const TypeInfo &info : kTypes)
    if (info.type == type)
      return info;
  fail(cudaErrorNotSupported, concat("cudaDataType ", static_cast<int>(type), " is not supported"));
}

Factor::Factor(bool is_on_device, Data data) {
  if (!data.pointer)
    fail(cudaErrorInvalidValue, "a factor is null");
  if (is_on_device)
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

Arithmetic::Arithmetic(Queue &queue, Type type)
    : queue(queue), type(type), is_soft(is_double(type) && !queue.facts.has_doubles) {
  if (is_soft)
    queue.note_software_doubles();
}

const char *Arithmetic::spelled(Type of) const {
  if (is_soft && is_double(of))
    return is_complex(of) ? "ulong2" : "ulong";
  return info_of(of).name;
}

Kernel Arithmetic::kernel(const char *source, const char *name, Type in, Type out) const {
  static const auto &soft_prelude = *new std::string(concat(soft_doubles_source, numbers_source));
  return {is_soft ? soft_prelude.c_str() : numbers_source, source,
          concat("-DREAL=", spelled(is_double(type) ? CUDA_R_64F : CUDA_R_32F),
                 " -DCOMPLEX=", +is_complex(type), " -DSOFT=", +is_soft, " -DIN=", spelled(in),
                 " -DOUT=", spelled(out)),
          name};
}

Bytes Arithmetic::bytes_of(Number number) const {
  const std::complex<float> single(number);
  Bytes bytes = {{}, is_double(type) ? sizeof number : sizeof single};
  std::memcpy(bytes.data.data(), is_double(type) ? static_cast<const void *>(&number) : &single,
              bytes.size);
  return bytes;
}

}  // namespace cutocl::libraries
