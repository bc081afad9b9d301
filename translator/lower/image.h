// Turns values that Clang has computed into bytes, and bytes into IR constants.
#pragma once

#include "ir/ir.h"

#include <clang/AST/APValue.h>
#include <clang/AST/Type.h>

namespace cutocl::lower {

struct Image {
  struct Pointer {
    std::uint64_t offset = 0;
    clang::APValue::LValueBase target;
    std::int64_t addend = 0;
    // Or else the class number that an object of this class holds `addend` bytes in.
    const clang::CXXRecordDecl *numbered = nullptr;
  };
  std::vector<std::uint8_t> bytes;  // the rest is zero
  std::vector<Pointer> pointers;    // those that are not plain numbers
};

Image make_image(const clang::APValue &value, clang::QualType type,
                 const clang::ASTContext &context);

/// That of a zero-initialised object.
Image make_zero_image(clang::QualType type, const clang::ASTContext &context);

using AddressMaker = llvm::function_ref<ir::Expr(const Image::Pointer &, const ir::TypeRef &)>;

/// The constant of `type` that these bytes spell.
ir::Expr decode(const std::vector<std::uint8_t> &bytes, const ir::TypeRef &type);
/// The same for an image with pointers, each of which `make_address` turns into a scalar.
ir::Expr decode(Image image, const ir::TypeRef &type, AddressMaker make_address);

}  // namespace cutocl::lower
