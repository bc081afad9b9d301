// The entry of cutocl-builder.
#include "program/builder_process.h"

extern "C" void cutoclServeBuilds() {
  try {
    cutocl::runtime::serve_builds();
  } catch (const cutocl::runtime::Error &) {
    return;  // the program will meet the same fault when it builds for itself, and report it
  }
}
