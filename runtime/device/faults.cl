// What a kernel needs to stop after a failed assert or a trap.

// The fault has been recorded. The caller returns, unless the whole kernel can be ended here.
static void cutocl_stop(void) {
#ifdef CUTOCL_NVIDIA_TRAPS
  __asm__ volatile("membar.sys; trap;" ::: "memory");
#endif
}

// Whether any thread has failed, so that what it was to hand over will never come.
static bool cutocl_has_any_failed(volatile __global int *error) {
#ifdef CUTOCL_NVIDIA_TRAPS
  return false;
#else
  cutocl_refresh();
  return *error != 0;
#endif
}
