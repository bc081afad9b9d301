// Handles are traced from the kernel's arguments to where they are sampled. The trace ignores
// assignments, so each such place still tests which descriptor it has; a compiler folds that test.
#include "passes/derived/know_textures.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"
#include "passes/pass_along.h"
#include "runtime/include/cutocl/texture/descriptor.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

/// Every device with images has at least so many samplers.
constexpr size_t kMostTextures = 16;

constexpr std::string_view kModes[] = {"channels",    "channel_bytes",        "kind",
                                       "is_filtered", "has_unit_coordinates", "has_unit_values"};

bool is_descriptor(const TypeRef &type) {
  return is_record(type) && type->record->name == "cutoclTexture";
}

bool points_to_descriptor(const TypeRef &type) {
  return is_pointer(type) && type->space == Space::Global && is_descriptor(type->element);
}

bool takes_descriptor(const Function &function) {
  return !function.parameters.empty() && points_to_descriptor(function.parameters[0]->type);
}

/// Bytes of a kernel's argument that a value holds, or that a pointer leads to.
using Origin = std::optional<module::Texture>;

Origin moved(Origin origin, std::uint64_t bytes) {
  if (origin)
    origin->offset += bytes;
  return origin;
}

/// The texel whose channels are in the words.
Expr texel_from(const TypeRef &type, const Expr &words, unsigned channel = 0) {
  if (is_arithmetic(type))
    return is_real(type) ? builtin(Builtin::BitCast, type, {component(words, channel)})
                         : cast(component(words, channel), type);
  std::vector<Expr> parts;
  for (unsigned i = 0; i < (is_vector(type) ? type->count : type->record->fields.size()); ++i)
    parts.push_back(texel_from(
        unqualified(is_vector(type) ? type->element : type->record->fields[i].type), words, i));
  return aggregate(type, std::move(parts));
}

/// The type that the host defines for a texture's image.
TypeRef image_type(size_t number) {
  static const std::vector<Alias> names = [] {
    std::vector<Alias> all;
    for (size_t i = 0; i < kMostTextures; ++i)
      all.push_back({"CUTOCL_IMAGE_" + std::to_string(i), scalar_type(TypeKind::Int)});
    return all;
  }();
  return std::make_shared<const Type>(Type{.kind = TypeKind::Int, .alias = &names[number]});
}

class TextureTracer {
public:
  TextureTracer(Module &module, const Function &original)
      : module_(module), kernel_(clone(module, original)) {
    kernel_.is_kernel = false;
  }

  KnownTextures run() {
    for (const Function *function : call_order({&kernel_}))
      if (any_expr(function->body, [&](const Expr &expr) {
            return expr.function &&
                   (takes_descriptor(*expr.function) || sampling_.contains(expr.function));
          }))
        sampling_.insert(function);
    std::vector<Origin> origins;
    for (const auto &[position, argument] : llvm::enumerate(kernel_.interface.arguments))
      origins.push_back(argument.kind == module::ArgumentKind::Value ||
                                argument.kind == module::ArgumentKind::Variable
                            ? Origin(module::Texture{static_cast<unsigned>(position)})
                            : std::nullopt);
    trace(kernel_, origins);
    if (slots_.empty())
      return {};

    KnownTextures known = {&kernel_};
    std::vector<Variable *> given;
    Block opening;
    for (Slot &slot : slots_) {
      known.textures.push_back(slot.texture);
      kernel_.parameters.push_back(slot.image);
      opening.push_back(declare(*slot.descriptor, std::move(slot.address)));
      given.insert(given.end(), {slot.image, slot.descriptor});
    }
    pass_along(module_, {&kernel_}, given);
    append(opening, std::move(kernel_.body));
    kernel_.body = std::move(opening);
    return known;
  }

private:
  struct Slot {
    module::Texture texture;
    Variable *image, *descriptor;
    Expr address;  // of the descriptor, in the kernel's terms
    std::map<const Function *, Function *> samplers;
  };
  using Origins = llvm::DenseMap<const Variable *, Origin>;

