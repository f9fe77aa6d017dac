#include "tool/frontend/lower/UnitLowering.h"

#include "tool/frontend/lower/FunctionLowering.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/Lex/Lexer.h>

namespace cuvet::frontend {
namespace {

using namespace clang;

constexpr std::size_t longestText = 60;

/// Source text on one line, cut to a length that fits in a message.
std::string condensed(StringRef source) {
  std::string text;
  for (const char character : source) {
    const bool isSpace = llvm::isSpace(character) || character == '\\';
    if (text.size() >= longestText && llvm::isASCII(character))
      return text + "...";
    if (!isSpace)
      text += character;
    else if (!text.ends_with(' '))
      text += ' ';
  }
  return text;
}

bool containsLaunch(const Stmt *statement) {
  return statement && (isa<CUDAKernelCallExpr>(statement) ||
                       llvm::any_of(statement->children(), containsLaunch));
}

} // namespace

UnitLowering::UnitLowering(ASTContext &context, ir::Program &program, ParseTrail trail,
                           Placeholders placeholders)
    : context(context), program(program), trail(std::move(trail)),
      placeholders(std::move(placeholders)) {
  const SourceManager &sources = context.getSourceManager();
  program.sources.push_back(
      placeOf(sources, sources.getLocForStartOfFile(sources.getMainFileID())).path);
}

bool UnitLowering::isLibrary(const Decl *declaration) const {
  const SourceLocation location = declaration->getLocation();
  return location.isInvalid() || context.getSourceManager().isInSystemHeader(location);
}

ir::SiteId UnitLowering::siteOf(SourceRange range) {
  const SourceManager &sources = context.getSourceManager();
  if (range.isInvalid() || sources.isInSystemHeader(range.getBegin()))
    return 0;
  ir::SiteId &id = sites[{range.getBegin(), range.getEnd()}];
  if (id)
    return id;
  ir::Site site{.place = placeOf(sources, range.getBegin())};
  const auto textOf = [&](SourceLocation begin, SourceLocation end) {
    return Lexer::getSourceText(CharSourceRange::getTokenRange(begin, end), sources,
                                context.getLangOpts());
  };
  StringRef text = textOf(range.getBegin(), range.getEnd());
  site.place.length = text.take_until([](char c) { return c == '\n' || c == '\r'; }).size();
  if (text.empty()) {
    // Part of a macro's body: point at the macro's name, and quote the body.
    site.place.length = Lexer::MeasureTokenLength(sources.getFileLoc(range.getBegin()), sources,
                                                  context.getLangOpts());
    text = textOf(sources.getSpellingLoc(range.getBegin()), sources.getSpellingLoc(range.getEnd()));
    if (text.empty() || text.contains('\n'))
      text = textOf(sources.getFileLoc(range.getBegin()), sources.getFileLoc(range.getBegin()));
  }
  site.text = condensed(text);
  id = program.sites.size();
  program.sites.push_back(std::move(site));
  return id;
}

ir::Operand UnitLowering::constant(ir::Constant constant) {
  const auto [entry, isNew] =
      constants.try_emplace({constant.kind, constant.unit, constant.bits},
                            ~static_cast<ir::Operand>(program.constants.size()));
  if (isNew)
    program.constants.push_back(constant);
  return entry->second;
}

std::optional<ir::Operand> UnitLowering::fold(const Expr *expression) {
  Expr::EvalResult result;
  // Clang's evaluator crashes on the initialiser of an array that has errors.
  if (expression->isValueDependent() || expression->getType()->isArrayType() ||
      !expression->EvaluateAsRValue(result, context) || result.HasSideEffects ||
      placeholders.affects(expression))
    return std::nullopt;
  if (result.Val.isFloat()) {
    llvm::APFloat real = result.Val.getFloat();
    bool isInexact = false;
    real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &isInexact);
    return constant({.kind = ir::Constant::Kind::Real,
                     .bits = std::bit_cast<std::int64_t>(real.convertToDouble())});
  }
  if (!result.Val.isInt() || result.Val.getInt().getBitWidth() > 64)
    return std::nullopt;
  const llvm::APSInt &number = result.Val.getInt();
  return constant({.unit = unitOf(expression),
                   .bits = number.isSigned() ? number.getSExtValue()
                                             : static_cast<std::int64_t>(number.getZExtValue())});
}

