#include "lower/image.h"

#include "ir/build.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>

namespace cutocl::lower {
namespace {

using namespace clang;

class Writer {
public:
  Writer(Image &image, const ASTContext &context) : image_(image), context_(context) {}

  void write(const APValue &value, QualType type, std::uint64_t offset) {
    if (value.isInt())
      write_bits(value.getInt(), offset * 8, value.getInt().getBitWidth());
    else if (value.isFloat())
      write_bits(value.getFloat().bitcastToAPInt(), offset * 8, 64);
    else if (value.isLValue())
      write_pointer(value, offset);
    else if (value.isArray())
      write_array(value, context_.getAsArrayType(type)->getElementType(), offset);
    else if (value.isStruct())
      write_struct(value, *type->getAsRecordDecl(), offset);
    else if (value.isUnion() && value.getUnionField() != nullptr)
      write_field(value.getUnionValue(), *value.getUnionField(), offset);
    else if (value.isMemberPointer())
      write_member_pointer(value.getMemberPointerDecl(), type, offset);
  }

private:
  void write_bits(const llvm::APInt &bits, std::uint64_t position, unsigned width) {
    for (unsigned i = 0; i < std::min(width, bits.getActiveBits()); ++i) {
      const std::uint64_t byte = (position + i) / 8;
      if (byte >= image_.bytes.size())
        image_.bytes.resize(byte + 1);
      image_.bytes[byte] |= static_cast<unsigned>(bits[i]) << ((position + i) % 8);
    }
  }

  void write_pointer(const APValue &value, std::uint64_t offset) {
    const std::int64_t addend = value.getLValueOffset().getQuantity();
    if (value.getLValueBase())
      image_.pointers.push_back({offset, value.getLValueBase(), addend});
    else
      write_bits(llvm::APInt(64, addend), offset * 8, 64);
  }

  void write_member_pointer(const ValueDecl *member, QualType type, std::uint64_t offset) {
    if (type->isMemberDataPointerType())
      write_bits(llvm::APInt(64, member != nullptr ? context_.getFieldOffset(member) / 8 : ~0ULL),
                 offset * 8, 64);
    else if (member != nullptr)
      image_.pointers.push_back({offset, member, 0});
  }

  void write_array(const APValue &value, QualType element, std::uint64_t offset) {
    const std::uint64_t stride = context_.getTypeSizeInChars(element).getQuantity();
    unsigned i = 0;
    for (; i < value.getArrayInitializedElts(); ++i)
      write(value.getArrayInitializedElt(i), element, offset + i * stride);
    if (!value.hasArrayFiller())
      return;
    const Image filler = make_image(value.getArrayFiller(), element, context_);
    for (; i < value.getArraySize() && !(filler.bytes.empty() && filler.pointers.empty()); ++i)
      write(value.getArrayFiller(), element, offset + i * stride);
  }

  void write_struct(const APValue &value, const RecordDecl &record, std::uint64_t offset) {
    if (const auto *derived = llvm::dyn_cast<CXXRecordDecl>(&record))
      for (const auto [i, base] : llvm::enumerate(derived->bases()))
        write(value.getStructBase(i), base.getType(),
              offset + context_.getASTRecordLayout(&record)
                           .getBaseClassOffset(base.getType()->getAsCXXRecordDecl())
                           .getQuantity());
    for (const FieldDecl *field : record.fields())
      write_field(value.getStructField(field->getFieldIndex()), *field, offset);
  }

  void write_field(const APValue &value, const FieldDecl &field, std::uint64_t offset) {
    const std::uint64_t position = offset * 8 + context_.getFieldOffset(&field);
    if (!field.isBitField())
      write(value, field.getType(), position / 8);
    else if (value.isInt())
      write_bits(value.getInt(), position, field.getBitWidthValue(context_));
  }

  Image &image_;
  const ASTContext &context_;
};

ir::Expr decode_at(llvm::ArrayRef<std::uint8_t> bytes, const ir::TypeRef &type);

ir::Expr decode_scalar(llvm::ArrayRef<std::uint8_t> bytes, const ir::TypeRef &type) {
  std::uint64_t bits = 0;
  for (const auto [i, byte] : llvm::enumerate(bytes))
    bits |= std::uint64_t{byte} << (8 * i);
  if (type->kind == ir::TypeKind::Float)
    return ir::real(llvm::bit_cast<float>(static_cast<std::uint32_t>(bits)), type);
  if (type->kind == ir::TypeKind::Double)
    return ir::real(llvm::bit_cast<double>(bits), type);
  if (!ir::is_pointer(type))
    return ir::integer(static_cast<std::int64_t>(bits), type);
  return bits == 0 ? ir::null(type)
                   : ir::cast(decode_scalar(bytes, ir::scalar_type(ir::TypeKind::ULong)), type);
}

ir::Expr decode_record(llvm::ArrayRef<std::uint8_t> bytes, const ir::TypeRef &type) {
  ir::Expr result = ir::aggregate(type, {});
  for (const auto [i, field] : llvm::enumerate(type->record->fields)) {
    if (field.is_padding || field.offset >= bytes.size())
      continue;
    if (type->record->is_union && !result.operands.empty()) {
      // The widest member keeps every byte, and an integer one every NaN.
      const ir::TypeRef &chosen = result.operands[0].type;
      if (std::pair(ir::size_of(field.type), ir::is_integer(field.type)) <=
          std::pair(ir::size_of(chosen), ir::is_integer(chosen)))
        continue;
      result.operands.clear();
    }
    if (type->record->is_union)
      result.index = i;
    result.operands.push_back(decode_at(bytes.drop_front(field.offset), field.type));
  }
  return result;
}

ir::Expr decode_at(llvm::ArrayRef<std::uint8_t> bytes, const ir::TypeRef &type) {
  bytes = bytes.take_front(ir::size_of(type));
  if (ir::is_record(type))
    return decode_record(bytes, type);
  if (!ir::is_array(type) && !ir::is_vector(type))
    return decode_scalar(bytes, type);
  std::vector<ir::Expr> elements;
  for (size_t offset = 0; offset < bytes.size(); offset += ir::size_of(type->element))
    elements.push_back(decode_at(bytes.drop_front(offset), type->element));
  return ir::aggregate(type, std::move(elements));
}

}  // namespace

Image make_image(const APValue &value, QualType type, const ASTContext &context) {
  Image image;
  Writer(image, context).write(value, type, 0);
  return image;
}

ir::Expr decode(const std::vector<std::uint8_t> &bytes, const ir::TypeRef &type) {
  return decode_at(bytes, type);
}

}  // namespace cutocl::lower
