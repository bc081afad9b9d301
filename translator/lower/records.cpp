// Builds the C struct that has a C++ class's exact bytes.
#include "lower/names.h"
#include "lower/types.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>

namespace cutocl::lower {

using namespace clang;

namespace {

ir::Field padding(std::uint64_t offset, std::uint64_t size, std::string name = "padding") {
  return {.name = std::move(name),
          .type = ir::array_of(ir::scalar_type(ir::TypeKind::UChar), size),
          .offset = offset,
          .is_padding = true};
}

std::uint64_t end_of(const ir::Field &field) { return field.offset + ir::size_of(field.type); }

std::string field_name(const FieldDecl &field) {
  if (field.getIdentifier() != nullptr)
    return field.getNameAsString();
  const auto *closure = llvm::dyn_cast<CXXRecordDecl>(field.getParent());
  if (closure == nullptr || !closure->isLambda())
    return "inner";
  const LambdaCapture &capture = *closure->getCapture(field.getFieldIndex());
  return capture.capturesVariable() ? capture.getCapturedVar()->getNameAsString() : "owner";
}

}  // namespace

class RecordBuilder {
public:
  RecordBuilder(Types &types, const RecordDecl &decl, Layout &layout)
      : types_(types), decl_(decl), layout_(layout), record_(*layout.record),
        offsets_(decl.getASTContext().getASTRecordLayout(&decl)) {}

  void build() {
    record_.size = std::max<std::uint64_t>(offsets_.getSize().getQuantity(), 1);
    record_.alignment = offsets_.getAlignment().getQuantity();
    layout_.fields.resize(offsets_.getFieldCount());
    add_bases();
    for (const FieldDecl *field : decl_.fields())
      if (!field->isBitField())
        add_field(*field);
    add_bit_storage();
    add_virtual_bases();
    arrange();
    for (const FieldDecl *field : decl_.fields())
      if (field->isBitField())
        place_bits(*field);
  }

private:
  struct Part {
    ir::Field field;
    Slot *slot = nullptr;  // learns the field's index
  };

  [[nodiscard]] std::uint64_t bit_offset(const FieldDecl &field) const {
    return offsets_.getFieldOffset(field.getFieldIndex());
  }

  /// Whether anything else of this class starts inside the given bytes.
  [[nodiscard]] bool is_intruded(std::uint64_t begin, std::uint64_t end) const {
    const auto inside = [&](std::uint64_t offset) { return offset > begin && offset < end; };
    const auto &derived = llvm::cast<CXXRecordDecl>(decl_);
    return end > record_.size ||
           llvm::any_of(decl_.fields(),
                        [&](const FieldDecl *field) { return inside(bit_offset(*field) / 8); }) ||
           llvm::any_of(derived.bases(),
                        [&](const CXXBaseSpecifier &base) { return inside(base_offset(base)); }) ||
           llvm::any_of(derived.vbases(),
                        [&](const CXXBaseSpecifier &base) { return inside(base_offset(base)); });
  }

  [[nodiscard]] std::uint64_t base_offset(const CXXBaseSpecifier &base) const {
    const CXXRecordDecl *record = base.getType()->getAsCXXRecordDecl();
    return (base.isVirtual() ? offsets_.getVBaseClassOffset(record)
                             : offsets_.getBaseClassOffset(record))
        .getQuantity();
  }

  void add_subobject(ir::Field field, QualType type, Slot &slot) {
    slot.offset = field.offset;
    if (Types::is_empty(type))
      return;
    if (!ir::is_record(field.type) || !is_intruded(field.offset, end_of(field))) {
      parts_.push_back({std::move(field), &slot});
      return;
    }
    const RecordDecl &inner = *type->getAsRecordDecl();
    const auto data = inner.getASTContext().getASTRecordLayout(&inner).getDataSize();
    flatten(*field.type->record, field.offset, field.offset + data.getQuantity());
  }