  static Origin origin_of(const Expr &expr, const Origins &origins) {
    const auto of = [&](size_t operand) { return origin_of(expr.operands[operand], origins); };
    switch (expr.kind) {
    case ExprKind::Variable:
      return origins.lookup(expr.variable);
    case ExprKind::Member:
      return moved(of(0), expr.operands[0].type->record->fields[expr.index].offset);
    case ExprKind::Index: {
      const std::optional<std::int64_t> position = constant_value(expr.operands[1]);
      return position ? moved(of(0), *position * size_of(expr.type)) : std::nullopt;
    }
    case ExprKind::Cast:
    case ExprKind::Decay:
    case ExprKind::AddressOf:
    case ExprKind::Deref:
      return of(0);
    case ExprKind::Call:  // from a handle to its descriptor
      return points_to_descriptor(expr.type) && !expr.operands.empty() ? of(0) : std::nullopt;
    case ExprKind::Aggregate:  // a struct with pointers is put together from its argument
      for (size_t i = 0; is_record(expr.type) && i < expr.operands.size(); ++i)
        if (const Expr &part = expr.operands[i]; part.kind == ExprKind::Member && of(i))
          return origin_of(part.operands[0], origins);
      return std::nullopt;
    default:
      return std::nullopt;
    }
  }

  void trace(Function &function, const std::vector<Origin> &arguments) {
    Origins origins;
    for (const auto [parameter, origin] : llvm::zip(function.parameters, arguments))
      origins[parameter] = origin;
    for_each_stmt(function.body, [&](Stmt &stmt) {
      if (stmt.kind == StmtKind::Declare && stmt.expr)
        origins[stmt.variable] = origin_of(*stmt.expr, origins);
      for_each_root(stmt, [&](Expr &root) {
        for_each_expr(root, [&](Expr &expr) {
          if (expr.kind == ExprKind::Call)
            follow(expr, origins);
        });
      });
    });
  }

  void follow(Expr &call, const Origins &origins) {
    if (takes_descriptor(*call.function)) {
      if (const Origin origin = origin_of(call.operands[0], origins); origin && !is_void(call.type))
        sample_known(call, *origin);
      return;
    }
    if (!sampling_.contains(call.function))
      return;
    std::vector<Origin> arguments;
    for (const Expr &operand : call.operands)
      arguments.push_back(origin_of(operand, origins));
    Function *&copy = copies_[{call.function, arguments}];
    if (copy == nullptr)
      trace(*(copy = &clone(module_, *call.function)), arguments);
    call.function = copy;
  }

  /// The descriptor of the texture as the kernel starts, or nothing if those bytes cannot name one.
  std::optional<Expr> address_of_descriptor(const module::Texture &texture, const TypeRef &type) {
    Variable &argument = *kernel_.parameters[texture.argument];
    Expr part = is_pointer(argument.type) ? deref(use(argument)) : use(argument);
    std::uint64_t rest = texture.offset;
    while (rest < size_of(part.type) && !is_descriptor(part.type) &&
           (is_array(part.type) || is_record(part.type)))
      part = part_holding(std::move(part), rest);
    if (rest != 0)
      return std::nullopt;
    if (is_pointer(argument.type))
      return is_descriptor(part.type)
                 ? std::optional(cast(address_of(std::move(part), Space::Global), type))
                 : std::nullopt;
    if (part.type->kind != TypeKind::ULong)
      return std::nullopt;
    const std::vector<module::Argument> &arguments = kernel_.interface.arguments;
    const auto start = llvm::find_if(arguments, [&](const module::Argument &each) {
      return each.kind == module::ArgumentKind::Variable &&
             kernel_.interface.variables[each.variable]->symbol == CUTOCL_TEXTURES_SYMBOL;
    });
    const TypeRef bytes = pointer_to(scalar_type(TypeKind::Char), Space::Global);
    return cast(binary(Op::Add, cast(use(*kernel_.parameters[start - arguments.begin()]), bytes),
                       std::move(part)),
                type);
  }

