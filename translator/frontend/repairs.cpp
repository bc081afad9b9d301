#include "frontend/repairs.h"

#include "frontend/launching_kernels.h"
#include "frontend/text.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/StringSet.h>

namespace cutocl::frontend {
namespace {

class Repairer {
public:
  explicit Repairer(clang::Sema &sema) : sema_(sema), sources_(sema.getSourceManager()) {}

  void apply(const Mend &mend) { llvm::append_range(replacements_[mend.file], mend.replacements); }

  /// nvcc gives a function the execution spaces of all its declarations together.
  void unite_execution_spaces(const std::vector<clang::FunctionDecl *> &functions) {
    using Key = std::pair<const clang::DeclContext *, void *>;
    llvm::DenseMap<Key, std::vector<const clang::FunctionDecl *>> namesakes;
    for (const clang::FunctionDecl *function : functions) {
      auto &earlier =
          namesakes[{function->getDeclContext()->getRedeclContext()->getPrimaryContext(),
                     function->getDeclName().getAsOpaquePtr()}];
      const bool is_system = sources_.isInSystemHeader(function->getLocation());
      for (const clang::FunctionDecl *other : earlier) {
        // Our own headers overload the C library's functions by their spaces, as Clang allows.
        if (is_system != sources_.isInSystemHeader(other->getLocation()) ||
            (is_system && !function->isInvalidDecl()))
          continue;
        if (are_one_function(*other, *function)) {
          add_spaces(*other, *function);
          add_spaces(*function, *other);
        } else if (is_unmatched_specialization(*function) && other->isTemplated()) {
          add_spaces(*function, *other);
        }
      }
      earlier.push_back(function);
      if (is_unmatched_specialization(*function))
        inherit_member_spaces(*function);
    }
  }

  /// nvcc needs no `template` before the name of a dependent type's member template. The keyword
  /// is allowed before any member template, so all those near an error get it.
  void announce_templates(const std::vector<clang::FunctionDecl *> &functions,
                          const std::vector<clang::SourceLocation> &errors) {
    if (errors.empty())
      return;
    llvm::StringSet<> names;
    for (const clang::FunctionDecl *function : functions)
      if (function->isCXXClassMember() && function->getDescribedFunctionTemplate() != nullptr &&
          function->getIdentifier() != nullptr)
        names.insert(function->getName());
    for (const clang::SourceLocation error : errors)
      if (error.isValid())
        announce_templates_near(sources_.getSpellingLoc(error), names);
  }

  /// One struct stands for a lambda in all instances of its template. A `const T` is captured for
  /// float and not for int, unless the body takes its address.
  void unite_captures(const std::vector<const clang::LambdaExpr *> &lambdas) {
    std::map<clang::SourceLocation, std::vector<std::set<std::string>>> constants;
    for (const clang::LambdaExpr *lambda : lambdas) {
      if (lambda->getLambdaClass()->isDependentContext())
        continue;
      auto &names = constants[lambda->getBody()->getBeginLoc()].emplace_back();
      for (const clang::LambdaCapture &capture : lambda->implicit_captures())
        if (capture.capturesVariable() &&
            !llvm::isa<clang::ParmVarDecl>(capture.getCapturedVar()) &&
            capture.getCapturedVar()->getType().isConstQualified())
          names.insert(capture.getCapturedVar()->getNameAsString());
    }
    for (const auto &[body, instances] : constants) {
      std::map<std::string, size_t> counts;
      for (const std::set<std::string> &names : instances)
        for (const std::string &name : names)
          ++counts[name];
      std::string uses;
      for (const auto &[name, count] : counts)
        if (count < instances.size())
          uses += " (void)&" + name + ";";
      if (!uses.empty())
        replace_word(sources_.getFileLoc(body), "{", "{" + uses);
    }
  }

  void disguise_constructed(const clang::VarDecl &shared) {
    const auto *attribute = shared.getAttr<clang::CUDASharedAttr>();
    if (!shared.isInvalidDecl() || attribute == nullptr || !shared.hasInit() ||
        shared.getInitStyle() != clang::VarDecl::CallInit)
      return;
    const clang::SourceLocation use =
        sources_.getImmediateExpansionRange(attribute->getLocation()).getBegin();
    replace_word(sources_.getSpellingLoc(use), "__shared__", "__CUTOCL_RAW_SHARED");
    if (shared.isLocalVarDecl())
      replace_specifier(shared, "static", "");
  }

  /// Without relocatable code, nvcc takes an extern declaration for the definition.
  void define(const clang::VarDecl &variable) {
    if (variable.hasExternalStorage() && variable.getDefinition() == nullptr &&
        variable.isFirstDecl() && variable.getMostRecentDecl() == &variable &&
        !variable.getType()->isIncompleteType() &&
        !variable.getType().isConstant(sema_.getASTContext()) &&
        !sources_.isInSystemHeader(variable.getLocation()))
      replace_specifier(variable, "extern", "__CUTOCL_WAS_EXTERN");
  }

  bool store(Files &files) {
    for (auto &[id, replacements] : replacements_)
      files.texts[files.absolute(sources_.getFileEntryRefForID(id)->getName().str())] =
          apply_replacements(sources_.getBufferData(id), std::move(replacements));
    return !replacements_.empty();
  }

private:
  void announce_templates_near(clang::SourceLocation error, const llvm::StringSet<> &names) {
    const auto [id, offset] = sources_.getDecomposedLoc(error);
    const llvm::StringRef file = sources_.getBufferData(id);
    const size_t begin = file.substr(0, offset).find_last_of(";{}") + 1;
    const std::string statement = file.slice(begin, file.find_first_of(";{}", offset)).str();
    const std::vector<RawToken> tokens = raw_tokens(statement);
    for (size_t i = 1; i + 1 < tokens.size(); ++i)
      if (llvm::is_contained({".", "->", "::"}, tokens[i - 1].text) &&
          names.contains(tokens[i].text) && tokens[i + 1].text == "<")
        replace_word(sources_.getComposedLoc(id, begin + tokens[i].begin), "", "template ");
  }

