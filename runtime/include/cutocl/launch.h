// What translated host code is written in: modules, kernel stubs, launches and device variables.
// Ported sources keep these names, so they change only with a new version; see docs/formats.md.
#pragma once

#include "../cuda_runtime_api.h"

#ifdef __CUTOCL_TRANSLATOR__

// Clang checks what stands between <<< and >>> against one of these.
extern "C" cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                         cudaStream_t stream = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                cudaStream_t stream = 0);

#else

#include "module.h"

extern "C++" {

#include <stdio.h>
#include <stdlib.h>
#include <typeinfo>

/// Opens a translated source. The build defines the two arrays from NAME.cl and the files beside
/// it.
#define CUTOCL_MODULE(version, name)                                                               \
  static_assert((version) <= 3, "this source was ported by a newer cutocl; update the runtime");   \
  extern "C" const char cutocl_source_##name[] __attribute__((visibility("hidden")));              \
  extern "C" const char cutocl_description_##name[] __attribute__((visibility("hidden")));         \
  __attribute__((unused)) static cutoclModule_t cutocl_module() {                                  \
    static const ::cutocl::detail::Module module(cutocl_source_##name, cutocl_description_##name); \
    return module.handle;                                                                          \
  }                                                                                                \
  static const ::cutocl::detail::Startup cutocl_startup __CUTOCL_EARLY(cutocl_module)

/// The body of a kernel's stub: `CUTOCL_STUB(scale, "_Z5scalePfi")(values, count);`
/// As under nvcc, the file that defines the kernel says what stream 0 means.
#define CUTOCL_STUB(kernel, kernel_symbol)                                                         \
  cutoclSetLaunchDefault(__CUTOCL_DEFAULT_STREAM);                                                 \
  __CUTOCL_STUB(kernel, kernel_symbol)

#define __CUTOCL_STUB(kernel, kernel_symbol)                                                       \
  struct cutocl_stub {                                                                             \
    static cutoclModule_t module() { return cutocl_module(); }                                     \
    static const void *address() { return ::cutocl::detail::address_of(kernel); }                  \
    static const char *symbol() { return kernel_symbol; }                                          \
  };                                                                                               \
  ::cutocl::detail::launcher<cutocl_stub>(kernel)

/// The same for a template: `CUTOCL_TEMPLATE_STUB(scale<T, N>)(values, count);`
/// The name of a local class spells out the function around it, with its template arguments.
/// Files share this stub, so the one that launches it says what stream 0 means.
#define CUTOCL_TEMPLATE_STUB(...)                                                                  \
  __CUTOCL_STUB((__VA_ARGS__), ::cutocl::detail::instance_symbol<cutocl_stub>())

/// Lets the symbol calls find a device variable by its host twin. One to a line.
#define CUTOCL_VARIABLE(variable, symbol)                                                          \
  static const ::cutocl::detail::Startup __CUTOCL_JOIN(cutocl_variable_, __LINE__)                 \
      __CUTOCL_EARLY(cutocl_module, &(variable), symbol)

/// Initialises the reference that stands for a __managed__ variable.
#define CUTOCL_MANAGED(symbol) ::cutocl::detail::Managed(cutocl_module(), symbol)

/// The type of a __restrict__ parameter, as its function's type has it.
#define CUTOCL_UNRESTRICTED(parameter) decltype(::cutocl::detail::unrestricted(parameter))

/// Stands for a __COUNTER__ in text that is gone, so that later ones count as in device code.
#define CUTOCL_SKIP_COUNT() __CUTOCL_EXPAND_AND_DROP(__COUNTER__)
#define __CUTOCL_EXPAND_AND_DROP(text) __CUTOCL_DROP(text)
#define __CUTOCL_DROP(text)

/// The type of a lambda's copy of a variable.
#define CUTOCL_CAPTURED(...) typename ::cutocl::detail::Captured<decltype(__VA_ARGS__)>::type

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __CUTOCL_DEFAULT_STREAM cudaStreamPerThread
#else
#define __CUTOCL_DEFAULT_STREAM nullptr
#endif

// The user's static constructors may already use kernels and variables.
#define __CUTOCL_EARLY __attribute__((init_priority(101)))
#define __CUTOCL_JOIN(a, b) __CUTOCL_JOIN_EXPANDED(a, b)
#define __CUTOCL_JOIN_EXPANDED(a, b) a##b

namespace cutocl {
inline namespace v1 {
namespace detail {

struct Module {
  Module(const char *source, const char *description)
      : handle(cutoclRegisterModule(source, description)) {}
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;
  ~Module() { cutoclUnregisterModule(handle); }

  cutoclModule_t handle;
};

/// Its constructors do what must be done before main.
struct Startup {
  explicit Startup(cutoclModule_t (*module)()) { module(); }
  Startup(cutoclModule_t module, const void *stub, const char *symbol) {
    cutoclRegisterKernel(module, stub, symbol);
  }
  Startup(cutoclModule_t (*module)(), const volatile void *variable, const char *symbol) {
    cutoclRegisterVariable(module(), const_cast<const void *>(variable), symbol);
  }
};

template <class Stub> struct Registration {
  static const Startup done;  // Clang gives no priority to an object of a dependent type
};
template <class Stub>
const Startup Registration<Stub>::done __CUTOCL_EARLY(Stub::module(), Stub::address(),
                                                      Stub::symbol());

template <class... Parameters> const void *address_of(void (*kernel)(Parameters...)) {
  return reinterpret_cast<const void *>(kernel);
}

#ifdef __GXX_RTTI
template <class Stub> const char *instance_symbol() {
  static const char *const symbol = cutoclFindInstance(Stub::module(), typeid(Stub).name());
  return symbol;
}
#else
template <class Stub> const char *instance_symbol() {
  static_assert(sizeof(Stub) == 0, "cutocl finds a template kernel by typeid: compile with -frtti");
  return nullptr;
}
#endif

/// Where the bytes of one kernel argument are.
template <class T> struct Argument {
  Argument(const volatile T &value) : address(__builtin_addressof(value)) {}
  void *bytes() { return const_cast<void *>(address); }
  const volatile void *address;
};
// A pointer is copied, because g++ binds no plain reference to one that is __restrict__.
template <class T> struct Argument<T *> {
  Argument(T *value) : pointer(value) {}
  void *bytes() { return const_cast<void *>(static_cast<const volatile void *>(&pointer)); }
  T *pointer;
};
template <class T> struct Argument<T &> : Argument<const volatile T *> {
  Argument(const volatile T &value) : Argument<const volatile T *>(__builtin_addressof(value)) {}
};

template <class T> T *unrestricted(T *pointer);

template <class Stub, class... Parameters> struct Launcher {
  void operator()(Argument<Parameters>... arguments) const {
    void *addresses[] = {arguments.bytes()..., nullptr};
    cutoclLaunch(Stub::module(), Stub::symbol(), addresses);
  }
};

template <class Stub, class... Parameters>
Launcher<Stub, Parameters...> launcher(void (*)(Parameters...)) {
  static_cast<void>(&Registration<Stub>::done);
  return {};
}

class Managed {
public:
  Managed(cutoclModule_t module, const char *symbol)
      : address_(cutoclManagedAddress(module, symbol)) {
    cutoclRegisterVariable(module, address_, symbol);
  }
  template <class T> operator T &() const { return *static_cast<T *>(address_); }

private:
  void *address_;
};

/// An array that can be copied as a whole.
template <class Array> struct CapturedArray {
  operator Array &() const { return const_cast<Array &>(elements); }
  Array elements;
};

template <class T> struct Captured {
  using type = T;
};
template <class T> struct Captured<T &> : Captured<T> {};
template <class T> struct Captured<T &&> : Captured<T> {};
template <class T, size_t __count> struct Captured<T[__count]> {
  using type = CapturedArray<T[__count]>;
};

}  // namespace detail

/// `kernel<<<grid, block>>>(arguments)` is `(cutocl::configure(grid, block), kernel(arguments))`.
static inline void configure(dim3 grid, dim3 block, size_t shared_bytes = 0,
                             cudaStream_t stream = nullptr) {
  const unsigned grid_sizes[] = {grid.x, grid.y, grid.z};
  const unsigned block_sizes[] = {block.x, block.y, block.z};
  cutoclPushLaunch(grid_sizes, block_sizes, shared_bytes, stream);
  cutoclSetLaunchDefault(__CUTOCL_DEFAULT_STREAM);
}

/// Takes the place of the body of a function that only the device runs.
[[noreturn]] inline void device_only() {
  fputs("cutocl: host code called a __device__ function\n", stderr);
  abort();
}

/// Initialises a lambda's copy of a variable that may be an array.
template <class T> T &capture(T &variable) { return variable; }
template <class T, size_t __count>
const detail::CapturedArray<T[__count]> &capture(T (&array)[__count]) {
  return reinterpret_cast<const detail::CapturedArray<T[__count]> &>(array);
}

/// Host code may ask whether a __device__ lambda can be called, but learns what it returns only if
/// the lambda says so after `->`.
struct UndeclaredResultOfDeviceLambda;

#if __cplusplus >= 201703L
template <class Closure> struct GenericDeviceLambda {
  template <class... Arguments> UndeclaredResultOfDeviceLambda operator()(Arguments &&...) const;
};

/// A local class can have no templates, so a generic lambda's call operator is in this base.
template <class Closure> struct GenericLambda {
  template <class... Arguments> decltype(auto) operator()(Arguments &&...arguments) const {
    return static_cast<const Closure *>(this)->body()(static_cast<Arguments &&>(arguments)...);
  }
};
#endif

}  // namespace v1
}  // namespace cutocl

}  // extern "C++"

#endif
