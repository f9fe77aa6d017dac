#include "tool/frontend/Compiler.h"

#include "tool/frontend/Syntax.h"

#include <clang/Basic/DiagnosticFrontend.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/DiagnosticSerialization.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace cuvet::frontend {
using namespace clang;

namespace {

/// What nvcc or its host compiler accepts, and what costs the syntax tree nothing.
constexpr auto harmlessErrors = std::to_array<unsigned>(
    {// A library template whose body was skipped looks undefined for a local type.
     diag::err_undefined_internal_type, diag::err_main_returns_nonint, diag::err_main_arg_wrong,
     diag::err_goto_into_protected_scope, diag::err_switch_into_protected_scope,
     diag::err_member_extra_qualification, diag::err_pragma_loop_precedes_nonloop,
     diag::err_pragma_loop_invalid_argument_type, diag::err_pragma_loop_compatibility,
     diag::err_requires_positive_value});

} // namespace

bool ParseError::isSyntax() const { return id < diag::DIAG_START_AST; }

bool ParseError::isRedefinition() const {
  return llvm::is_contained<unsigned>(
      {diag::err_redefinition, diag::err_redefinition_different_kind,
       diag::err_redefinition_different_type, diag::err_redefinition_different_typedef,
       diag::err_conflicting_types, diag::err_cuda_ovl_target, diag::err_ovl_diff_return_type,
       diag::err_static_non_static, diag::err_mismatched_exception_spec,
       diag::err_different_language_linkage, diag::err_using_decl_conflict_reverse},
      id);
}

bool ParseError::isAmbiguity() const { return id == diag::err_ambiguous_reference; }

bool ParseError::mayBeClash(const SourceManager &sources) const {
  if (isRedefinition())
    return related.isInvalid() || sources.isInSystemHeader(related);
  return isAmbiguity() || id == diag::err_ovl_ambiguous_call ||
         (isSyntax() && location.isValid() &&
          sources.isInSystemHeader(sources.getSpellingLoc(location)));
}

bool BodySkipper::shouldSkipFunctionBody(Decl *function) {
  return function->getASTContext().getSourceManager().isInSystemHeader(function->getLocation()) &&
         !isWalkedLibraryFunction(function);
}

Compiler::Compiler(const std::vector<std::string> &arguments,
                   llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files)
    : files(std::move(files)) {
  const auto pointers = llvm::map_to_vector(arguments, std::mem_fn(&std::string::c_str));
  DiagnosticOptions options;
  CreateInvocationOptions how;
  how.VFS = this->files;
  how.Diags = CompilerInstance::createDiagnostics(*this->files, options, this, false);
  invocation = createInvocation(pointers, how);
  if (!errors.empty())
    invocation = nullptr;
}

void Compiler::run(FrontendAction &action) {
  invocation->getFrontendOpts().SkipFunctionBodies = true;
  // The driver expects the process to end with the parse, but a worker may make dozens.
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getDiagnosticOpts().ShowCarets = false;
  CompilerInstance instance(invocation);
  instance.createVirtualFileSystem(files, this);
  instance.createDiagnostics(this, false);
  instance.ExecuteAction(action);
}

void Compiler::HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &info) {
  const unsigned id = info.getID();
  if (std::exchange(followsError, false) && level == DiagnosticsEngine::Note && !errors.empty())
    errors.back().related = info.getLocation();
  if (level < DiagnosticsEngine::Error || llvm::is_contained(harmlessErrors, id))
    return;
  isPreludeStale |= (id >= diag::DIAG_START_SERIALIZATION && id < diag::DIAG_START_LEX) ||
                    id == diag::err_file_modified;
  llvm::SmallString<128> message;
  info.FormatDiagnostic(message);
  // nvcc only warns of these.
  if ((id == diag::err_ref_bad_target && message.ends_with("in __host__ __device__ function")) ||
      (id == diag::err_missing_type_specifier &&
       StringRef(info.getSourceManager().getCharacterData(info.getLocation())).starts_with("main")))
    return;
  ParseError &error = errors.emplace_back(id, Note{{}, message.str().str()}, info.getLocation());
  followsError = true;
  if (info.hasSourceManager() && info.getLocation().isValid())
    error.note.place = placeOf(info.getSourceManager(), info.getLocation());
  for (unsigned index = 0; index < info.getNumArgs(); ++index)
    if (info.getArgKind(index) == DiagnosticsEngine::ak_declcontext)
      error.scope = std::bit_cast<const DeclContext *>(info.getRawArg(index));
}

} // namespace cuvet::frontend
