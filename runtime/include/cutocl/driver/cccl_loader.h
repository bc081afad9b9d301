// Since version 3.1, libcu++ opens NVIDIA's driver by name and asks it for cuGetProcAddress. These
// macros give it cutocl's. Calls from any other file go on as they are.
#pragma once

#include <dlfcn.h>
#include <string.h>

extern "C++" {

static inline bool __cutocl_is_cccl_loader(const char *file) {
  return strstr(file, "cuda/__driver/") != NULL;
}

static inline void *__cutocl_dlopen(const char *name, int flags,
                                    const char *caller = __builtin_FILE()) {
  return dlopen(__cutocl_is_cccl_loader(caller) ? NULL : name, flags);
}

static inline void *__cutocl_dlsym(void *library, const char *name,
                                   const char *caller = __builtin_FILE()) {
  return __cutocl_is_cccl_loader(caller) ? (void *)&cuGetProcAddress : dlsym(library, name);
}
}

#define dlopen(...) __cutocl_dlopen(__VA_ARGS__)
#define dlsym(...) __cutocl_dlsym(__VA_ARGS__)
