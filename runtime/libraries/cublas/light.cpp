// cuBLASLt: descriptions that hold attributes, and the matrix product with an epilogue.
#include <cublasLt.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cstring>

#include "cublas/backend.h"
#include "cublas/tiles.h"

namespace cutocl::libraries::blas {
namespace {

/// A copy of a description, whose values have up to 8 bytes. One that was never set is 0.
struct Attributes {
  template <class Description> explicit Attributes(const Description *description) {
    std::ranges::copy(deref(description).data, values.begin());
  }

  template <class T> T get(int attribute) const {
    return std::bit_cast<std::array<T, 8 / sizeof(T)>>(values.at(attribute))[0];
  }

  std::array<std::uint64_t, std::extent_v<decltype(cublasLtMatmulDescOpaque_t::data)>> values = {};
};

/// A matrix of the product, as it is stored by columns.
struct Described {
  Described(const char *name, const void *pointer, const Attributes &layout, int operation)
      : is_by_rows(layout.get<int>(CUBLASLT_MATRIX_LAYOUT_ORDER) == CUBLASLT_ORDER_ROW),
        rows(layout.get<Int>(CUBLASLT_MATRIX_LAYOUT_ROWS)),
        columns(layout.get<Int>(CUBLASLT_MATRIX_LAYOUT_COLS)),
        operand(matrix(name, is_by_rows ? CUBLAS_OP_T : CUBLAS_OP_N,
                       {pointer, layout.get<Type>(CUBLASLT_MATRIX_LAYOUT_TYPE)}, rows, columns,
                       layout.get<Int>(CUBLASLT_MATRIX_LAYOUT_LD),
                       layout.get<int>(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT),
                       layout.get<Int>(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET))),
        transpose(to_clblast(static_cast<cublasOperation_t>(operation), operand.data.type)) {
    using enum clblast::Transpose;
    if (layout.get<int>(CUBLASLT_MATRIX_LAYOUT_ORDER) > CUBLASLT_ORDER_ROW ||
        (is_by_rows && transpose == kConjugate))
      fail(cudaErrorNotSupported, concat("the order of ", name, " is not supported"));
    if (transpose != kNo)
      std::swap(rows, columns);
    if (is_by_rows)
      transpose = transpose == kNo ? kYes : kNo;
  }

  View locate(Work &work) const {
    const View view = work.locate(operand);
    return is_by_rows ? view.transposed() : view;
  }

  StoredFactor factor() const { return {operand, transpose != clblast::Transpose::kNo}; }

  bool is_by_rows;
  Int rows, columns;  // after the operation
  Operand operand;
  clblast::Transpose transpose;
};

Number read_scale(Work &work, const Attributes &product, int attribute) {
  float scale = 1;
  if (const auto *pointer = product.get<const void *>(attribute))
    work.queue.read("a scale", pointer, sizeof scale, &scale);
  return scale;
}

/// The bits of an epilogue that have no name of their own.
constexpr int kBackThroughRelu = 8, kSumsResult = 16, kBackThroughGelu = 64, kHasAuxiliary = 128;

/// The type that the attribute gives, or else the usual one beside such a result.
Type type_beside(const Attributes &product, int attribute, Type result) {
  const bool is_fp8 = result == CUDA_R_8F_E4M3 || result == CUDA_R_8F_E5M2;
  const int given = product.get<int>(attribute);
  return given >= 0 ? static_cast<Type>(given) : is_fp8 ? CUDA_R_16BF : result;
}

Operand bias_of(const Attributes &product, Type result, Int rows, Int count) {
  const Data data(product.get<const void *>(CUBLASLT_MATMUL_DESC_BIAS_POINTER),
                  type_beside(product, CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, result));
  const Int step = product.get<Int>(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE);
  return matrix("the bias", data, rows, 1, rows, step != 0 ? count : 1, step);
}

/// ReLU's has a bit for each element, and GELU's the element itself.
Operand auxiliary_of(const Attributes &product, Type result, const Shape &shape, bool is_mask) {
  const Int unit = is_mask ? CHAR_BIT : 1;
  const Data data(product.get<const void *>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER),
                  is_mask
                      ? CUDA_R_8I
                      : type_beside(product, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, result));
  return matrix("the auxiliary matrix", data, (shape.rows + unit - 1) / unit, shape.columns,
                product.get<Int>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD) / unit, shape.count,
                product.get<Int>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE) / unit);
}

/// The bias for each column of each matrix.
View repeated(View bias) {
  bias.column_step = 0;
  bias.batch_step = bias.count > 1 ? bias.batch_step : 0;
  return bias;
}

void store_bias_gradient(Work &work, const Attributes &product, const View &terms, Type result) {
  work.each_element("sum_rows", terms.type,
                    work.locate(bias_of(product, result, terms.rows, terms.count)), terms,
                    terms.columns);
}

