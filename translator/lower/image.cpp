#include "lower/image.h"

#include "ir/build.h"
#include "lower/hierarchy.h"
#include "lower/types.h"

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
    else if (value.isComplexFloat())
      write_complex(value, type->castAs<ComplexType>()->getElementType(), offset);
    else if (value.isLValue())
      write_pointer(value, offset);
    else if (value.isArray())
      write_array(value, context_.getAsArrayType(type)->getElementType(), offset);
    else if (value.isStruct())
      write_object(value, *type->getAsCXXRecordDecl(), offset);
    else if (value.isUnion() && value.getUnionField() != nullptr)
      write_field(value.getUnionValue(), *value.getUnionField(), offset);
    else if (value.isMemberPointer())
      write_member_pointer(value, type, offset);
  }

  /// Only a null pointer to a data member has bits that are set.
  void write_zero(QualType type, std::uint64_t offset) {
    if (!Types::holds_data_member_pointer(type))
      return;
    if (const ConstantArrayType *array = context_.getAsConstantArrayType(type)) {
      const QualType element = array->getElementType();
      for (std::uint64_t i = 0; i < array->getZExtSize(); ++i)
        write_zero(element, offset + i * context_.getTypeSizeInChars(element).getQuantity());
    } else if (const CXXRecordDecl *record = type->getAsCXXRecordDecl()) {
      for (const CXXBaseSpecifier &base : record->bases())
        if (!base.isVirtual())
          write_zero(base.getType(), offset + offset_of(base, *record));
      for (const FieldDecl *field : record->fields())
        if (!record->isUnion() || field == *record->field_begin())
          write_zero(field->getType(), offset + context_.getFieldOffset(field) / 8);
    } else if (type->isMemberDataPointerType()) {
      write_bits(llvm::APInt::getAllOnes(64), offset * 8, 64);
    }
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

  void write_complex(const APValue &value, QualType part, std::uint64_t offset) {
    write(APValue(value.getComplexFloatReal()), part, offset);
    write(APValue(value.getComplexFloatImag()), part,
          offset + context_.getTypeSizeInChars(part).getQuantity());
  }

  void write_pointer(const APValue &value, std::uint64_t offset) {
    const std::int64_t addend = value.getLValueOffset().getQuantity();
    if (value.getLValueBase())
      image_.pointers.push_back({offset, value.getLValueBase(), addend});
    else
      write_bits(llvm::APInt(64, addend), offset * 8, 64);
  }

  void write_member_pointer(const APValue &value, QualType type, std::uint64_t offset) {
    const ValueDecl *member = value.getMemberPointerDecl();
    if (member == nullptr) {
      write_zero(type, offset);
      return;
    }
    const std::int64_t owner = context_.getMemberPointerPathAdjustment(value).getQuantity();
    if (type->isMemberDataPointerType()) {
      write_bits(llvm::APInt(64, owner + context_.getFieldOffset(member) / 8), offset * 8, 64);
    } else {
      image_.pointers.push_back({offset, member, 0});
      write_bits(llvm::APInt(64, owner), offset * 8 + 64, 64);
    }
  }

  [[nodiscard]] std::uint64_t offset_of(const CXXBaseSpecifier &base,
                                        const RecordDecl &derived) const {
    return context_.getASTRecordLayout(&derived)
        .getBaseClassOffset(base.getType()->getAsCXXRecordDecl())
        .getQuantity();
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

  void write_object(const APValue &value, const CXXRecordDecl &record, std::uint64_t offset) {
    write_struct(value, record, offset);
    if (record.isDynamicClass())
      for (const Subobject &part : numbered_parts(complete_object(record)))
        image_.pointers.push_back(
            {.offset = offset + part.offset, .addend = part.offset, .numbered = &record});
  }

  void write_struct(const APValue &value, const CXXRecordDecl &record, std::uint64_t offset) {
    for (const auto [i, base] : llvm::enumerate(record.bases()))
      if (value.getStructBase(i).isStruct())
        write_struct(value.getStructBase(i), *base.getType()->getAsCXXRecordDecl(),
                     offset + offset_of(base, record));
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

class Decoder {
public:
  Decoder(llvm::ArrayRef<std::uint8_t> bytes, llvm::ArrayRef<Image::Pointer> pointers,
          AddressMaker make_address)
      : bytes_(bytes), pointers_(pointers), make_address_(make_address) {}

  ir::Expr decode_at(std::uint64_t offset, const ir::TypeRef &type) {
    if (ir::is_record(type))
      return decode_record(offset, type);
    const llvm::ArrayRef<std::uint8_t> bytes =
        bytes_.drop_front(offset).take_front(ir::size_of(type));
    if (!ir::is_array(type) && !ir::is_vector(type)) {
      const auto *pointer = llvm::find_if(
          pointers_, [&](const Image::Pointer &each) { return each.offset == offset; });
      return pointer != pointers_.end() ? make_address_(*pointer, type)
                                        : decode_scalar(bytes, type);
    }
    std::vector<ir::Expr> elements;
    for (size_t at = 0; at < bytes.size(); at += ir::size_of(type->element))
      elements.push_back(decode_at(offset + at, type->element));
    return ir::aggregate(type, std::move(elements));
  }

private:
  ir::Expr decode_record(std::uint64_t offset, const ir::TypeRef &type) {
    ir::Expr result = ir::aggregate(type, {});
    for (const auto [i, field] : llvm::enumerate(type->record->fields)) {
      if (field.is_padding || offset + field.offset >= bytes_.size())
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
      result.operands.push_back(decode_at(offset + field.offset, field.type));
    }
    return result;
  }

  llvm::ArrayRef<std::uint8_t> bytes_;
  llvm::ArrayRef<Image::Pointer> pointers_;
  AddressMaker make_address_;
};

}  // namespace

Image make_image(const APValue &value, QualType type, const ASTContext &context) {
  Image image;
  Writer(image, context).write(value, type, 0);
  return image;
}

Image make_zero_image(QualType type, const ASTContext &context) {
  Image image;
  Writer(image, context).write_zero(type, 0);
  return image;
}

ir::Expr decode(const std::vector<std::uint8_t> &bytes, const ir::TypeRef &type) {
  return Decoder(bytes, {}, {}).decode_at(0, type);
}

ir::Expr decode(Image image, const ir::TypeRef &type, AddressMaker make_address) {
  for (const Image::Pointer &pointer : image.pointers)
    image.bytes.resize(std::max(image.bytes.size(), pointer.offset + sizeof(std::uint64_t)));
  return Decoder(image.bytes, image.pointers, make_address).decode_at(0, type);
}

}  // namespace cutocl::lower
