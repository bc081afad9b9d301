// Proposes C names for C++ entities, such as reduce_float_256 or Vec3_add.
#pragma once

#include <string>

namespace clang {
class NamedDecl;
}

namespace cutocl::lower {

/// Built from the entity's scope, name and template arguments. It need not be unique.
std::string readable_name(const clang::NamedDecl &decl);
/// The first template argument that is left out of a class's readable name for length, if any.
std::string omitted_argument(const clang::NamedDecl &decl);
/// As C++ spells it, for messages.
std::string source_name(const clang::NamedDecl &decl);

}  // namespace cutocl::lower
