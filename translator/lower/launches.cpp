#include "lower/launches.h"

#include "lower/builder.h"
#include "lower/names.h"
#include "module/description.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>

namespace cutocl::lower {
namespace {

using namespace clang;

/// Puts a field at the next multiple of its alignment, as C and CUDA's parameter buffers do.
void append_field(ir::Record &record, std::string name, const ir::TypeRef &type) {
  const std::uint64_t alignment = ir::alignment_of(type);
  const std::uint64_t end =
      record.fields.empty() ? 0
                            : record.fields.back().offset + ir::size_of(record.fields.back().type);
  record.fields.push_back({std::move(name), type, llvm::alignTo(end, alignment)});
  record.alignment = std::max(record.alignment, alignment);
  record.size = llvm::alignTo(record.fields.back().offset + ir::size_of(type), record.alignment);
}

ir::Expr call_converting(ir::Function &function, std::vector<ir::Expr> arguments) {
  for (auto [argument, parameter] : llvm::zip_equal(arguments, function.parameters))
    argument = coerce(std::move(argument), parameter->type);
  return ir::call(function, std::move(arguments));
}

}  // namespace

std::uint64_t Launchers::number_of(const FunctionDecl &kernel) {
  if (program_.definition(kernel) == nullptr)
    program_.refuse({"undefined-symbol",
                     "the kernel '" + source_name(kernel) + "' has no definition",
                     "define it in this file, or compile and link all its files with -rdc=true"});
  const SourceManager &sources = kernel.getASTContext().getSourceManager();
  const llvm::StringRef file = llvm::sys::path::filename(
      sources.getFilename(sources.getLocForStartOfFile(sources.getMainFileID())));
  const std::string name =
      module::child_name(program_.symbol(kernel), kernel.isExternallyVisible() ? "" : file.str());
  if (!llvm::is_contained(module_.child_kernels, name))
    module_.child_kernels.push_back(name);
  return module::child_number(name);
}

ir::Variable &Launchers::add_parameter(ir::Function &function, std::string name, QualType type) {
  return *function.parameters.emplace_back(
      &module_.add(ir::Variable{.name = std::move(name), .type = dispatchers_.passed(type)}));
}

/// `head` is the kernel's number, and the four parts of the shape.
ir::Block Launchers::queue(std::vector<ir::Expr> head, std::vector<ir::Expr> arguments,
                           ir::Record layout, const ASTContext &context) {
  ir::Function &queue_launch = callees_.own_function("__cutocl::queue_launch", context);
  const auto finish = [&](ir::Expr parameters) {
    head.insert(head.begin() + 1, std::move(parameters));
    return ir::evaluate(call_converting(queue_launch, std::move(head)));
  };
  if (arguments.empty())
    return ir::list(finish(ir::null(queue_launch.parameters[1]->type)));
  const auto number = [](std::uint64_t value) {
    return ir::integer(static_cast<std::int64_t>(value));
  };
  ir::Expr room = call_converting(callees_.own_function("__cutocl::launch_parameters", context),
                                  ir::list(number(layout.alignment), number(layout.size)));
  const ir::TypeRef type = ir::record_type(module_.add(std::move(layout)));
  ir::Variable &queued = module_.add(ir::Variable{.name = "queued", .type = ir::pointer_to(type)});
  return ir::list(
      ir::declare(queued, ir::cast(std::move(room), queued.type)),
      ir::branch(ir::use(queued),
                 ir::list(ir::evaluate(ir::assign(ir::deref(ir::use(queued)),
                                                  ir::aggregate(type, std::move(arguments)))),
                          finish(ir::use(queued)))));
}

ir::Function &Launchers::launcher(const CUDAKernelCallExpr &launch, const FunctionDecl *kernel,
                                  const ASTContext &context) {
  const auto &type = *launch.getCallee()->getType()->getPointeeType()->castAs<FunctionProtoType>();
  const void *key =
      kernel != nullptr ? static_cast<const void *>(kernel->getCanonicalDecl()) : &type;
  if (const auto known = launchers_.find(key); known != launchers_.end())
    return *known->second;

  const std::string stem = kernel != nullptr ? readable_name(*kernel) : "pointer";
  const std::string subject = kernel != nullptr ? source_name(*kernel) : "a kernel";
  ir::Function function{
      .name = "launch_" + stem,
      .source_name = "the launch of " + subject,
      .result = ir::scalar_type(ir::TypeKind::Void),
      .comments = {.leading = {"// Queues a launch of " + subject +
                               ", which the host starts once this grid has ended."}},
      .location = program_.here()};
  std::vector<ir::Expr> head = ir::list(
      kernel != nullptr ? callees_.function_number(*kernel)
                        : ir::use(add_parameter(function, "child", launch.getCallee()->getType())));
  for (const ParmVarDecl *part : launch.getConfig()->getDirectCallee()->parameters())
    head.push_back(ir::use(add_parameter(function, part->getNameAsString(), part->getType())));

  ir::Record layout{.name = stem + "_parameters"};
  std::vector<ir::Expr> arguments;
  const FunctionDecl *definition = kernel != nullptr ? program_.definition(*kernel) : nullptr;
  for (const auto [i, written] : llvm::enumerate(type.param_types())) {
    std::string name = definition != nullptr ? definition->getParamDecl(i)->getNameAsString() : "";
    // The instances of a parameter pack share one name.
    if (name.empty() ||
        llvm::is_contained(llvm::map_range(layout.fields, std::mem_fn(&ir::Field::name)), name))
      name = "argument_" + std::to_string(i + 1);
    ir::Expr given = ir::use(add_parameter(function, name, written));
    arguments.push_back(Types::is_value(written) ? std::move(given) : ir::deref(std::move(given)));
    append_field(layout, std::move(name), arguments.back().type);
  }
  function.body = queue(std::move(head), std::move(arguments), std::move(layout), context);
  return *(launchers_[key] = &module_.add(std::move(function)));
}

}  // namespace cutocl::lower
