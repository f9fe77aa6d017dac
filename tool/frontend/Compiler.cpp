#include "tool/frontend/Compiler.h"

#include "tool/frontend/lower/UnitLowering.h"

#include <clang/Basic/DiagnosticFrontend.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/DiagnosticSerialization.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace cuvet::frontend {
using namespace clang;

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
  invocation->getDiagnosticOpts().ShowCarets = false;
  CompilerInstance instance(invocation);
  instance.createVirtualFileSystem(files, this);
  instance.createDiagnostics(this, false);
  instance.ExecuteAction(action);
}

void Compiler::HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &info) {
  const unsigned id = info.getID();
  // A library template whose body was skipped looks undefined for a local type, which loses
  // nothing.
  if (level < DiagnosticsEngine::Error || id == diag::err_undefined_internal_type)
    return;
  isPreludeStale |= (id >= diag::DIAG_START_SERIALIZATION && id < diag::DIAG_START_LEX) ||
                    id == diag::err_file_modified;
  if (errors.empty())
    startsWithUnknownName = id == diag::err_undeclared_var_use || id == diag::err_unknown_typename;
  llvm::SmallString<128> message;
  info.FormatDiagnostic(message);
  Note &error = errors.emplace_back(Place{}, message.str().str());
  if (!info.hasSourceManager() || info.getLocation().isInvalid())
    return;
  const SourceManager &sources = info.getSourceManager();
  error.place = placeOf(sources, info.getLocation());
  const SourceLocation location = sources.getExpansionLoc(info.getLocation());
  if (!sources.isInSystemHeader(location))
    errorLocations.push_back(location);
}

} // namespace cuvet::frontend