  /// Takes over the fields of a subobject whose tail padding is in use.
  void flatten(const ir::Record &inner, std::uint64_t offset, std::uint64_t end) {
    for (ir::Field field : inner.fields) {
      field.offset += offset;
      if (field.is_padding || field.offset >= end)
        continue;
      if (end_of(field) <= end)
        parts_.push_back({std::move(field)});
      else if (ir::is_record(field.type))
        flatten(*field.type->record, field.offset, end);
      else  // storage of bit-fields that was rounded up
        parts_.push_back({padding(field.offset, end - field.offset)});
    }
  }

  void add_base(const CXXBaseSpecifier &base, bool is_only, Slot &slot) {
    const QualType type = base.getType().getCanonicalType();
    const CXXRecordDecl &record = *type->getAsCXXRecordDecl();
    slot.offset = base_offset(base);
    // Its struct also holds its virtual bases, which lie elsewhere in this class.
    if (record.getNumVBases() != 0) {
      const auto size = record.getASTContext().getASTRecordLayout(&record).getNonVirtualSize();
      flatten(*types_.lower(type)->record, slot.offset, slot.offset + size.getQuantity());
      return;
    }
    // An empty base is never named in a struct, so it is not lowered until it is used.
    add_subobject({.name = is_only ? "base" : "base_" + record.getNameAsString(),
                   .type = Types::is_empty(type) ? nullptr : types_.lower(type),
                   .offset = slot.offset},
                  type, slot);
  }

  void add_bases() {
    const auto *derived = llvm::dyn_cast<CXXRecordDecl>(&decl_);
    if (derived == nullptr)
      return;
    layout_.bases.resize(derived->getNumBases());
    for (const auto [i, base] : llvm::enumerate(derived->bases()))
      if (!base.isVirtual())
        add_base(base, derived->getNumBases() == 1, layout_.bases[i]);
    if (derived->isDynamicClass() && is_free(0, 1))
      parts_.push_back({{.name = "class_number",
                         .type = ir::scalar_type(ir::TypeKind::ULong),
                         .comments = {.trailing = "// in place of CUDA's pointer to a table"}}});
  }

  void add_virtual_bases() {
    const auto *derived = llvm::dyn_cast<CXXRecordDecl>(&decl_);
    if (derived == nullptr)
      return;
    layout_.virtual_bases.resize(derived->getNumVBases());
    // One that holds nothing but a class number may share that with a class derived from it, which
    // comes later in the list.
    for (size_t i = derived->getNumVBases(); i-- > 0;) {
      const CXXBaseSpecifier &base = derived->vbases_begin()[i];
      if (is_free(base_offset(base), base_offset(base) + 1))
        add_base(base, false, layout_.virtual_bases[i]);
    }
  }

  void add_field(const FieldDecl &decl) {
    Slot &slot = layout_.fields[decl.getFieldIndex()];
    slot.offset = bit_offset(decl) / 8;
    const ir::TypeRef type = types_.try_lower(decl.getType());
    // A member without a counterpart only matters if it is used.
    if (!type || ir::size_of(type) == 0 ||
        decl.getType()->isSpecificBuiltinType(BuiltinType::LongDouble))
      return;
    ir::Field field{.name = field_name(decl),
                    .type = ir::is_pointer(type) ? ir::with_qualifiers(ir::unqualified(type), false,
                                                                       type->is_volatile)
                                                 : ir::without_const(type),
                    .offset = slot.offset};
    if (starts_line(decl))
      field.comments = types_.program_.comments(decl);
    if (decl.isPotentiallyOverlapping())
      add_subobject(std::move(field), decl.getType(), slot);
    else
      parts_.push_back({std::move(field), &slot});
  }

  /// Of several members on one line, the first takes the comments.
  bool starts_line(const FieldDecl &decl) {
    const unsigned line = types_.program_.locate(decl).line;
    return std::exchange(last_line_, line) != line;
  }

  [[nodiscard]] bool is_free(std::uint64_t begin, std::uint64_t end) const {
    return end <= record_.size && (record_.is_union || llvm::none_of(parts_, [&](const Part &part) {
                                     return part.field.offset < end && end_of(part.field) > begin;
                                   }));
  }

