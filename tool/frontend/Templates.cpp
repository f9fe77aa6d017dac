#include "tool/frontend/Templates.h"

#include "tool/frontend/Syntax.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/TemplateDeduction.h>
#include <llvm/Support/Regex.h>

namespace cuvet::frontend {
namespace {

using namespace clang;

/// The numbers only have to compile, since they are lowered as unknown. Arrays whose length comes
/// from them lose it, along with any other array of that length, so the first is an unusual one.
struct Trial {
  CanQualType ASTContext::*type;
  std::int64_t number;
  /// Each number is this many times the next, as the tiles of a block and of a thread are.
  std::int64_t ratio = 1;
};

constexpr std::array trials{
    Trial{&ASTContext::FloatTy, 992}, Trial{&ASTContext::UnsignedIntTy, 992},
    Trial{&ASTContext::FloatTy, 256}, Trial{&ASTContext::FloatTy, 256, 2},
    Trial{&ASTContext::FloatTy, 32},  Trial{&ASTContext::UnsignedIntTy, 32},
    Trial{&ASTContext::FloatTy, 4},   Trial{&ASTContext::FloatTy, 1}};

bool hasCudaWork(const Stmt *statement) {
  if (!statement)
    return false;
  if (const auto *name = dyn_cast<UnresolvedLookupExpr>(statement))
    return name->getName().getAsString().starts_with("cudaMem");
  return isa<CUDAKernelCallExpr>(statement) || llvm::any_of(statement->children(), hasCudaWork);
}

class Patterns final : public DynamicRecursiveASTVisitor {
public:
  Patterns() { ShouldVisitTemplateInstantiations = true; }

  bool VisitFunctionDecl(FunctionDecl *function) override {
    if (function->isInvalidDecl() || !function->doesThisDeclarationHaveABody())
      return true;
    if (!function->isDependentContext())
      used.insert(function->getTemplateInstantiationPattern());
    else if (function->hasAttr<CUDAGlobalAttr>() || hasCudaWork(function->getBody()))
      all.push_back(function);
    return true;
  }

  std::vector<FunctionDecl *> all;
  llvm::DenseSet<const FunctionDecl *> used;
};

class Instantiator {
public:
  Instantiator(Sema &sema, const Trial &trial, SourceLocation where)
      : sema(sema), context(sema.Context), trial(trial), where(where) {}

  /// Null, or invalid, if the arguments do not fit.
  FunctionDecl *instantiate(FunctionDecl *pattern) {
    FunctionDecl *function = pattern;
    if (auto *owner = dyn_cast<CXXRecordDecl>(pattern->getDeclContext());
        owner && owner->isDependentContext())
      function = memberOfInstance(owner, pattern);
    if (FunctionTemplateDecl *generic =
            function ? function->getDescribedFunctionTemplate() : nullptr) {
      TemplateArgumentListInfo arguments = argumentsFor(generic);
      sema::TemplateDeductionInfo deduction(where);
      function = nullptr;
      sema.DeduceTemplateArguments(generic, &arguments, function, deduction, true);
    }
    if (function)
      sema.InstantiateFunctionDefinition(where, function, true, false, true);
    return function;
  }

private:
  static bool isFunctor(const NamedDecl *parameter) {
    static const llvm::Regex name("^(f|fn|lambda|callback)$|op$|operat|func|pred|comp",
                                  llvm::Regex::IgnoreCase);
    return name.match(parameter->getNameAsString());
  }

  [[nodiscard]] QualType functor() const {
    const auto found =
        context.getTranslationUnitDecl()->lookup(&context.Idents.get("__cuvet_functor"));
    return context.getCanonicalTagType(found.find_first<CXXRecordDecl>());
  }

  /// Up to the first parameter that has a default or is a pack.
  TemplateArgumentListInfo argumentsFor(const TemplateDecl *generic) {
    TemplateArgumentListInfo arguments(where, where);
    const TemplateParameterList *parameters = generic->getTemplateParameters();
    std::int64_t number = trial.number;
    for (const NamedDecl *parameter :
         parameters->asArray().take_front(parameters->getMinRequiredArguments())) {
      TemplateArgument argument(isFunctor(parameter) ? functor() : context.*trial.type);
      if (const auto *value = dyn_cast<NonTypeTemplateParmDecl>(parameter)) {
        const QualType type =
            value->getType()->isIntegralOrEnumerationType() ? value->getType() : context.IntTy;
        const bool isChoice = type->isBooleanType() || type->isEnumeralType();
        argument = {context, context.MakeIntValue(isChoice ? 1 : number, type), type};
        number = std::max<std::int64_t>(number / trial.ratio, 4);
      }
      arguments.addArgument(sema.getTrivialTemplateArgumentLoc(argument, {}, where));
    }
    return arguments;
  }

  FunctionDecl *memberOfInstance(const CXXRecordDecl *owner, const FunctionDecl *pattern) {
    ClassTemplateDecl *generic = owner->getDescribedClassTemplate();
    if (!generic || generic->getDeclContext()->isDependentContext())
      return nullptr;
    TemplateArgumentListInfo arguments = argumentsFor(generic);
    const QualType type = sema.CheckTemplateIdType(
        ElaboratedTypeKeyword::None, TemplateName(generic), where, arguments, nullptr, false);
    if (type.isNull() || !sema.isCompleteType(where, type))
      return nullptr;
    for (Decl *member : type->getAsCXXRecordDecl()->getDefinition()->decls())
      if (FunctionDecl *function = member->getAsFunction();
          function && function->getLocation() == pattern->getFirstDecl()->getLocation())
        return function;
    return nullptr;
  }

  Sema &sema;
  ASTContext &context;
  const Trial &trial;
  SourceLocation where;
};

} // namespace

std::vector<const FunctionDecl *> instantiateUnused(Sema &sema, std::vector<ParseError> &errors,
                                                    ir::Focus &focus) {
  // Clang has dropped this at the file's end, and needs it to declare a builtin, as when it copies
  // an array.
  sema.TUScope = sema.getCurScope();
  Patterns patterns;
  for (Decl *declaration : userDeclarations(sema.Context))
    patterns.TraverseDecl(declaration);

  std::vector<const FunctionDecl *> instances;
  const std::size_t earlierErrors = errors.size();
  for (FunctionDecl *pattern : patterns.all) {
    if (patterns.used.contains(pattern) ||
        !focus.isOn(placeOf(sema.getSourceManager(), pattern->getLocation()).path))
      continue;
    for (const Trial &trial : trials) {
      const FunctionDecl *instance =
          Instantiator(sema, trial, pattern->getLocation()).instantiate(pattern);
      const bool isSound =
          instance && instance->hasBody() && !instance->isInvalidDecl() &&
          llvm::all_of(llvm::drop_begin(errors, earlierErrors), [](const ParseError &error) {
            return error.id == diag::err_static_assert_requirement_failed;
          });
      errors.resize(earlierErrors);
      if (isSound) {
        instances.push_back(instance);
        break;
      }
    }
  }
  return instances;
}

} // namespace cuvet::frontend
