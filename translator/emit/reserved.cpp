#include "emit/reserved.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>

namespace cutocl::emit {
namespace {

using llvm::StringRef;

// With the attributes that the printer writes, which a macro of the same name would spoil.
constexpr std::string_view kKeywords =
    "auto break case const continue default do else enum extern for goto if inline register "
    "restrict return signed sizeof static struct switch typedef union unsigned void volatile "
    "while asm typeof true false defined main global local constant private generic kernel "
    "read_only write_only read_write uniform pipe vec_step complex imaginary kernel_exec aligned "
    "packed always_inline noinline unroll overloadable";
constexpr std::string_view kOpaqueTypes =
    "size_t ptrdiff_t intptr_t uintptr_t event_t sampler_t queue_t clk_event_t ndrange_t "
    "reserve_id_t image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t "
    "image2d_depth_t image2d_array_depth_t image2d_msaa_t image2d_array_msaa_t "
    "image2d_msaa_depth_t image2d_array_msaa_depth_t image3d_t memory_order memory_scope "
    "atomic_int atomic_uint atomic_long atomic_ulong atomic_float atomic_double atomic_half "
    "atomic_flag atomic_size_t atomic_intptr_t atomic_uintptr_t atomic_ptrdiff_t "
    "clk_profiling_info kernel_enqueue_flags_t dev_image_t dev_sampler_t";
constexpr std::string_view kMacros =
    "NULL NAN INFINITY MAXFLOAT HUGE_VAL HUGE_VALF FP_ILOGB0 FP_ILOGBNAN FP_FAST_FMA FP_FAST_FMAF "
    "FP_FAST_FMA_HALF FP_CONTRACT CHAR_BIT CHAR_MAX CHAR_MIN SCHAR_MAX SCHAR_MIN UCHAR_MAX "
    "SHRT_MAX SHRT_MIN USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX "
    "ATOMIC_FLAG_INIT ATOMIC_VAR_INIT MAX_WORK_DIM INTTYPE IMG_RO_AQ IMG_RW_AQ IMG_WO_AQ "
    "CLANG_MAJOR CLANG_HAS_RW_IMAGES";
constexpr std::string_view kScalarTypes =
    "bool char uchar short ushort int uint long ulong half float double";
constexpr std::string_view kMathConstants =
    "E LOG2E LOG10E LN2 LN10 PI PI_2 PI_4 1_PI 2_PI 2_SQRTPI SQRT2 SQRT1_2";
constexpr std::string_view kRealLimits =
    "DIG MANT_DIG MAX_10_EXP MAX_EXP MIN_10_EXP MIN_EXP RADIX MAX MIN EPSILON";
constexpr std::string_view kMacroPrefixes =
    "CL_ CLK_ cl_ cles_ _cl_ POCL_ LLVM_ memory_order_ memory_scope_ CUTOCL_ cutocl_offset_ "
    "cutocl_layout_ cutocl_any_";

// With the C functions that a compiler may call on its own.
constexpr std::string_view kFunctions =
    "abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi async_work_group_copy "
    "async_work_group_strided_copy atan atan2 atan2pi atanh atanpi barrier bit_reverse "
    "bitfield_extract_signed bitfield_extract_unsigned bitfield_insert bitselect cbrt ceil clamp "
    "clz copysign cos cosh cospi cross ctz degrees distance dot dot_acc_sat enqueue_kernel "
    "enqueue_marker erf erfc exp exp10 exp2 expm1 fabs fast_distance fast_length fast_normalize "
    "fdim floor fma fmax fmax_common fmin fmin_common fmod fract frexp get_default_queue "
    "get_enqueued_local_size get_enqueued_num_sub_groups get_fence get_global_id "
    "get_global_linear_id get_global_offset get_global_size get_group_id get_local_id "
    "get_local_linear_id get_local_size get_max_sub_group_size get_num_groups get_num_sub_groups "
    "get_work_dim hadd hypot ilogb isequal isfinite isgreater isgreaterequal isinf isless "
    "islessequal islessgreater isnan isnormal isnotequal isordered isunordered ldexp length "
    "lgamma lgamma_r log log10 log1p log2 logb mad mad24 mad_hi mad_sat max maxmag mem_fence min "
    "minmag mix modf mul24 mul_hi nan nextafter normalize popcount pow pown powr prefetch printf "
    "radians read_mem_fence read_pipe remainder remquo rhadd rint rootn rotate round rsqrt select "
    "shuffle shuffle2 sign signbit sin sincos sinh sinpi smoothstep sqrt step sub_sat tan tanh "
    "tanpi tgamma to_global to_local to_private trunc upsample wait_group_events write_mem_fence "
    "write_pipe memcpy memmove memset malloc free";
constexpr std::string_view kFunctionPrefixes =
    "atomic_ atom_ native_ work_group_ sub_group_ get_sub_group_ intel_ amd_ arm_ vload vstore "
    "read_image write_image get_image_ get_pipe_ get_kernel_";
constexpr std::string_view kHalfFunctions =
    "cos divide exp exp2 exp10 log log2 log10 powr recip rsqrt sin sqrt tan";

auto words(StringRef list) { return llvm::split(list, ' '); }

bool starts_with_any(StringRef name, StringRef prefixes) {
  return llvm::any_of(words(prefixes), [&](StringRef prefix) { return name.starts_with(prefix); });
}

void add_all(llvm::StringSet<> &set, StringRef prefixes, StringRef stems, StringRef suffixes) {
  for (const StringRef prefix : words(prefixes))
    for (const StringRef stem : words(stems))
      for (const StringRef suffix : words(suffixes))
        set.insert((prefix + stem + suffix).str());
}

// A list that starts with a space holds the empty word.
constexpr std::string_view kVectorWidths = " 2 3 4 8 16";

}  // namespace

bool is_reserved_word(std::string_view name) {
  static const llvm::StringSet<> all = [] {
    llvm::StringSet<> set;
    for (const StringRef list : {kKeywords, kOpaqueTypes, kMacros})
      add_all(set, "", list, "");
    add_all(set, " as_", kScalarTypes, kVectorWidths);
    add_all(set, "M_", kMathConstants, " _F _H");
    add_all(set, "FLT_ DBL_ HALF_", kRealLimits, "");
    return set;
  }();
  return all.contains(name);
}

bool has_reserved_prefix(std::string_view name) { return starts_with_any(name, kMacroPrefixes); }

bool is_builtin_function(std::string_view name) {
  static const llvm::StringSet<> all = [] {
    llvm::StringSet<> set;
    add_all(set, "", kFunctions, "");
    add_all(set, "half_", kHalfFunctions, "");
    add_all(set, "convert_", kScalarTypes, kVectorWidths);
    return set;
  }();
  StringRef stem = name;
  if (stem.starts_with("convert_"))
    for (const StringRef suffix : words("_rte _rtz _rtp _rtn _sat"))
      stem.consume_back(suffix);
  return all.contains(stem) || starts_with_any(name, kFunctionPrefixes);
}

}  // namespace cutocl::emit
