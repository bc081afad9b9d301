// Turns extended lambdas into structs. g++ lays out and names a closure otherwise than Clang, so
// the host could neither pass its own to a kernel nor find the kernel's instance.
#include "frontend/entities.h"
#include "frontend/nvcc_names.h"
#include "host/edits.h"
#include "host/names.h"

#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

namespace cutocl::host {
namespace {

using Lambdas = std::vector<const clang::LambdaExpr *>;

constexpr const char *kThis = "cutocl_this";

struct Capture {
  std::string name;
  std::string value;        // an lvalue where the lambda stands, or `this`
  std::string declaration;  // of `value`, for an init-capture
  bool is_array = false;
};

std::string print(const clang::Expr &expr, const clang::ASTContext &context) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  expr.printPretty(stream, nullptr, source_policy(context));
  return text;
}

std::vector<std::string> captured_names(const clang::LambdaExpr &lambda) {
  std::vector<std::string> names;
  for (const clang::LambdaCapture &capture : lambda.captures())
    names.push_back(capture.capturesVariable() ? capture.getCapturedVar()->getNameAsString()
                                               : kThis);
  return names;
}

class ClosureWriter {
public:
  /// `instances` are the forms of `written` that depend on no template parameter.
  ClosureWriter(const clang::LambdaExpr &written, const Lambdas &instances, bool is_tested,
                Editor &editor)
      : written_(written), instances_(instances), call_(*written.getCallOperator()),
        context_(call_.getASTContext()), editor_(editor),
        name_(written.getLambdaClass()->getNameAsString()),
        keeps_body_(!frontend::is_device_only(call_)), is_tested_(is_tested) {
    for (unsigned i = 0; i < instances.front()->capture_size(); ++i)
      captures_.push_back(describe_capture(i));
  }

  void write() {
    const Gap start = before(written_.getBeginLoc());
    const Gap end = after(written_.getEndLoc());
    if (!keeps_body_) {
      editor_.replace(start, end, opening() + placeholder_operator() + closing());
      return;
    }
    if (written_.isGenericLambda())
      editor_.replace(start, after(written_.getIntroducerRange().getEnd()),
                      opening() + "\n    auto body() const { return [&]");
    else
      editor_.replace(start, before(written_.getBody()->getBeginLoc()),
                      opening() + signature(return_type()) + " ");
    redirect_this(*written_.getBody());
    editor_.insert(end, (written_.isGenericLambda() ? "; }" : "") + closing());
  }

private:
  [[nodiscard]] Capture describe_capture(unsigned index) const {
    const clang::LambdaCapture &capture = instances_.front()->capture_begin()[index];
    if (capture.capturesThis())
      return {kThis, capture.getCaptureKind() == clang::LCK_StarThis ? "*this" : "this"};
    const std::string name = capture.getCapturedVar()->getNameAsString();
    if (instances_.front()->isInitCapture(&capture)) {
      // Explicit captures come first, so the lambda as written has this one at the same index.
      const auto *variable =
          llvm::cast<clang::VarDecl>(written_.capture_begin()[index].getCapturedVar());
      const std::string value = name + "_initial";
      return {name, value, "auto " + value + " = " + print(*variable->getInit(), context_) + ";"};
    }
    const bool is_array = llvm::any_of(instances_, [&](const clang::LambdaExpr *each) {
      return each->capture_begin()[index]
          .getCapturedVar()
          ->getType()
          .getNonReferenceType()
          ->isArrayType();
    });
    return {name, name, "", is_array};
  }

  [[nodiscard]] bool has_generic_base() const {
    return written_.isGenericLambda() && (keeps_body_ || context_.getLangOpts().CPlusPlus17);
  }

