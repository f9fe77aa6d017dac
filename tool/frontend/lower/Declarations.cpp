// Makes the entries of functions and variables.
#include "tool/frontend/lower/UnitLowering.h"

#include <clang/AST/Attr.h>

namespace cuvet::frontend {
namespace {

using namespace clang;
using Storage = ir::Variable::Storage;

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

/// The toolkit's headers rename `cuMemcpyHtoD` to `cuMemcpyHtoD_v2_ptds`, and so on.
StringRef withoutVersion(StringRef name) {
  for (const StringRef suffix : {"_ptds", "_ptsz", "_v2", "_v3", "_v4"})
    if (name.starts_with("cu"))
      name.consume_back(suffix);
  return name;
}

std::string parameterTypesOf(const FunctionDecl *function) {
  std::string text = "(";
  for (const ParmVarDecl *parameter : function->parameters())
    text += parameter->getType().getCanonicalType().getUnqualifiedType().getAsString() + ",";
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  return text + (method && method->isConst() ? ") const" : ")");
}

} // namespace

bool UnitLowering::isAutomatic(const VarDecl *variable) {
  return storageOf(variable) == Storage::Automatic;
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
  entry.runsBeforeMain = function->hasAttr<clang::ConstructorAttr>();
  if (entry.isLibrary)
    entry.name = withoutVersion(entry.name).str();
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  // The signature comes first, because describing the class reads it.
  if (method && method->isVirtual())
    entry.signature =
        isa<CXXDestructorDecl>(method) ? "~" : method->getNameAsString() + parameterTypesOf(method);
  if (method)
    entry.owner = typeOf(context.getCanonicalTagType(method->getParent()));
  if (const TemplateArgumentList *arguments = function->getTemplateSpecializationArgs();
      arguments && arguments->size() > 0) {
    if (arguments->get(0).getKind() == TemplateArgument::Integral)
      entry.templateNumber = arguments->get(0).getAsIntegral().tryExtValue();
    else if (arguments->get(0).getKind() == TemplateArgument::Type && entry.isLibrary &&
             !function->isInStdNamespace())
      entry.templateType = typeOf(arguments->get(0).getAsType());
  }
  // A cast argument does not show how many bytes a built-in function of the GPU, or cuBLAS, uses.
  const bool isBuiltIn = function->hasAttr<CUDADeviceAttr>() && !function->hasAttr<CUDAHostAttr>();
  const bool takesArrays =
      llvm::any_of(std::array{"cublas", "cufft", "curandGen", "nccl"},
                   [&](StringRef start) { return entry.name.starts_with(start); });
  if (entry.isLibrary && !method && (isBuiltIn || takesArrays))
    for (const ParmVarDecl *parameter : function->parameters())
      entry.parameters.emplace_back(parameterOf(parameter->getType())).name =
          parameter->getNameAsString();
  if (entry.isLibrary || isUnseen)
    return id;

  entry.site = siteOf(function->getLocation());
  entry.isKernel = function->hasAttr<CUDAGlobalAttr>();
  if (const auto *bounds = function->getAttr<CUDALaunchBoundsAttr>())
    if (const auto most = fold(bounds->getMaxThreads()))
      entry.mostThreads = program.constants[~*most].bits;
  for (const AnnotateAttr *note : function->specific_attrs<AnnotateAttr>())
    for (const Expr *extent : note->args())
      if (const auto number = note->getAnnotation() == "cluster" ? fold(extent) : std::nullopt)
        entry.cluster.push_back(program.constants[~*number].bits);
  entry.isDeviceOnly = isWritten<CUDADeviceAttr>(function) && !function->hasAttr<CUDAHostAttr>();
  entry.isForBothSides = isWritten<CUDADeviceAttr>(function) && isWritten<CUDAHostAttr>(function);
  entry.isDeclaredInHeader =
      !context.getSourceManager().isInMainFile(function->getFirstDecl()->getLocation());
  entry.isLambda = method && method->getParent()->isLambda();
  entry.isExternal = function->isExternallyVisible() && !entry.isLambda &&
                     !function->isPureVirtual() && !function->isImplicit();
  llvm::raw_string_ostream linkName(entry.linkName);
  function->getNameForDiagnostic(linkName, context.getPrintingPolicy(), true);
  linkName << parameterTypesOf(function);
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

} // namespace cuvet::frontend