void apply_activation(Work &work, const Attributes &product, const View &sum, Type result) {
  const int epilogue = product.get<int>(CUBLASLT_MATMUL_DESC_EPILOGUE);
  if (epilogue & kHasAuxiliary) {
    const Operand auxiliary =
        auxiliary_of(product, result, sum, epilogue & (CUBLASLT_EPILOGUE_RELU | kBackThroughRelu));
    if (epilogue & CUBLASLT_EPILOGUE_RELU)
      work.each_element("keep_signs", sum.type, work.locate(auxiliary), sum, sum.rows);
    else if (epilogue & CUBLASLT_EPILOGUE_GELU)
      work.convert(work.locate(auxiliary), sum);
    else if (epilogue & kBackThroughRelu)
      work.each_element("back_through_relu", sum.type, sum, work.locate(auxiliary));
    else
      work.each_element("back_through_gelu", sum.type, sum, work.read(auxiliary));
  }
  if (epilogue & (CUBLASLT_EPILOGUE_RELU | CUBLASLT_EPILOGUE_GELU))
    work.each_element("activate", sum.type, sum, epilogue & CUBLASLT_EPILOGUE_GELU);
}

void apply_epilogue(Work &work, const Attributes &product, const View &sum, Type result) {
  const int epilogue = product.get<int>(CUBLASLT_MATMUL_DESC_EPILOGUE);
  if (epilogue & CUBLASLT_EPILOGUE_BIAS)
    work.combine(sum, 1, sum, 1,
                 repeated(work.read(bias_of(product, result, sum.rows, sum.count))));
  apply_activation(work, product, sum, result);
  if (epilogue & kSumsResult)
    store_bias_gradient(work, product, sum, result);
  if (const auto *peak = product.get<const float *>(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER))
    store_peak(work, sum, work.locate(vector("the largest magnitude", peak, 1, 1)));
  if (const Number scale = read_scale(work, product, CUBLASLT_MATMUL_DESC_D_SCALE_POINTER);
      scale != 1.0)
    work.combine(sum, scale, sum, 0, sum);
}

/// The type of the arithmetic. Fails unless the product can be made.
Type check_product(const Attributes &product, const std::array<Described, 4> &matrices) {
  const auto &[a, b, c, d] = matrices;
  const Type arithmetic =
      info_of(
          factor(nullptr, product.get<int>(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE), d.operand.data.type)
              .type)
          .arithmetic;
  if (a.columns != b.rows || a.rows != d.rows || b.columns != d.columns || c.rows != d.rows ||
      c.columns != d.columns)
    fail(cudaErrorInvalidValue, "the sizes of the matrices do not agree");
  for (const Described &each : matrices) {
    const Type type = each.operand.data.type;
    const bool is_fit =
        type == CUDA_R_8I ? &each == &a || &each == &b : info_of(type).arithmetic == arithmetic;
    if (!is_fit || each.operand.shape.count != d.operand.shape.count)
      fail(cudaErrorNotSupported,
           concat("the type or batch size of ", each.operand.name, " does not suit the others"));
  }
  constexpr std::array kEpilogues = {CUBLASLT_EPILOGUE_RELU,          CUBLASLT_EPILOGUE_BIAS,
                                     CUBLASLT_EPILOGUE_RELU_BIAS,     CUBLASLT_EPILOGUE_GELU,
                                     CUBLASLT_EPILOGUE_GELU_BIAS,     CUBLASLT_EPILOGUE_RELU_AUX,
                                     CUBLASLT_EPILOGUE_RELU_AUX_BIAS, CUBLASLT_EPILOGUE_DRELU,
                                     CUBLASLT_EPILOGUE_DRELU_BGRAD,   CUBLASLT_EPILOGUE_GELU_AUX,
                                     CUBLASLT_EPILOGUE_GELU_AUX_BIAS, CUBLASLT_EPILOGUE_DGELU,
                                     CUBLASLT_EPILOGUE_DGELU_BGRAD,   CUBLASLT_EPILOGUE_BGRADA,
                                     CUBLASLT_EPILOGUE_BGRADB};
  const int epilogue = product.get<int>(CUBLASLT_MATMUL_DESC_EPILOGUE);
  if ((epilogue != CUBLASLT_EPILOGUE_DEFAULT &&
       (std::ranges::count(kEpilogues, epilogue) == 0 || is_complex(arithmetic))) ||
      product.get<int>(CUBLASLT_MATMUL_DESC_POINTER_MODE) > CUBLASLT_POINTER_MODE_DEVICE)
    fail(cudaErrorNotSupported, "this epilogue or pointer mode is not supported");
  return arithmetic;
}