  void sample_known(Expr &call, const module::Texture &texture) {
    const Expr &pointer = call.operands[0];
    const size_t number = std::ranges::find(slots_, texture, &Slot::texture) - slots_.begin();
    if (number == slots_.size()) {
      std::optional<Expr> address = address_of_descriptor(texture, unqualified(pointer.type));
      if (!address || number == kMostTextures)
        return;
      slots_.push_back({texture, &module_.add(Variable{"image", image_type(number)}),
                        &module_.add(Variable{"descriptor", unqualified(pointer.type)}),
                        std::move(*address)});
    }
    Expr known = call;
    known.function = &sampler(*call.function, number);
    Expr is_known = binary(Op::Equal, pointer, use(*slots_[number].descriptor));
    call = conditional(std::move(is_known), std::move(known), Expr(call));
  }

  /// A copy of one of cutocl/texture's functions for the texture with this number.
  Function &sampler(const Function &general, size_t number) {
    if (Function *known = slots_[number].samplers[&general])
      return *known;
    Function &function = *(slots_[number].samplers[&general] = &clone(module_, general));
    const auto macro = [&](const std::string &mode) {
      return verbatim("CUTOCL_TEXTURE_" + std::to_string(number) + "_" + mode,
                      scalar_type(TypeKind::Int));
    };
    const auto field_of = [](const Expr &expr) {
      const bool is_field = expr.kind == ExprKind::Member && is_descriptor(expr.operands[0].type);
      return is_field ? expr.operands[0].type->record->fields[expr.index].name : "";
    };
    for_each_expr(function.body, [&](Expr &expr) {
      if (expr.kind == ExprKind::Call && takes_descriptor(*expr.function))
        expr.function = &sampler(*expr.function, number);
      else if (llvm::is_contained(kModes, field_of(expr)))
        expr = macro(field_of(expr));
      else if (expr.kind == ExprKind::Index && field_of(expr.operands[0]) == "address_mode")
        expr = binary(Op::BitAnd,
                      binary(Op::ShiftRight, macro("address_modes"),
                             binary(Op::Multiply, integer(2), Expr(expr.operands[1]))),
                      integer(3));
    });
    if (function.name.starts_with("sample_texture"))
      function.body.insert(function.body.begin(),
                           branch(macro("has_image"), read_image(function, number)));
    return function;
  }

  /// The function's parameters after the descriptor are the coordinates.
  Block read_image(const Function &function, size_t number) {
    const TypeRef type = vector_of(scalar_type(TypeKind::UInt), 4);
    std::vector<Expr> operands = {integer(static_cast<std::int64_t>(number)),
                                  use(*slots_[number].image)};
    for (const char *axis : {"x", "y", "z"}) {
      const auto given = std::ranges::find(function.parameters, axis, &Variable::name);
      operands.push_back(given != function.parameters.end()
                             ? use(**given)
                             : real(0, scalar_type(TypeKind::Float)));
    }
    Variable &words = module_.add(Variable{"words", type});
    return list(declare(words, builtin(Builtin::ReadImage, type, std::move(operands))),
                statement(StmtKind::Return, texel_from(function.result, use(words))));
  }

  Module &module_;
  Function &kernel_;
  llvm::DenseSet<const Function *> sampling_;
  std::map<std::pair<const Function *, std::vector<Origin>>, Function *> copies_;
  std::vector<Slot> slots_;
};

}  // namespace

KnownTextures know_textures(Module &module, const Function &kernel) {
  if (!llvm::is_contained(
          llvm::map_range(kernel.interface.variables, std::mem_fn(&Variable::symbol)),
          CUTOCL_TEXTURES_SYMBOL))
    return {};
  return TextureTracer(module, kernel).run();
}

}  // namespace cutocl::passes::derived
