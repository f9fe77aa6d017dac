#include "tool/frontend/Coverage.h"

#include "tool/frontend/lower/UnitLowering.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>

namespace cuvet::frontend {
namespace {

using namespace clang;
using Kind = Transcript::Landmark::Kind;

class Survivors final : public DynamicRecursiveASTVisitor {
public:
  bool TraverseDecl(Decl *declaration) override {
    if (isa_and_nonnull<FunctionDecl, VarDecl>(declaration) && declaration->isInvalidDecl())
      return true;
    const auto *entered = dyn_cast_or_null<FunctionDecl>(declaration);
    if (!entered || function)
      return DynamicRecursiveASTVisitor::TraverseDecl(declaration);
    function = entered;
    for (const auto *attribute : entered->specific_attrs<CUDAGlobalAttr>())
      if (!attribute->isInherited())
        found[attribute->getLocation()] = function;
    DynamicRecursiveASTVisitor::TraverseDecl(declaration);
    function = nullptr;
    return true;
  }

  bool VisitCallExpr(CallExpr *call) override {
    if (call->containsErrors())
      return true;
    if (const auto *launch = dyn_cast<CUDAKernelCallExpr>(call); launch && launch->getConfig())
      found[launch->getConfig()->getBeginLoc()] = function;
    else
      found[call->getCallee()->IgnoreParenImpCasts()->getExprLoc()] = function;
    return true;
  }

  /// With the outermost function round each.
  llvm::DenseMap<SourceLocation, const FunctionDecl *> found;

private:
  const FunctionDecl *function = nullptr;
};

/// The name is that of a function of CUDA's, and of nothing of the program's.
bool isRuntimeFunction(ASTContext &context, StringRef name) {
  const auto found = context.getTranslationUnitDecl()->lookup(&context.Idents.get(name));
  return !found.empty() && llvm::all_of(found, [&](const NamedDecl *declaration) {
    return declaration->getAsFunction() &&
           context.getSourceManager().isInSystemHeader(declaration->getLocation());
  });
}

} // namespace

Losses findLosses(ASTContext &context, const Transcript &transcript,
                  const llvm::DenseSet<const FunctionDecl *> &lowered, ir::Focus &focus) {
  Survivors survivors;
  for (Decl *declaration : userDeclarations(context))
    survivors.TraverseDecl(declaration);

  Losses losses;
  const SourceManager &sources = context.getSourceManager();
  for (const auto &[kind, location, name] : transcript.landmarks) {
    const std::size_t before = losses.all.size();
    const auto found = survivors.found.find(location);
    if (found == survivors.found.end()) {
      if (kind != Kind::Call)
        losses.all.push_back({placeOf(sources, location),
                              kind == Kind::Launch ? "this launch was lost to a parse error"
                                                   : "this kernel was lost to a parse error"});
      else if (context.getDiagnostics().hasErrorOccurred() && isRuntimeFunction(context, name))
        losses.all.push_back({placeOf(sources, location),
                              "this call of " + name.str() + " was lost to a parse error"});
    } else if (const FunctionDecl *function = found->second;
               kind != Kind::Call && function && !lowered.contains(function)) {
      if (const Place place = placeOf(sources, function->getLocation()); focus.isOn(place.path))
        losses.all.push_back(
            {place, "the template '" + UnitLowering::nameOf(function) +
                        "' is never instantiated, and no ordinary arguments fit it; "
                        "an explicit instantiation would help"});
    }
    if (kind == Kind::Kernel && losses.all.size() > before)
      losses.kernels.push_back(losses.all.back());
  }
  return losses;
}

} // namespace cuvet::frontend