  [[nodiscard]] std::string opening() const {
    std::string text = "__extension__({";
    std::string fields;
    if (is_tested_)
      fields = "\n    using cutocl_lambda = cutocl::ExtendedLambda<" + name_ + ", " +
               std::to_string(frontend::closure_kind(call_)) + ">;";
    for (const Capture &capture : captures_) {
      if (!capture.declaration.empty())
        text += "\n  " + capture.declaration;
      const std::string type = "CUTOCL_CAPTURED(" + capture.value + ")";
      // Inside the struct, `this` and a member's own name would mean something else.
      if (keeps_body_ || capture.name == kThis) {
        text += "\n  using " + capture.name + "_captured = " + type + ";";
        fields += "\n    " + capture.name + "_captured " + capture.name + ";";
      } else {
        fields += "\n    " + type + " " + capture.name + "_copy;";
      }
    }
    const std::string generic = keeps_body_ ? "GenericLambda" : "GenericDeviceLambda";
    const std::string base = has_generic_base() ? " : cutocl::" + generic + "<" + name_ + ">" : "";
    return text + "\n  struct " + name_ + base + " {" + fields;
  }

  [[nodiscard]] std::string closing() const {
    std::vector<std::string> values;
    if (has_generic_base())
      values.emplace_back("{}");
    for (const Capture &capture : captures_)
      values.push_back(capture.is_array ? "cutocl::capture(" + capture.value + ")" : capture.value);
    return "\n  };\n  " + name_ + "{" + llvm::join(values, ", ") + "};\n})";
  }

  /// Empty if it must be deduced.
  [[nodiscard]] std::string return_type() const {
    if (written_.hasExplicitResultType())
      return call_.getDeclaredReturnType().getAsString(source_policy(context_));
    const clang::QualType first =
        instances_.front()->getCallOperator()->getReturnType().getCanonicalType();
    const bool is_fixed = llvm::all_of(instances_, [&](const clang::LambdaExpr *each) {
      return context_.hasSameType(each->getCallOperator()->getReturnType(), first);
    });
    const bool can_deduce = keeps_body_ && context_.getLangOpts().CPlusPlus14;
    const bool can_spell = keeps_body_ || (first->isBuiltinType() && !first->isDependentType());
    return is_fixed && can_spell && !can_deduce ? first.getAsString(source_policy(context_)) : "";
  }

  [[nodiscard]] std::string signature(const std::string &result) const {
    std::vector<std::string> parameters;
    for (const clang::ParmVarDecl *parameter : call_.parameters()) {
      llvm::raw_string_ostream stream(parameters.emplace_back());
      const bool is_named = keeps_body_ || written_.hasExplicitResultType();
      parameter->getOriginalType().print(stream, source_policy(context_),
                                         is_named ? parameter->getName() : "");
      if (parameter->hasInit())
        stream << " = " << print(*parameter->getInit(), context_);
    }
    return "\n    auto operator()(" + llvm::join(parameters, ", ") + ")" +
           (written_.isMutable() ? "" : " const") + (result.empty() ? "" : " -> " + result);
  }

  /// Host templates may ask whether a call is possible, and what it would return.
  [[nodiscard]] std::string placeholder_operator() const {
    if (written_.isGenericLambda())
      return "";
    const bool is_declared_auto =
        written_.hasExplicitResultType() &&
        call_.getDeclaredReturnType()->getContainedDeducedType() != nullptr;
    const std::string result = is_declared_auto ? "" : return_type();
    return result.empty() ? signature("cutocl::UndeclaredResultOfDeviceLambda") + ";"
                          : signature(result) + " { cutocl::device_only(); }";
  }

  static bool is_implicit_access(const clang::Stmt &node) {
    if (const auto *member = llvm::dyn_cast<clang::MemberExpr>(&node))
      return member->isImplicitAccess();
    if (const auto *member = llvm::dyn_cast<clang::UnresolvedMemberExpr>(&node))
      return member->isImplicitAccess();
    const auto *member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(&node);
    return member != nullptr && member->isImplicitAccess();
  }

