#include "tool/frontend/Syntax.h"

#include "tool/project/Files.h"

namespace cuvet::frontend {

using namespace clang;

Place placeOf(const SourceManager &sources, SourceLocation location) {
  const PresumedLoc found = sources.getPresumedLoc(sources.getFileLoc(location), false);
  if (found.isInvalid())
    return {};
  const StringRef byteOrderMark = "\xEF\xBB\xBF";
  const bool isAfterMark = found.getLine() == 1 && found.getColumn() > byteOrderMark.size() &&
                           sources.getBufferData(found.getFileID()).starts_with(byteOrderMark);
  return {.path = absolutePath(found.getFilename()),
          .line = found.getLine(),
          .column =
              found.getColumn() - static_cast<unsigned>(isAfterMark ? byteOrderMark.size() : 0)};
}

bool isWalkedLibraryFunction(const Decl *declaration) {
  const FunctionDecl *function = declaration->getAsFunction();
  const SourceManager &sources = declaration->getASTContext().getSourceManager();
  if (sources.getFilename(sources.getFileLoc(declaration->getLocation())).contains("/cuvet_torch/"))
    return true;
  return function && function->getIdentifier() && function->isInStdNamespace() &&
         llvm::is_contained<StringRef>({"for_each", "transform", "generate"}, function->getName());
}

std::vector<Decl *> userDeclarations(ASTContext &context) {
  // Looking at every declaration would load the whole precompiled header.
  std::vector<Decl *> found;
  llvm::copy_if(context.getTranslationUnitDecl()->noload_decls(), std::back_inserter(found),
                [&](const Decl *declaration) {
                  return declaration->getLocation().isValid() &&
                         !context.getSourceManager().isInSystemHeader(declaration->getLocation());
                });
  return found;
}

} // namespace cuvet::frontend