  /// Clang finds no template for a specialization that leaves out the template's spaces.
  static bool is_unmatched_specialization(const clang::FunctionDecl &function) {
    return function.isInvalidDecl() && function.getNumTemplateParameterLists() > 0;
  }

  /// The member that `template <> int Box<int>::size()` replaces is written nowhere.
  void inherit_member_spaces(const clang::FunctionDecl &function) {
    if (!llvm::isa<clang::ClassTemplateSpecializationDecl>(function.getDeclContext()))
      return;
    for (const clang::NamedDecl *found : function.getDeclContext()->lookup(function.getDeclName()))
      if (const clang::FunctionDecl *member = found->getAsFunction();
          member != nullptr && (member->isTemplated() || have_one_signature(*member, function)))
        add_spaces(function, *member);
  }

  bool are_one_function(const clang::FunctionDecl &a, const clang::FunctionDecl &b) {
    if ((a.hasBody() && b.hasBody() && a.getBody() != b.getBody()) ||
        a.getTemplatedKind() != b.getTemplatedKind() || a.isFunctionTemplateSpecialization())
      return false;
    return have_one_signature(a, b);
  }

  bool have_one_signature(const clang::FunctionDecl &a, const clang::FunctionDecl &b) {
    // NOLINTNEXTLINE(*-const-cast): Sema only reads them
    const auto writable = [](const auto &decl) { return const_cast<clang::FunctionDecl *>(&decl); };
    return !sema_.IsOverload(writable(b), writable(a), /*UseMemberUsingDeclRules=*/false,
                             /*ConsiderCudaAttrs=*/false);
  }

  void add_spaces(const clang::FunctionDecl &to, const clang::FunctionDecl &from) {
    const auto on_device = [](const clang::Decl &f) { return f.hasAttr<clang::CUDADeviceAttr>(); };
    const auto on_host = [](const clang::FunctionDecl &f) {
      return f.hasAttr<clang::CUDAHostAttr>() && !is_device_only(f);
    };
    std::string words;
    if (is_kernel(from) && !is_kernel(to))
      words = "__global__ ";
    if (on_host(from) && !on_host(to) && (on_device(from) || on_device(to)))
      words += "__host__ ";
    if (on_device(from) && !on_device(to))
      words += "__device__ ";
    if (!words.empty())
      replace_word(sources_.getFileLoc(to.getInnerLocStart()), "", words);
  }

  void replace_specifier(const clang::VarDecl &variable, std::string_view word,
                         const std::string &text) {
    const auto [id, begin] = sources_.getDecomposedExpansionLoc(variable.getBeginLoc());
    const auto [name_id, end] = sources_.getDecomposedExpansionLoc(variable.getLocation());
    if (id != name_id || end < begin)
      return;
    const std::string specifiers = sources_.getBufferData(id).slice(begin, end).str();
    for (const RawToken &token : raw_tokens(specifiers))
      if (token.text == word)
        replacements_[id].push_back({begin + token.begin, begin + token.end, text});
  }

  void replace_word(clang::SourceLocation where, std::string_view word, std::string text) {
    const auto [id, offset] = sources_.getDecomposedLoc(where);
    if (sources_.getFileEntryRefForID(id) &&
        sources_.getBufferData(id).substr(offset).starts_with(word))
      replacements_[id].push_back(
          {offset, offset + static_cast<unsigned>(word.size()), std::move(text)});
  }

  clang::Sema &sema_;
  const clang::SourceManager &sources_;
  std::map<clang::FileID, std::vector<Replacement>> replacements_;
};

}  // namespace

bool repair_sources(clang::Sema &sema, const Entities &entities, const Messages &messages,
                    const Trace &trace, bool is_relocatable, Files &files) {
  Repairer repairer(sema);
  for (const Mend &mend : messages.mends())
    repairer.apply(mend);
  // The launches of a template show as errors only once an earlier repair has it instantiated.
  std::vector<clang::SourceLocation> kernel_uses = messages.kernel_uses();
  llvm::append_range(kernel_uses, trace.launches);
  for (const clang::FunctionDecl *function : entities.functions)
    if (const auto mend =
            is_kernel(*function) ? wrap_launching_body(*function, kernel_uses) : std::nullopt)
      repairer.apply(*mend);
  repairer.announce_templates(entities.functions, messages.places());
  repairer.unite_execution_spaces(entities.functions);
  repairer.unite_captures(entities.lambdas);
  for (const clang::VarDecl *shared : entities.shared_variables)
    repairer.disguise_constructed(*shared);
  if (!is_relocatable)
    for (const clang::VarDecl *variable : entities.variables)
      repairer.define(*variable);
  return repairer.store(files);
}

void restore_shared_variables(const Entities &entities) {
  for (clang::VarDecl *variable : entities.shared_variables) {
    if (!has_mark(*variable, "raw_shared"))
      continue;
    variable->addAttr(clang::CUDASharedAttr::Create(variable->getASTContext()));
    if (variable->isLocalVarDecl())
      variable->setStorageClass(clang::SC_Static);
    variable->setInit(nullptr);
  }
}

void define_extern_shared_variables(const Entities &entities) {
  for (clang::VarDecl *variable : entities.shared_variables)
    if (!is_dynamic_shared(*variable) && variable->getDefinition() == nullptr)
      variable->setStorageClass(clang::SC_Static);
}

}  // namespace cutocl::frontend
