// expected from: nvcc 13.0 on an NVIDIA GPU
// Every question about the compiler gets the host compiler's answer in device code too.
#include <cstdio>
#include <type_traits>

#ifdef __has_feature
#define HAS_FEATURE_TEST 1
#else
#define HAS_FEATURE_TEST 0
#define __has_feature(x) 0
#endif
#if defined(__has_extension) || defined(__has_warning) || defined(__is_identifier)
#define HAS_CLANG_TESTS 1
#else
#define HAS_CLANG_TESTS 0
#endif
#if __has_include(<arm_neon.h>) || __has_include(<opencl-c.h>)
#define HAS_FOREIGN_HEADER 1
#else
#define HAS_FOREIGN_HEADER 0
#endif
#define HEADER <cuda_fp16.h>
#if __has_include(HEADER) && __has_include(<vector>) && __has_include(<linux/limits.h>) && !__has_include("absent.h")
#define HAS_HEADERS 1
#else
#define HAS_HEADERS 0
#endif
#define HAS_ATTRIBUTE(x) __has_attribute(x)
#define WANTED noipa

// Clang cannot parse g++'s own built-in, so there the fallback must do.
#if __has_builtin(__builtin_add_overflow_p)
bool overflows(int a, int b) { return __builtin_add_overflow_p(a, b, 0); }
#else
bool overflows(int a, int b) { return __builtin_add_overflow(a, b, &a); }
#endif

// A name that is not a macro spells itself.
#define SPELL(x) #x
#define TEXT(x) hash(SPELL(x))
__host__ __device__ constexpr long hash(const char *text) {
  long sum = 0;
  while (*text) sum = (sum * 31 + *text++) % 1000003;
  return sum;
}

// Host code loses these bodies, but not their counts.
#define COUNTING_KERNEL(name) __global__ void name(int *out) { *out = __COUNTER__; }
COUNTING_KERNEL(counts)
__device__ int counts_twice() { return __COUNTER__ + __COUNTER__; }

constexpr int count = 32;
__host__ __device__ void answer(long *out) {
  const long answers[count] = {
      HAS_FEATURE_TEST, HAS_CLANG_TESTS, HAS_FOREIGN_HEADER, HAS_HEADERS, __has_feature(cxx_rtti),
      __has_attribute(ext_vector_type), HAS_ATTRIBUTE(WANTED), __has_attribute(aligned), __has_attribute(device),
      __has_cpp_attribute(clang::fallthrough), __has_cpp_attribute(gnu::noipa), __has_cpp_attribute(nodiscard),
      __has_builtin(__builtin_assume), __has_builtin(__builtin_bitreverse32), __has_builtin(__builtin_shuffle),
      __has_builtin(__builtin_expect), __has_builtin(__nvvm_read_ptx_sreg_tid_x),
      TEXT(__clang__), TEXT(__clang_version__), TEXT(__NVPTX__), TEXT(__VERSION__), TEXT(__GXX_ABI_VERSION),
      TEXT(__STRICT_ANSI__), TEXT(__cpp_static_call_operator), TEXT(__cpp_sized_deallocation),
      TEXT(__cpp_nontype_template_parameter_auto), __cpp_constexpr, __SIZEOF_LONG_DOUBLE__, __LDBL_MANT_DIG__,
      __COUNTER__, __GNUC__, std::is_integral<__int128>::value};
  for (int i = 0; i < count; i++) out[i] = answers[i];
}
__global__ void on_device(long *out) { answer(out); }

int main() {
  long *d, device[count], host[count];
  cudaMalloc(&d, sizeof device);
  on_device<<<1, 1>>>(d);
  cudaMemcpy(device, d, sizeof device, cudaMemcpyDeviceToHost);
  answer(host);
  int same = 0;
  for (int i = 0; i < count; i++) {
    same += device[i] == host[i];
    if (device[i] != host[i]) printf("answer %d: %ld on the device, %ld on the host\n", i, device[i], host[i]);
  }
  printf("%d of %d agree; headers %ld; overflow %d\n", same, count, device[3], overflows(1 << 30, 1 << 30));
}