  /// Covers the bytes of all bit-fields with the widest aligned integers that disturb no
  /// other member.
  void add_bit_storage() {
    const auto data_size = static_cast<std::uint64_t>(
        std::min(offsets_.getDataSize(), offsets_.getNonVirtualSize()).getQuantity());
    std::uint64_t covered = 0;
    for (const FieldDecl *field : decl_.fields()) {
      if (!field->isBitField() || field->isUnnamedBitField())
        continue;
      const ASTContext &context = decl_.getASTContext();
      const std::uint64_t end =
          llvm::divideCeil(bit_offset(*field) + field->getBitWidthValue(context), 8);
      std::uint64_t byte = record_.is_union ? 0 : std::max(covered, bit_offset(*field) / 8);
      while (byte < end) {
        std::uint64_t size =
            std::min<std::uint64_t>(context.getTypeSizeInChars(field->getType()).getQuantity(), 8);
        const auto start = [&] { return llvm::alignDown(byte, size); };
        while (size > 1 && (start() + size > data_size || !is_free(start(), start() + size)))
          size /= 2;
        parts_.push_back(
            {{.name = "bits", .type = ir::integer_type(size, false), .offset = start()}});
        byte = covered = start() + size;
      }
    }
  }

  void place_bits(const FieldDecl &field) {
    const std::uint64_t first = bit_offset(field);
    const std::uint64_t last = first + field.getBitWidthValue(decl_.getASTContext());
    const auto unit = llvm::find_if(record_.fields, [&](const ir::Field &candidate) {
      return candidate.name == "bits" && ir::is_integer(candidate.type) &&
             end_of(candidate) * 8 >= (record_.is_union ? last : first + 1);
    });
    layout_.fields[field.getFieldIndex()] = {
        Slot::Kind::Bits, static_cast<unsigned>(unit - record_.fields.begin()), first};
  }

  /// Orders the parts, and pads wherever C's rules would put one somewhere else.
  void arrange() {
    llvm::stable_sort(parts_,
                      [](const Part &a, const Part &b) { return a.field.offset < b.field.offset; });
    record_.is_packed = llvm::any_of(parts_, [&](const Part &part) {
      const std::uint64_t alignment = ir::alignment_of(part.field.type);
      return part.field.offset % alignment != 0 || alignment > record_.alignment;
    });
    std::vector<ir::Field> fields;
    std::uint64_t end = 0;
    for (Part &part : parts_) {
      const std::uint64_t alignment = record_.is_packed ? 1 : ir::alignment_of(part.field.type);
      if (!record_.is_union && llvm::alignTo(end, alignment) != part.field.offset)
        fields.push_back(padding(end, part.field.offset - end));
      end = std::max(end, end_of(part.field));
      if (part.slot != nullptr)
        *part.slot = {Slot::Kind::Member, static_cast<unsigned>(fields.size()), part.field.offset};
      fields.push_back(std::move(part.field));
    }
    if (llvm::alignTo(end, record_.alignment) != record_.size) {
      const std::uint64_t from = record_.is_union ? 0 : end;
      fields.push_back(padding(from, record_.size - from, fields.empty() ? "unused" : "padding"));
    }
    record_.fields = std::move(fields);
  }

  Types &types_;
  const RecordDecl &decl_;
  Layout &layout_;
  ir::Record &record_;
  const ASTRecordLayout &offsets_;
  std::vector<Part> parts_;
  unsigned last_line_ = 0;
};

void Types::lay_out(const RecordDecl &decl, Layout &layout) {
  const auto *closure = llvm::dyn_cast<CXXRecordDecl>(&decl);
  layout.record = &module_.add(ir::Record{.name = readable_name(decl),
                                          .surname = omitted_argument(decl),
                                          .fields = {padding(0, 1, "unused")},
                                          .size = 1,
                                          .is_union = decl.isUnion(),
                                          .is_anonymous = decl.isAnonymousStructOrUnion(),
                                          .comments = closure != nullptr && closure->isLambda()
                                                          ? ir::Comments{}
                                                          : program_.comments(decl),
                                          .location = program_.locate(decl)});
  if (decl.isCompleteDefinition() && !decl.isInvalidDecl())
    RecordBuilder(*this, decl, layout).build();
}

}  // namespace cutocl::lower