ir::UnitId UnitLowering::unitOf(const Expr *expression) {
  expression = expression->IgnoreParenCasts();
  if (const auto found = units.find(expression); found != units.end())
    return found->second;
  units[expression] = 0;
  ir::UnitId result = 0;
  if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(expression)) {
    if (size->getKind() == UETT_SizeOf &&
        program.units.size() < std::numeric_limits<ir::UnitId>::max()) {
      const ir::Unit measured{typeOf(size->getTypeOfArgument()), siteOf(size)};
      result = program.units.size();
      program.units.push_back(measured);
    }
  } else if (const auto *binary = dyn_cast<BinaryOperator>(expression)) {
    const ir::UnitId left = unitOf(binary->getLHS());
    const ir::UnitId right = unitOf(binary->getRHS());
    if (binary->getOpcode() != BO_Div || right == 0)
      result = left != 0 ? left : right;
  } else if (const auto *reference = dyn_cast<DeclRefExpr>(expression)) {
    if (const auto *variable = dyn_cast<VarDecl>(reference->getDecl());
        variable && variable->getAnyInitializer() && !isLibrary(variable))
      result = unitOf(variable->getAnyInitializer());
  }
  return units[expression] = result;
}

void UnitLowering::noteUnlowered(const Stmt *statement, const std::string &reason) {
  if (containsLaunch(statement))
    gaps.push_back({program.sites[siteOf(statement)].place, reason});
}

void UnitLowering::noteHandedToUnknown(const Expr *argument) {
  const auto *name = dyn_cast<DeclRefExpr>(argument->IgnoreParenCasts());
  if (name && name->getDecl()->hasAttr<CUDAGlobalAttr>())
    gaps.push_back({program.sites[siteOf(name)].place,
                    join("the kernel '", nameOf(name->getDecl()),
                         "' is handed to unknown code, which may launch it")});
}

void UnitLowering::visit(const Decl *declaration) {
  if (isLibrary(declaration) && !isa<TranslationUnitDecl, LinkageSpecDecl>(declaration))
    return;
  if (const auto *function = dyn_cast<FunctionDecl>(declaration)) {
    if (function->doesThisDeclarationHaveABody() && !function->isDependentContext() &&
        !placeholders.isInstance(function))
      functionOf(function);
  } else if (const auto *variable = dyn_cast<VarDecl>(declaration)) {
    if (variable->isThisDeclarationADefinition() && !variable->isTemplated() &&
        !variable->isInvalidDecl() &&
        !(variable->getType()->isScalarType() && variable->isUsableInConstantExpressions(context)))
      variableOf(variable);
  } else if (const auto *pattern = dyn_cast<FunctionTemplateDecl>(declaration)) {
    if (!pattern->getDeclContext()->isDependentContext())
      for (const FunctionDecl *instance : pattern->specializations())
        visit(instance);
  } else if (const auto *classPattern = dyn_cast<ClassTemplateDecl>(declaration)) {
    if (classPattern->isThisDeclarationADefinition())
      for (const ClassTemplateSpecializationDecl *instance : classPattern->specializations())
        visit(instance);
  } else if (const auto *friendship = dyn_cast<FriendDecl>(declaration)) {
    if (friendship->getFriendDecl())
      visit(friendship->getFriendDecl());
  } else if (const auto *scope = dyn_cast<DeclContext>(declaration)) {
    // Looking at every declaration would load the whole precompiled header.
    for (const Decl *inner : scope->noload_decls())
      visit(inner);
  }
}

std::vector<Note> UnitLowering::lowerAll() {
  visit(context.getTranslationUnitDecl());
  for (; !waiting.empty(); waiting.pop_front()) {
    const auto [declaration, id] = waiting.front();
    FunctionLowering lowering(*this, program.functions[id]);
    placeholders.current = declaration;
    if (const auto *function = dyn_cast<FunctionDecl>(declaration)) {
      lowering.lowerFunction(function);
      lowered.insert(function);
      lowered.insert(function->getTemplateInstantiationPattern());
    } else {
      lowering.lowerInitialiser(cast<VarDecl>(declaration));
    }
  }
  return std::move(gaps);
}

} // namespace cuvet::frontend