std::array<Described, 4> describe(const Attributes &product, std::array<const void *, 4> pointers,
                                  std::array<cublasLtMatrixLayout_t, 4> layouts) {
  return {
      {{"A", pointers[0], Attributes(layouts[0]), product.get<int>(CUBLASLT_MATMUL_DESC_TRANSA)},
       {"B", pointers[1], Attributes(layouts[1]), product.get<int>(CUBLASLT_MATMUL_DESC_TRANSB)},
       {"C", pointers[2], Attributes(layouts[2]), CUBLAS_OP_N},
       {"D", pointers[3], Attributes(layouts[3]), CUBLAS_OP_N}}};
}

/// Whether the product's own kernel can do all that follows it.
bool needs_no_epilogue(const Attributes &product, Type c, Type d) {
  const int epilogue = product.get<int>(CUBLASLT_MATMUL_DESC_EPILOGUE);
  return c == d && !product.get<const void *>(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER) &&
         !product.get<const void *>(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER) &&
         (epilogue == CUBLASLT_EPILOGUE_DEFAULT ||
          (epilogue == CUBLASLT_EPILOGUE_BIAS &&
           type_beside(product, CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, d) == d));
}

void multiply_described(Work &work, const Attributes &product, Number alpha, Number beta,
                        const std::array<Described, 4> &matrices) {
  const auto &[a, b, c, d] = matrices;
  alpha *= read_scale(work, product, CUBLASLT_MATMUL_DESC_A_SCALE_POINTER) *
           read_scale(work, product, CUBLASLT_MATMUL_DESC_B_SCALE_POINTER);
  beta *= read_scale(work, product, CUBLASLT_MATMUL_DESC_C_SCALE_POINTER);
  const View result = d.locate(work);
  const Terms terms = {
      alpha, beta, a.factor(), b.factor(),
      factor(nullptr, product.get<int>(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE), result.type)
          .allows_tf32};
  const auto is_tiled = [&](Type into) {
    const Type factors = a.operand.data.type;
    return factors == b.operand.data.type &&
           is_for_tiles(work.queue, factors, into, result, a.columns) &&
           (work.type == CUDA_R_32F || factors == CUDA_R_8I);
  };
  if (needs_no_epilogue(product, c.operand.data.type, result.type) && is_tiled(result.type)) {
    Destination to = {beta != 0.0 ? c.locate(work) : result, result};
    if (product.get<int>(CUBLASLT_MATMUL_DESC_EPILOGUE) == CUBLASLT_EPILOGUE_BIAS)
      to.bias = repeated(work.locate(bias_of(product, result.type, result.rows, result.count)));
    Work single(work.queue, CUDA_R_32F);
    return multiply_in_tiles(single, terms, to);
  }
  const View sum = work.scratch(result, work.type);
  if (beta != 0.0)
    work.convert(sum, c.locate(work));
  if (alpha == 0.0 || a.columns == 0)
    work.combine(sum, beta, sum, 0, sum);
  else if (is_tiled(sum.type))
    multiply_in_tiles(work, terms, Destination{sum, sum});
  else
    multiply(work, a.transpose, b.transpose, a.columns,
             {alpha, beta, work.read(a.operand), work.read(b.operand), sum});
  apply_epilogue(work, product, sum, result.type);
  if (const int epilogue = product.get<int>(CUBLASLT_MATMUL_DESC_EPILOGUE);
      epilogue >= CUBLASLT_EPILOGUE_BGRADA) {
    // Either is summed over the inner dimension, which for B is the rows.
    const Described &factor = epilogue == CUBLASLT_EPILOGUE_BGRADA ? a : b;
    const View stored = work.read(factor.operand);
    const bool is_across = (factor.transpose != clblast::Transpose::kNo) == (&factor == &a);
    store_bias_gradient(work, product, is_across ? stored.transposed() : stored, result.type);
  }
  work.convert(result, sum);
}

template <class Body>
cublasStatus_t light_call(const Body &body, const char *name = __builtin_FUNCTION()) {
  try {
    body();
    return CUBLAS_STATUS_SUCCESS;
  } catch (...) {
    return status_of_exception(name);
  }
}

template <class Object> std::uint64_t &word_of(Object *object, size_t attribute) {
  require(attribute < std::size(deref(object).data));
  return object->data[attribute];
}

template <class Object>
cublasStatus_t initialise(Object *object,
                          std::initializer_list<std::pair<int, std::uint64_t>> values) {
  return light_call([&] {
    deref(object) = {};
    for (const auto &[attribute, value] : values)
      word_of(object, attribute) = value;
  });
}

