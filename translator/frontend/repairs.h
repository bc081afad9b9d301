// Declarations that nvcc accepts and Clang reads wrongly or refuses. They show only in an AST, so
// their text is repaired and parsed again.
#pragma once

#include "frontend/entities.h"
#include "frontend/files.h"
#include "frontend/messages.h"
#include "frontend/trace.h"

namespace cutocl::frontend {

/// Puts repaired texts into `files`, and returns whether there were any.
bool repair_sources(clang::Sema &sema, const Entities &entities, const Messages &messages,
                    const Trace &trace, bool is_relocatable, Files &files);

/// Gives the meaning back to the __shared__ objects that a repair disguised.
void restore_shared_variables(const Entities &entities);

/// Without relocatable code, nvcc gives an extern __shared__ variable of known size its own
/// storage.
void define_extern_shared_variables(const Entities &entities);

}  // namespace cutocl::frontend
