#include "tool/frontend/lower/Placeholders.h"

#include "tool/frontend/SourceFiles.h"
#include "tool/frontend/lower/UnitLowering.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/TypeLoc.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cuvet::frontend {

using namespace clang;

class Placeholders::ArrayFinder final : public DynamicRecursiveASTVisitor {
public:
  explicit ArrayFinder(Placeholders &placeholders) : placeholders(placeholders) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *declaration) override {
    const llvm::SaveAndRestore restore(placeholders.current);
    if (placeholders.isInstance(declaration))
      placeholders.current = declaration;
    return DynamicRecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitConstantArrayTypeLoc(ConstantArrayTypeLoc array) override {
    if (placeholders.affects(array.getSizeExpr()))
      placeholders.arrays.insert(
          placeholders.context.getCanonicalType(array.getType()).getTypePtr());
    return true;
  }

private:
  Placeholders &placeholders;
};

Placeholders::Placeholders(ASTContext &context, bool hasGuesses,
                           llvm::DenseSet<const Decl *> instances)
    : context(context), hasGuesses(hasGuesses), instances(std::move(instances)) {
  if (hasGuesses || !this->instances.empty())
    for (Decl *declaration : userDeclarations(context))
      ArrayFinder(*this).TraverseDecl(declaration);
}

bool Placeholders::isGuess(const Decl *declaration) const {
  if (!hasGuesses || !declaration)
    return false;
  const SourceManager &sources = context.getSourceManager();
  const StringRef file = sources.getFilename(sources.getExpansionLoc(declaration->getLocation()));
  // The repairs also declare what is known for certain, as typedefs.
  return (file == SourceFiles::repairsFile || file.ends_with("/cuvet_unknown.h")) &&
         !isa<TypedefNameDecl>(declaration);
}

bool Placeholders::affects(const ValueDecl *declaration) const {
  const std::pair<const Decl *, unsigned> key(declaration, isInstance(current));
  if (const auto [entry, isNew] = named.try_emplace(key, false); !isNew)
    return entry->second;
  bool result = isGuess(declaration);
  if (const auto *variable = dyn_cast<VarDecl>(declaration))
    result |= variable->getType().isConstQualified() && affects(variable->getAnyInitializer());
  else if (const auto *function = dyn_cast<FunctionDecl>(declaration))
    result |= function->isConstexpr() && affects(function->getBody());
  else if (const auto *list = dyn_cast<EnumDecl>(declaration->getDeclContext()))
    result |= llvm::any_of(list->enumerators(), [&](const EnumConstantDecl *each) {
      return affects(each->getInitExpr());
    });
  return named[key] = result;
}

bool Placeholders::affects(const Stmt *expression) const {
  if (!expression || (!hasGuesses && instances.empty()))
    return false;
  if (isa<SubstNonTypeTemplateParmExpr>(expression))
    return isInstance(current);
  if (const auto *reference = dyn_cast<DeclRefExpr>(expression))
    return affects(reference->getDecl());
  if (const auto *member = dyn_cast<MemberExpr>(expression);
      member && affects(member->getMemberDecl()))
    return true;
  if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(expression))
    return affects(size->getTypeOfArgument());
  return llvm::any_of(expression->children(), [&](const Stmt *child) { return affects(child); });
}

bool Placeholders::affects(QualType type) const {
  if (type.isNull() || (!hasGuesses && arrays.empty()))
    return false;
  if (const ArrayType *array = context.getAsArrayType(type))
    return arrays.contains(context.getCanonicalType(type).getTypePtr()) ||
           affects(array->getElementType());
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || record->isInvalidDecl())
    return false;
  record = record->getDefinition();
  if (const auto found = named.find({record, 0}); found != named.end())
    return found->second;
  const bool result =
      isGuess(record) ||
      llvm::any_of(record->fields(),
                   [&](const FieldDecl *field) { return affects(field->getType()); }) ||
      llvm::any_of(record->bases(),
                   [&](const CXXBaseSpecifier &base) { return affects(base.getType()); });
  return named[{record, 0}] = result;
}

const Expr *Placeholders::firstGuessIn(const Stmt *statement) const {
  if (!statement || !hasGuesses)
    return nullptr;
  if (const auto *expression = dyn_cast<Expr>(statement);
      expression && !expression->getType().isNull() &&
      isGuess(expression->getType()->getAsCXXRecordDecl()))
    return expression;
  for (const Stmt *child : statement->children())
    if (const Expr *found = firstGuessIn(child))
      return found;
  return nullptr;
}

} // namespace cuvet::frontend
