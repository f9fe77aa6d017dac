#include "tool/frontend/lower/ParseTrail.h"

#include "tool/frontend/Syntax.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

namespace cuvet::frontend {
namespace {

using namespace clang;

void addBodies(const Decl *declaration, std::vector<CharSourceRange> &bodies) {
  if (const auto *friendship = dyn_cast<FriendDecl>(declaration);
      friendship && friendship->getFriendDecl())
    declaration = friendship->getFriendDecl();
  if (const auto *pattern = dyn_cast<TemplateDecl>(declaration);
      pattern && pattern->getTemplatedDecl())
    declaration = pattern->getTemplatedDecl();
  if (const auto *function = dyn_cast<FunctionDecl>(declaration)) {
    if (function->doesThisDeclarationHaveABody() && function->getBody() && !function->isImplicit())
      bodies.push_back(declaration->getASTContext().getSourceManager().getExpansionRange(
          function->getBody()->getSourceRange()));
  } else if (const auto *scope = dyn_cast<DeclContext>(declaration)) {
    for (const Decl *inner : scope->noload_decls())
      addBodies(inner, bodies);
  }
}

} // namespace

void ParseTrail::settle(ASTContext &context) {
  llvm::sort(errors);
  llvm::sort(mistakes);
  if (spoilers.empty())
    return;
  const SourceManager &sources = context.getSourceManager();
  std::vector<CharSourceRange> bodies;
  for (const Decl *declaration : userDeclarations(context))
    addBodies(declaration, bodies);
  std::ranges::sort(bodies, std::less{}, &CharSourceRange::getBegin);
  for (const SourceLocation mistake : spoilers) {
    const auto next =
        std::ranges::upper_bound(bodies, mistake, std::less{}, &CharSourceRange::getBegin);
    SourceLocation from = mistake;
    if (next != bodies.begin() &&
        sources.isWrittenInSameFile(std::prev(next)->getBegin(), mistake)) {
      if (mistake <= std::prev(next)->getEnd())
        continue;
      from = std::prev(next)->getBegin();
    }
    if (spoiltFrom.isInvalid() || sources.isBeforeInTranslationUnit(from, spoiltFrom))
      spoiltFrom = from;
  }
}

bool ParseTrail::spoils(const FunctionDecl *function) const {
  const SourceManager &sources = function->getASTContext().getSourceManager();
  const SourceLocation start = sources.getExpansionLoc(function->getBody()->getBeginLoc());
  return spoiltFrom.isValid() && start.isValid() && !sources.isInSystemHeader(start) &&
         !sources.isBeforeInTranslationUnit(start, spoiltFrom);
}

} // namespace cuvet::frontend
