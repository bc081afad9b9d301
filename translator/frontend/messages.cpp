#include "frontend/messages.h"

#include "frontend/toolkit.h"

#include <clang/Basic/Cuda.h>
#include <clang/Basic/DiagnosticAST.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SmallString.h>

namespace cutocl::frontend {
namespace {

namespace diag = clang::diag;
using Target = clang::CUDAFunctionTarget;

constexpr size_t kMostErrors = 20;
constexpr size_t kMostNotes = 12;

bool names_target(const clang::Diagnostic &info, unsigned argument, Target target) {
  return static_cast<int>(info.getRawArg(argument)) == static_cast<int>(target);
}

/// Whether it says that the code at the last error may not name a kernel.
bool refuses_kernel(const clang::Diagnostic &info) {
  return (info.getID() == diag::err_ref_bad_target && names_target(info, 0, Target::Global)) ||
         (info.getID() == diag::note_ovl_candidate_bad_target &&
          names_target(info, 3, Target::Global));
}

/// CUDA 12 gave up the first two, and lets a program define the third.
std::optional<std::string> contested_name(const clang::Diagnostic &info) {
  if (!llvm::is_contained({diag::err_redefinition, diag::err_redefinition_different_kind,
                           diag::err_redefinition_different_type, diag::err_non_static_static,
                           diag::err_redefinition_of_enumerator, diag::err_ambiguous_reference,
                           diag::err_template_param_list_different_arity,
                           diag::err_using_decl_conflict},
                          info.getID()))
    return std::nullopt;
  const llvm::StringRef text = info.getSourceManager().getCharacterData(info.getLocation());
  // The name stands at the error's place, or after the parameters of a template that starts there.
  const llvm::StringRef head = text.take_until([](char c) { return c == '{' || c == ';'; });
  const std::string declaration = head.str();
  const bool is_template = info.getID() == diag::err_template_param_list_different_arity;
  for (const RawToken &token : raw_tokens(declaration)) {
    if (llvm::is_contained({"texture", "surface", "warpSize"}, token.text))
      return std::string(token.text);
    if (!is_template)
      break;
  }
  return std::nullopt;
}

/// Gives our name and advice to those of Clang's errors that are no fault in the CUDA.
void explain(const clang::Diagnostic &info, Diagnostic &error) {
  const auto rename = [&](std::string name, std::string message, std::string_view advice) {
    error.name = std::move(name);
    error.message = std::move(message);
    error.notes.push_back({{}, std::string(advice)});
  };
  if (info.getID() != diag::err_pp_file_not_found)
    return;
  const std::string header = info.getArgKind(0) == clang::DiagnosticsEngine::ak_std_string
                                 ? info.getArgStdStr(0)
                                 : std::string();
  if (const std::optional<Library> library = library_of_header(header))
    rename("missing-library",
           "'" + header + "' belongs to NVIDIA's " + std::string(library->name) +
               ", and cutocl does not provide it",
           library->advice);
}

}  // namespace

bool Messages::is_tolerated(const clang::Diagnostic &info) const {
  switch (info.getID()) {
  case diag::err_ref_bad_target:
    // The device side judges device code.
    return names_target(info, 3, Target::HostDevice) ||
           (side_ == Side::Host && !names_target(info, 3, Target::Host));
  case diag::err_cuda_device_exceptions:
    return names_target(info, 1, Target::HostDevice);
  case diag::err_cuda_vla:
  case diag::err_cuda_host_shared:
    return names_target(info, 0, Target::HostDevice);
  case diag::err_asm_invalid_output_constraint:
  case diag::err_asm_invalid_input_constraint:
  case diag::err_asm_invalid_input_size:
  case diag::err_asm_invalid_output_size:
    return side_ == Side::Host;
  case diag::err_attribute_wrong_number_arguments:  // GCC's headers use its newer attributes
    return info.getSourceManager().isInSystemHeader(info.getLocation());
  case diag::err_asm_invalid_escape:  // %laneid
  case diag::err_capture_bad_target:
  case diag::err_goto_into_protected_scope:
  case diag::err_switch_into_protected_scope:
  case diag::err_pragma_loop_compatibility:
  case diag::err_pragma_loop_invalid_argument_type:
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_requires_positive_value:  // #pragma unroll -1
  case diag::err_target_unsupported_type:
  case diag::err_variable_object_no_init:
    return true;
  default:
    return false;
  }
}

void Messages::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                const clang::Diagnostic &info) {
  const bool is_note = level == clang::DiagnosticsEngine::Note;
  if (is_note ? !takes_notes_ || errors_.back().notes.size() >= kMostNotes
              : level < clang::DiagnosticsEngine::Error || is_full() || is_tolerated(info)) {
    takes_notes_ = false;
    return;
  }
  llvm::SmallString<0> text;
  info.FormatDiagnostic(text);
  const Location location = info.hasSourceManager()
                                ? locator_.locate(info.getSourceManager(), info.getLocation())
                                : Location{};
  if (is_note)
    errors_.back().notes.push_back({location, text.str().str()});
  else
    places_.push_back(info.getLocation());
  if (refuses_kernel(info))
    kernel_uses_.push_back(places_.back());
  if (is_note)
    return;
  if (language_ != nullptr)
    if (std::optional<Mend> mend = mend_for(info, *language_))
      mends_.push_back(std::move(*mend));
  if (const std::optional<std::string> name = contested_name(info))
    contested_names_.insert(*name);
  if (sema_ != nullptr && level == clang::DiagnosticsEngine::Error &&
      info.getID() >= diag::DIAG_START_PARSE)
    if (const clang::FunctionDecl *pattern = template_being_read(*sema_))
      in_templates_.emplace_back(errors_.size(), pattern);
  errors_.push_back({.location = location, .message = text.str().str()});
  explain(info, errors_.back());
  takes_notes_ = errors_.back().name.empty();
}

void Messages::excuse_unused_templates(const std::vector<clang::FunctionDecl *> &instances) {
  const auto is_unused = [&](const auto &entry) { return !may_be_used(*entry.second, instances); };
  for (const auto &entry : llvm::reverse(in_templates_))
    if (is_unused(entry))
      errors_.erase(errors_.begin() + static_cast<std::ptrdiff_t>(entry.first));
  std::erase_if(in_templates_, is_unused);
}

void Messages::add(Diagnostic diagnostic) {
  errors_.push_back(std::move(diagnostic));
  takes_notes_ = false;
}

bool Messages::is_full() const {
  return errors_.size() >= kMostErrors + mends_.size() + kernel_uses_.size() + in_templates_.size();
}

}  // namespace cutocl::frontend
