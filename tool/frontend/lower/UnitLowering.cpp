#include "tool/frontend/lower/UnitLowering.h"

#include "tool/frontend/lower/FunctionLowering.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/Lex/Lexer.h>

#include <llvm/Support/Path.h>

namespace cuvet::frontend {
namespace {

using namespace clang;
using Storage = ir::Variable::Storage;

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

template <typename Attribute> bool isWritten(const Decl *declaration) {
  return llvm::any_of(declaration->specific_attrs<Attribute>(),
                      [](const Attribute *attribute) { return !attribute->isImplicit(); });
}

bool isAnnotated(const Decl *declaration, StringRef text) {
  return llvm::any_of(declaration->specific_attrs<AnnotateAttr>(),
                      [&](const AnnotateAttr *note) { return note->getAnnotation() == text; });
}

Storage storageOf(const VarDecl *variable) {
  if (variable->hasAttr<CUDASharedAttr>() || isAnnotated(variable, "shared"))
    return variable->hasExternalStorage() ? Storage::DynamicShared : Storage::Shared;
  if (variable->hasLocalStorage())
    return Storage::Automatic;
  if (isAnnotated(variable, "managed"))
    return Storage::Managed;
  if (isWritten<CUDAConstantAttr>(variable))
    return Storage::Constant;
  const auto *function = dyn_cast<FunctionDecl>(variable->getDeclContext());
  const bool isInDeviceCode =
      function && (function->hasAttr<CUDAGlobalAttr>() || isWritten<CUDADeviceAttr>(function));
  return isWritten<CUDADeviceAttr>(variable) || isInDeviceCode ? Storage::Device : Storage::Static;
}

bool containsLaunch(const Stmt *statement) {
  return statement && (isa<CUDAKernelCallExpr>(statement) ||
                       llvm::any_of(statement->children(), containsLaunch));
}

std::string parameterTypesOf(const FunctionDecl *function) {
  std::string text = "(";
  for (const ParmVarDecl *parameter : function->parameters())
    text += parameter->getType().getCanonicalType().getUnqualifiedType().getAsString() + ",";
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  return text + (method && method->isConst() ? ") const" : ")");
}

} // namespace

Place placeOf(const SourceManager &sources, SourceLocation location) {
  const PresumedLoc found = sources.getPresumedLoc(sources.getFileLoc(location), false);
  if (found.isInvalid())
    return {};
  llvm::SmallString<128> path(found.getFilename());
  std::ignore = llvm::sys::fs::make_absolute(path);
  llvm::sys::path::remove_dots(path, true);
  const StringRef byteOrderMark = "\xEF\xBB\xBF";
  const bool isAfterMark = found.getLine() == 1 && found.getColumn() > byteOrderMark.size() &&
                           sources.getBufferData(found.getFileID()).starts_with(byteOrderMark);
  return {.path = path.str().str(),
          .line = found.getLine(),
          .column =
              found.getColumn() - static_cast<unsigned>(isAfterMark ? byteOrderMark.size() : 0)};
}

bool isWalkedLibraryFunction(const Decl *declaration) {
  const FunctionDecl *function = declaration->getAsFunction();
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

UnitLowering::UnitLowering(ASTContext &context, ir::Program &program, ParseTrail trail,
                           Inventions inventions)
    : context(context), program(program), trail(std::move(trail)),
      inventions(std::move(inventions)) {
  const SourceManager &sources = context.getSourceManager();
  program.sources.push_back(
      placeOf(sources, sources.getLocForStartOfFile(sources.getMainFileID())).path);
}

bool UnitLowering::isAutomatic(const VarDecl *variable) {
  return storageOf(variable) == Storage::Automatic;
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
      inventions.affects(expression))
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

ir::FunctionId UnitLowering::functionOf(const FunctionDecl *function) {
  if (!function)
    return 0;
  if (const auto found = declarations.find(function->getCanonicalDecl());
      found != declarations.end())
    return found->second;
  const auto id = static_cast<ir::FunctionId>(program.functions.size());
  declarations[function->getCanonicalDecl()] = id;
  ir::Function &entry = program.functions.emplace_back();

  const FunctionDecl *definition = nullptr;
  const bool isOwn = function->hasBody(definition) &&
                     (!isLibrary(definition) || isWalkedLibraryFunction(definition));
  if (isOwn)
    function = definition;
  entry.name = nameOf(function);
  const bool isUnseen = isAnnotated(function, "unseen");
  entry.isLibrary =
      !isOwn && !isUnseen && (function->getBuiltinID() != 0 || isLibrary(function->getFirstDecl()));
  entry.neverReturns = function->isNoReturn();
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  // The signature comes first, because describing the class reads it.
  if (method && method->isVirtual())
    entry.signature =
        isa<CXXDestructorDecl>(method) ? "~" : method->getNameAsString() + parameterTypesOf(method);
  if (method)
    entry.owner = typeOf(context.getCanonicalTagType(method->getParent()));
  if (const TemplateArgumentList *arguments = function->getTemplateSpecializationArgs();
      arguments && arguments->size() > 0 &&
      arguments->get(0).getKind() == TemplateArgument::Integral)
    entry.templateNumber = arguments->get(0).getAsIntegral().tryExtValue();
  if (entry.isLibrary || isUnseen)
    return id;

  entry.site = siteOf(function->getLocation());
  entry.isKernel = function->hasAttr<CUDAGlobalAttr>();
  if (const auto *bounds = function->getAttr<CUDALaunchBoundsAttr>())
    if (const auto most = fold(bounds->getMaxThreads()))
      entry.mostThreads = program.constants[~*most].bits;
  entry.isDeviceOnly = isWritten<CUDADeviceAttr>(function) && !function->hasAttr<CUDAHostAttr>();
  entry.isForBothSides = isWritten<CUDADeviceAttr>(function) && isWritten<CUDAHostAttr>(function);
  entry.isDeclaredInHeader =
      !context.getSourceManager().isInMainFile(function->getFirstDecl()->getLocation());
  entry.isLambda = method && method->getParent()->isLambda();
  entry.isExternal = function->isExternallyVisible() && !entry.isLambda &&
                     !function->isPureVirtual() && !function->isImplicit();
  if (entry.isExternal) {
    llvm::raw_string_ostream linkName(entry.linkName);
    function->getNameForDiagnostic(linkName, context.getPrintingPolicy(), true);
    linkName << parameterTypesOf(function);
  }
  if (method && method->isInstance())
    entry.parameters.push_back(
        {.name = "this", .type = entry.owner, .isIndirect = true, .isWritable = true});
  for (const ParmVarDecl *parameter : function->parameters()) {
    ir::Parameter described = parameterOf(parameter->getType());
    described.name = parameter->getNameAsString();
    entry.parameters.push_back(std::move(described));
  }
  if (isOwn && !function->isInvalidDecl() && !function->isDependentContext())
    waiting.emplace_back(function, id);
  return id;
}

ir::FunctionId UnitLowering::keywordFunction(const std::string &keyword) {
  program.functions.push_back(
      {.name = keyword, .isLibrary = true, .neverReturns = keyword == "throw"});
  return program.functions.size() - 1;
}

ir::VariableId UnitLowering::addVariable(ir::Variable variable) {
  program.variables.push_back(std::move(variable));
  return program.variables.size() - 1;
}

ir::VariableId UnitLowering::variableOf(const SubstNonTypeTemplateParmExpr *parameter) {
  const auto [entry, isNew] = declarations.try_emplace(parameter->getParameter());
  if (isNew) {
    const ir::VariableId id = program.variables.size();
    entry->second = id;
    addVariable({.name = parameter->getParameter()->getNameAsString(),
                 .type = typeOf(parameter->getType()),
                 .storage = Storage::Static,
                 .isConst = true,
                 .isDefined = false});
    return id;
  }
  return entry->second;
}

ir::VariableId UnitLowering::variableOf(const VarDecl *variable) {
  if (const auto found = declarations.find(variable->getCanonicalDecl());
      found != declarations.end())
    return found->second;
  const VarDecl *definition = variable->getDefinition();
  if (definition)
    variable = definition;
  const QualType type = variable->getType();
  const Storage storage = storageOf(variable);
  const bool isOwn = definition && !isLibrary(variable) && !variable->isInvalidDecl();
  const ir::VariableId id = addVariable(
      {.name = variable->getNameAsString(),
       .type = typeOf(type->isReferenceType() ? context.VoidPtrTy : type),
       .site = siteOf(variable->getLocation()),
       .storage = storage,
       .isConst = context.getBaseElementType(type).isConstQualified() &&
                  (storage == Storage::Static || variable->hasInit()),
       .isDefined = isOwn || storage == Storage::DynamicShared,
       .linkName =
           variable->isExternallyVisible() && !variable->isLocalVarDecl() ? nameOf(variable) : ""});
  declarations[variable->getCanonicalDecl()] = id;
  // Any other local static is initialised when control first passes it.
  const bool startsWithProgram =
      !variable->isStaticLocal() || variable->hasConstantInitialization();
  if (isOwn && variable->hasInit() && startsWithProgram && storage != Storage::Automatic &&
      storage < Storage::Shared) {
    program.variables[id].initialiser = program.functions.size();
    waiting.emplace_back(variable, program.functions.size());
    program.functions.push_back({.name = variable->getNameAsString()});
  }
  return id;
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
        !inventions.isInstance(function))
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
    inventions.current = declaration;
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
