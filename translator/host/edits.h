// The edits that make a unit's host side plain C++, one kind of entity each.
#pragma once

#include "host/editor.h"

namespace cutocl::host {

/// A kernel keeps its signature, and gets a body that launches it.
void turn_kernels_into_stubs(const frontend::ParsedUnit &unit, Editor &editor);

/// Gives each template kernel of a header internal linkage, where its instances in other units
/// would use those units' device variables.
void keep_template_stubs_apart(const frontend::ParsedUnit &unit, Editor &editor);

/// Whether host code has no use for the body: that of a kernel, or of most device functions.
bool loses_its_body(const clang::FunctionDecl &function);

/// For a port: deletes the source's own device functions, comment and all, if nothing names them.
void delete_unused_device_functions(const frontend::ParsedUnit &unit, Editor &editor);

/// The declarations stay, since host code may name them and class layouts may depend on them.
void remove_device_bodies(const frontend::ParsedUnit &unit, Editor &editor);

/// Without the device's bodies, the host compiler would warn of all that only those use.
void mark_as_possibly_unused(const frontend::ParsedUnit &unit, Editor &editor);

/// A lambda marked __device__ becomes a named struct in the layout of Clang's closure.
void turn_lambdas_into_structs(const frontend::ParsedUnit &unit, Editor &editor,
                               Diagnostics &diagnostics);

/// A __managed__ variable becomes a reference into managed memory.
void redirect_managed_variables(const frontend::ParsedUnit &unit, Editor &editor);

/// Without relocatable code each unit has its own device variables, whatever their linkage.
void keep_variables_apart(const frontend::ParsedUnit &unit, Editor &editor);

/// The lines that register those of `unit`'s variables that `device` has too.
std::string register_variables(const frontend::ParsedUnit &unit, const frontend::Unit &device);

}  // namespace cutocl::host
