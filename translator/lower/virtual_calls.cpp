// Under -rdc each unit declares a class anew, so classes and methods are compared by identity.
#include "lower/virtual_calls.h"

#include "ir/build.h"
#include "ir/walk.h"
#include "lower/names.h"

#include <clang/AST/ASTContext.h>

namespace cutocl::lower {
namespace {

using namespace clang;

/// Such as Ball_class, Ball_as_Material_class and Walker_in_Otter_class.
std::string number_name(const Subobject &object, std::int64_t offset) {
  std::string name = readable_name(*object.record);
  if (!object.is_complete())
    name += "_in_" + readable_name(*object.complete);
  for (const Subobject &part : numbered_parts(object))
    if (part.offset == offset && part != object)
      name += "_as_" + readable_name(*part.record);
  return name + "_class";
}

/// The author's name for the method, in the class through which it is called.
std::string name_through(const CXXMethodDecl &method, const CXXRecordDecl &known) {
  const std::string name = readable_name(method);
  llvm::StringRef own = name;
  return own.consume_front(readable_name(*method.getParent())) ? readable_name(known) + own.str()
                                                               : name;
}

}  // namespace

ir::Expr class_number_in(ir::Expr object, std::int64_t offset) {
  while (ir::is_record(object.type)) {
    const std::vector<ir::Field> &fields = object.type->record->fields;
    const auto field = std::prev(llvm::partition_point(
        fields, [&](const ir::Field &each) { return std::cmp_less_equal(each.offset, offset); }));
    offset -= static_cast<std::int64_t>(field->offset);
    object = ir::member(std::move(object), field - fields.begin());
  }
  return object;
}

/// Clang declares the destructor of every class that has a table.
const std::string &VirtualCalls::identity(const CXXRecordDecl &record) {
  std::string &known = identities_[&record];
  if (known.empty())
    known = identity_of(*record.getDestructor(), program_);
  return known;
}

std::string VirtualCalls::identity(const Subobject &object) {
  return identity(*object.complete) + " " + identity(*object.record) + " " +
         std::to_string(object.offset);
}

ir::Expr VirtualCalls::number_of(const Subobject &object, std::int64_t offset) {
  const std::uint64_t number = number_for(identity(object) + " " + std::to_string(offset));
  return callees_.named({.name = number_name(object, offset),
                         .value = ir::integer(static_cast<std::int64_t>(number), number_type())});
}

void VirtualCalls::admit(const Subobject &object) {
  admitted_.try_emplace(number_for(identity(object)), object);
}

ir::Function &VirtualCalls::add_call_of(Use use, ir::Function function) {
  const CXXMethodDecl &method = *use.method;
  const std::uint64_t key = number_for(identity(*use.known) + " " + identity_of(method, program_) +
                                       (use.deletes ? " delete" : ""));
  if (const Dispatcher *earlier = uses_.lookup(key).dispatcher)
    return *earlier->function;
  function.source_name = source_name(method);
  Dispatcher &dispatcher =
      dispatchers_.add(std::move(function), method.getReturnType(), method.getASTContext());
  dispatcher.selector = class_number_in(ir::deref(
      ir::use(dispatchers_.add_parameter(dispatcher, "self", types_.lower(method.getThisType())))));
  for (const auto [i, parameter] : llvm::enumerate(method.parameters()))
    dispatchers_.add_parameter(dispatcher,
                               parameter->getIdentifier() != nullptr
                                   ? parameter->getNameAsString()
                                   : "argument_" + std::to_string(i + 1),
                               dispatchers_.passed(parameter->getType()));
  use.dispatcher = &dispatcher;
  uses_[key] = use;
  return *dispatcher.function;
}

ir::Function &VirtualCalls::dispatcher(const CXXMethodDecl &method, const CXXRecordDecl &known) {
  return add_call_of(
      {.known = &known, .method = &method},
      {.name = name_through(method, known) + "_virtual",
       .comments = {.leading = {"// A virtual call of " + source_name(method) +
                                ": the object's class number picks the overrider."}}});
}

ir::Function &VirtualCalls::deleter(const CXXRecordDecl &known) {
  return add_call_of(
      {.known = &known, .method = known.getDestructor(), .deletes = true},
      {.name = readable_name(known) + "_delete_virtual",
       .comments = {.leading = {"// A virtual delete of " + source_name(known) +
                                ": the class number tells what the whole object is."}}});
}

ir::Function &VirtualCalls::base_finder(const CXXRecordDecl &derived, QualType base) {
  const size_t index = virtual_base_index(derived, base);
  const std::uint64_t key = number_for(identity(derived) + " " + std::to_string(index));
  if (const Dispatcher *earlier = uses_.lookup(key).dispatcher)
    return *earlier->function;
  const CXXRecordDecl &wanted = *base->getAsCXXRecordDecl();
  const ASTContext &context = derived.getASTContext();
  Dispatcher &dispatcher =
      dispatchers_.add({.name = readable_name(derived) + "_to_" + readable_name(wanted),
                        .source_name = source_name(derived),
                        .comments = {.leading = {"// The bytes from " + source_name(derived) +
                                                 " to its virtual base " + source_name(wanted) +
                                                 " depend on the object's class."}}},
                       context.LongTy, context);
  dispatcher.selector =
      ir::use(dispatchers_.add_parameter(dispatcher, "class_number", number_type()));
  uses_[key] = {.known = &derived, .base = index, .dispatcher = &dispatcher};
  return *dispatcher.function;
}

std::vector<Subobject> VirtualCalls::parts_like(const Subobject &object,
                                                const CXXRecordDecl &record) {
  std::vector<Subobject> parts = parts_of(object);
  std::erase_if(parts, [&](const Subobject &part) {
    return !part.record->isDynamicClass() || identity(*part.record) != identity(record);
  });
  return parts;
}

void VirtualCalls::add_case(Dispatcher &dispatcher, ir::Expr number, const Overrider &target,
                            llvm::function_ref<ir::Block()> body) {
  const auto shared = llvm::find_if(dispatcher.cases, [&](const Dispatcher::Case &each) {
    return each.target.method == target.method && each.target.distance == target.distance;
  });
  if (shared == dispatcher.cases.end())
    dispatcher.cases.push_back({target, ir::list(std::move(number)), body()});
  else if (llvm::none_of(shared->numbers,
                         [&](const ir::Expr &each) { return ir::same_expr(each, number); }))
    shared->numbers.push_back(std::move(number));
}

void VirtualCalls::add_call(const Use &use, const Subobject &object, const Subobject &part) {
  const std::string wanted = program_.symbol(*use.method);
  const CXXMethodDecl &called =
      **llvm::find_if(part.record->methods(), [&](const CXXMethodDecl *each) {
        return each->isVirtual() && program_.symbol(*each) == wanted;
      });
  const Overrider overrider = final_overrider(object, part, called);
  const bool can_be_deleted = object.is_complete() && !object.record->isAbstract();
  if (use.deletes ? !can_be_deleted : overrider.method->isPureVirtual())
    return;
  const ir::Function &dispatcher = *use.dispatcher->function;
  add_case(*use.dispatcher, number_of(object, part.offset), overrider, [&] {
    return use.deletes ? callees_.delete_complete(dispatcher, overrider)
                       : callees_.call_overrider(dispatcher, called, overrider);
  });
}

void VirtualCalls::add_cases(const Use &use, const Subobject &object) {
  for (const Subobject &known : parts_like(object, *use.known)) {
    if (use.method != nullptr) {
      for (const Subobject &part : parts_like(known, *use.method->getParent()))
        add_call(use, object, part);
      continue;
    }
    const QualType base = known.record->vbases_begin()[use.base].getType();
    const std::int64_t distance =
        base_of(known, *known.record, base, /*is_virtual=*/true).offset - known.offset;
    add_case(*use.dispatcher, number_of(object, known.offset), {.distance = distance},
             [&] { return return_of(ir::integer(distance, use.dispatcher->function->result)); });
  }
}

bool VirtualCalls::advance() {
  const auto behind = llvm::find_if(
      uses_, [&](const auto &each) { return each.second.dispatcher->seen < admitted_.size(); });
  if (behind == uses_.end())
    return false;
  // These are copies, since lowering an overrider may add to both lists.
  const Use use = behind->second;
  while (use.dispatcher->seen < admitted_.size()) {
    const Subobject object =
        admitted_.begin()[static_cast<std::ptrdiff_t>(use.dispatcher->seen++)].second;
    program_.resume(use.dispatcher->route);
    add_cases(use, object);
  }
  return true;
}

}  // namespace cutocl::lower