  void redirect_this(const clang::Stmt &node) {
    const auto self = llvm::find_if(captures_, [](const Capture &c) { return c.name == kThis; });
    if (self == captures_.end())
      return;
    const std::string pointer = self->value == "this" ? kThis : "(&" + self->name + ")";
    if (is_implicit_access(node))
      editor_.insert(before(node.getBeginLoc()), pointer + "->");
    else if (const auto *use = llvm::dyn_cast<clang::CXXThisExpr>(&node);
             use != nullptr && !use->isImplicit())
      editor_.replace(before(use->getLocation()), after(use->getLocation()), pointer);
    else if (const auto *nested = llvm::dyn_cast<clang::LambdaExpr>(&node))
      redirect_this(*nested->getBody());
    else
      for (const clang::Stmt *child : node.children())
        if (child != nullptr)
          redirect_this(*child);
  }

  const clang::LambdaExpr &written_;
  const Lambdas &instances_;
  const clang::CXXMethodDecl &call_;
  const clang::ASTContext &context_;
  Editor &editor_;
  std::string name_;
  bool keeps_body_, is_tested_;
  std::vector<Capture> captures_;
};

/// Empty if one struct can stand for all the instances.
std::string obstacle(const Lambdas &instances) {
  for (const clang::LambdaExpr *instance : instances) {
    for (const clang::LambdaCapture &capture : instance->captures())
      if (capture.getCaptureKind() == clang::LCK_ByRef || capture.capturesVLAType())
        return "a lambda for the device captures a host variable by reference";
    const std::vector<std::string> names = captured_names(*instance);
    if (std::set(names.begin(), names.end()).size() != names.size())
      return "a lambda for the device captures a parameter pack";
    if (names != captured_names(*instances.front()))
      return "this lambda captures different variables in different instances of its template";
  }
  return "";
}

/// A mangled name has each identifier after its length.
bool is_named_in(const clang::LambdaExpr &lambda, const std::string &kernel_symbols) {
  const std::string name = lambda.getLambdaClass()->getNameAsString();
  return kernel_symbols.find(std::to_string(name.size()) + name) != std::string::npos;
}

}  // namespace

void turn_lambdas_into_structs(const frontend::ParsedUnit &unit, Editor &editor,
                               Diagnostics &diagnostics) {
  llvm::MapVector<clang::SourceLocation, Lambdas> forms;
  for (const clang::LambdaExpr *lambda : unit.entities().lambdas)
    if (!unit.is_builtin(lambda->getBeginLoc()))
      forms[lambda->getBeginLoc()].push_back(lambda);
  std::string kernel_symbols;
  if (!forms.empty())
    for (const clang::FunctionDecl *kernel : unit.kernels())
      kernel_symbols += unit.symbol(*kernel);

  for (auto &[location, instances] : forms) {
    const clang::LambdaExpr &written = *instances.front();
    const bool is_device_only = frontend::is_device_only(*written.getCallOperator());
    std::erase_if(instances,
                  [](auto *each) { return each->getLambdaClass()->isDependentContext(); });
    const bool is_local = written.getLambdaClass()->isLocalClass() != nullptr;
    const bool is_passed =
        unit.entities().passed_lambdas.contains(location) || is_named_in(written, kernel_symbols);
    const bool is_tested = unit.entities().tested_lambdas.contains(location);
    if (!is_device_only && !is_passed && !is_tested)
      continue;
    if (instances.empty() || (!is_local && !is_passed)) {
      if (is_device_only)
        editor.replace(before(written.getBody()->getBeginLoc()), after(written.getEndLoc()),
                       "{ cutocl::device_only(); }");
    } else if (!is_local) {
      diagnostics.error("extended-lambda", unit.locate(location),
                        "a lambda that is passed to a kernel stands outside any function",
                        "move it into the function that launches, or write it as a struct");
    } else if (const std::string reason = obstacle(instances); !reason.empty()) {
      diagnostics.error("extended-lambda", unit.locate(location), reason,
                        "list the captures one by one, each by value");
    } else {
      ClosureWriter(written, instances, is_tested, editor).write();
    }
  }
}

}  // namespace cutocl::host