template <class Object, class... Settings>
cublasStatus_t create(Object **object, cublasStatus_t (*init)(Object *, Settings...),
                      Settings... settings) {
  const cublasStatus_t status = light_call([&] {
    Object *&place = deref(object);
    place = new Object;
  });
  return status == CUBLAS_STATUS_SUCCESS ? init(*object, settings...) : status;
}

}  // namespace
}  // namespace cutocl::libraries::blas

using namespace cutocl::libraries;
using namespace cutocl::libraries::blas;

// As in cuBLAS, a cublasHandle_t may stand for a cublasLtHandle_t.

cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
  return cublasCreate_v2(reinterpret_cast<cublasHandle_t *>(handle));
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return cublasDestroy_v2(reinterpret_cast<cublasHandle_t>(handle));
}

cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t layout, cudaDataType type,
                                        uint64_t rows, uint64_t columns, int64_t ld) {
  return initialise(layout, {{CUBLASLT_MATRIX_LAYOUT_TYPE, type},
                             {CUBLASLT_MATRIX_LAYOUT_ROWS, rows},
                             {CUBLASLT_MATRIX_LAYOUT_COLS, columns},
                             {CUBLASLT_MATRIX_LAYOUT_LD, ld},
                             {CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 1}});
}

cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t product, cublasComputeType_t compute,
                                      cudaDataType scale) {
  return initialise(product, {{CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, compute},
                              {CUBLASLT_MATMUL_DESC_SCALE_TYPE, scale},
                              {CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_DEFAULT},
                              {CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, -1},
                              {CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, -1}});
}

cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t preference) {
  return initialise(preference, {});
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t ld) {
  return create(layout, cublasLtMatrixLayoutInit, type, rows, columns, ld);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *product, cublasComputeType_t compute,
                                        cudaDataType scale) {
  return create(product, cublasLtMatmulDescInit, compute, scale);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference) {
  return create(preference, cublasLtMatmulPreferenceInit);
}

#define CUTOCL_LT_OBJECT(Name, Attribute)                                                          \
  cublasStatus_t Name##Destroy(Name##_t object) {                                                  \
    delete object;                                                                                 \
    return CUBLAS_STATUS_SUCCESS;                                                                  \
  }                                                                                                \
  cublasStatus_t Name##SetAttribute(Name##_t object, Attribute attribute, const void *value,       \
                                    size_t size) {                                                 \
    return light_call([&] {                                                                        \
      require(value &&size > 0 && size <= 8);                                                      \
      std::memcpy(&(word_of(object, attribute) = 0), value, size);                                 \
    });                                                                                            \
  }                                                                                                \
  cublasStatus_t Name##GetAttribute(Name##_t object, Attribute attribute, void *value,             \
                                    size_t size, size_t *written) {                                \
    return light_call([&] {                                                                        \
      require(value &&size > 0 && size <= 8);                                                      \
      std::memcpy(value, &word_of(object, attribute), size);                                       \
      if (written)                                                                                 \
        *written = size;                                                                           \
    });                                                                                            \
  }
CUTOCL_LT_OBJECT(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t)
CUTOCL_LT_OBJECT(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t)
CUTOCL_LT_OBJECT(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t)

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t, cublasLtMatmulDesc_t product,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t, int room,
                                              cublasLtMatmulHeuristicResult_t results[],
                                              int *count) {
  return light_call([&] {
    deref(count) = 0;
    require(room > 0);
    const Attributes settings(product);
    check_product(settings, describe(settings, {}, {a, b, c, d}));
    deref(results) = {};  // there is one algorithm, and it needs no workspace
    *count = 1;
  });
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t a_layout,
                              const void *b, cublasLtMatrixLayout_t b_layout, const void *beta,
                              const void *c, cublasLtMatrixLayout_t c_layout, void *d,
                              cublasLtMatrixLayout_t d_layout, const cublasLtMatmulAlgo_t *, void *,
                              size_t, cudaStream_t stream) {
  if (!handle)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  return light_call([&] {
    const Attributes settings(product);
    const auto matrices =
        describe(settings, {a, b, c, d}, {a_layout, b_layout, c_layout, d_layout});
    const Type arithmetic = check_product(settings, matrices);
    const Type scale = settings.get<Type>(CUBLASLT_MATMUL_DESC_SCALE_TYPE);
    cublasContext context = {
        .stream = stream,
        .pointer_mode = settings.get<cublasPointerMode_t>(CUBLASLT_MATMUL_DESC_POINTER_MODE),
        .workspace = reinterpret_cast<cublasHandle_t>(handle)->workspace};
    const Call call = {"cublasLtMatmul", context};
    if (!matrices.back().operand.shape.is_empty())
      call.submit(arithmetic, [=, first = call.factor({alpha, scale}),
                               second = call.factor({beta, scale})](Work &work) {
        multiply_described(work, settings, first.value(work.queue), second.value(work.queue),
                           matrices);
      });
  });
}
