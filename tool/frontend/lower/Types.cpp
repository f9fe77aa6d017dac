// The part of UnitLowering that describes types.
#include "tool/frontend/lower/UnitLowering.h"

#include <clang/AST/RecordLayout.h>

namespace cuvet::frontend {
namespace {

using namespace clang;
using Kind = ir::Type::Kind;

constexpr std::size_t mostFields = 48;

bool hasLayout(const RecordDecl *record) {
  const RecordDecl *definition = record ? record->getDefinition() : nullptr;
  return definition && definition->isCompleteDefinition() && !definition->isInvalidDecl() &&
         !definition->isDependentType();
}

const CXXRecordDecl *definedRecordOf(QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return hasLayout(record) ? record->getDefinition() : nullptr;
}

} // namespace

std::string UnitLowering::nameOf(const NamedDecl *declaration) {
  std::string name = declaration->getNameAsString();
  if (isa<CXXConstructorDecl>(declaration))
    name = "(new)";
  else if (isa<CXXDestructorDecl>(declaration))
    name = "(delete)";
  for (const DeclContext *scope = declaration->getDeclContext(); scope; scope = scope->getParent())
    if (const auto *named = dyn_cast<NamedDecl>(scope); named && named->getIdentifier() &&
                                                        !scope->isInlineNamespace() &&
                                                        !scope->isFunctionOrMethod())
      name = (named->getName() + "::" + name).str();
  return name;
}

std::int64_t UnitLowering::sizeOf(QualType type) const {
  if (type.isNull() || type->isDependentType() || type->containsErrors() ||
      type->isUndeducedType() || type->isPlaceholderType() || type->isIncompleteType() ||
      type->isFunctionType() || !type->isConstantSizeType() || placeholders.affects(type))
    return 0;
  const QualType base = context.getBaseElementType(type);
  if (base->isRecordType() && !hasLayout(base->getAsRecordDecl()))
    return 0;
  return context.getTypeSizeInChars(type).getQuantity();
}

ir::Scalar UnitLowering::scalarOf(QualType type) const {
  using enum ir::Scalar::Kind;
  if (type.isNull())
    return {};
  if (type->isPointerType() || type->isReferenceType() || type->isNullPtrType())
    return ir::pointerScalar;
  if (!type->isScalarType())
    return {};
  const auto bytes = static_cast<std::uint8_t>(sizeOf(type));
  if (type->isBooleanType())
    return ir::boolScalar;
  if (type->isRealFloatingType())
    return {Real, bytes};
  return {type->isSignedIntegerOrEnumerationType() ? Signed : Unsigned, bytes};
}

std::optional<std::int64_t> UnitLowering::offsetOfBitFields(const FieldDecl *field) const {
  if (!field->isBitField() || !hasLayout(field->getParent()) || field->isInvalidDecl())
    return std::nullopt;
  const FieldDecl *first = nullptr;
  for (const FieldDecl *each : field->getParent()->fields()) {
    if (!each->isBitField() || each->isZeroLengthBitField())
      first = nullptr;
    else if (!first)
      first = each;
    if (each == field)
      break;
  }
  return context.getFieldOffset(first ? first : field) / context.getCharWidth();
}

std::optional<std::int64_t> UnitLowering::offsetOf(const FieldDecl *field) const {
  if (!hasLayout(field->getParent()) || field->isBitField() || field->isInvalidDecl())
    return std::nullopt;
  return context.toCharUnitsFromBits(static_cast<std::int64_t>(context.getFieldOffset(field)))
      .getQuantity();
}

std::optional<std::int64_t> UnitLowering::offsetOf(const CXXRecordDecl *base,
                                                   const CXXRecordDecl *derived) const {
  if (!hasLayout(base) || !hasLayout(derived))
    return std::nullopt;
  const ASTRecordLayout &layout = context.getASTRecordLayout(derived);
  for (const CXXBaseSpecifier &specifier : derived->getDefinition()->vbases())
    if (definedRecordOf(specifier.getType()) == base->getDefinition())
      return layout.getVBaseClassOffset(base->getDefinition()).getQuantity();
  return layout.getBaseClassOffset(base->getDefinition()).getQuantity();
}

std::vector<const FieldDecl *> UnitLowering::fieldsOf(const RecordDecl *record) {
  std::vector<const FieldDecl *> fields;
  for (const FieldDecl *field : record->fields())
    if (!field->isUnnamedBitField())
      fields.push_back(field);
  return fields;
}

ir::Parameter UnitLowering::parameterOf(QualType type) {
  const QualType referred = type.getNonReferenceType();
  const bool isCopy = !type->isReferenceType() && type->isRecordType();
  const bool isPointer = type->isPointerType() && !type->isFunctionPointerType();
  const QualType target = isPointer ? type->getPointeeType() : context.getBaseElementType(referred);
  return {.type = typeOf(referred),
          .isIndirect = type->isReferenceType() || isCopy,
          .isCopy = isCopy,
          .isWritable = (isPointer || type->isReferenceType()) && !target.isConstQualified()};
}

bool UnitLowering::flatten(QualType type, std::int64_t offset,
                           std::vector<ir::Type::Field> &fields) const {
  if (const ir::Scalar scalar = scalarOf(type); scalar.bytes != 0) {
    fields.push_back({offset, scalar});
    return fields.size() <= mostFields;
  }
  if (const ConstantArrayType *array = context.getAsConstantArrayType(type)) {
    const std::int64_t stride = sizeOf(array->getElementType());
    return array->getZExtSize() <= mostFields &&
           llvm::all_of(llvm::seq(array->getSExtSize()), [&](std::int64_t index) {
             return flatten(array->getElementType(), offset + (index * stride), fields);
           });
  }
  const CXXRecordDecl *record = definedRecordOf(type);
  if (!record)
    return false;
  // A union is moved as words, which keeps a pointer in any of its members.
  if (record->isUnion()) {
    const std::int64_t size = sizeOf(type);
    const std::uint8_t word = size % 8 == 0 ? 8 : 1;
    for (std::int64_t at = 0; at < size && fields.size() <= mostFields; at += word)
      fields.push_back({offset + at, {ir::Scalar::Kind::Unsigned, word}});
    return fields.size() <= mostFields;
  }
  if (record->isDynamicClass() && record->getNumBases() == 0)
    fields.push_back({offset, ir::longScalar});
  return llvm::all_of(record->bases(),
                      [&](const CXXBaseSpecifier &base) {
                        const auto at = offsetOf(base.getType()->getAsCXXRecordDecl(), record);
                        return at && flatten(base.getType(), offset + *at, fields);
                      }) &&
         llvm::all_of(record->fields(), [&](const FieldDecl *field) {
           const auto at = offsetOf(field);
           return at && flatten(field->getType(), offset + *at, fields);
         });
}

void UnitLowering::addParts(ir::Type &type, const CXXRecordDecl *record) {
  for (const CXXBaseSpecifier &base : record->bases())
    if (const auto at = offsetOf(base.getType()->getAsCXXRecordDecl(), record))
      type.parts.push_back({"", *at, typeOf(base.getType())});
  for (const FieldDecl *field : record->fields()) {
    std::string name = field->getNameAsString();
    if (record->isLambda() && field->getFieldIndex() < record->capture_size()) {
      const LambdaCapture *capture = record->getCapture(field->getFieldIndex());
      name = capture->capturesVariable() ? capture->getCapturedVar()->getNameAsString() : "this";
    }
    const QualType held =
        field->getType()->isReferenceType() ? context.VoidPtrTy : field->getType();
    if (const auto at = offsetOf(field))
      type.parts.push_back({name, *at, typeOf(held)});
  }
}

void UnitLowering::addTupleElements(ir::Type &type, ArrayRef<TemplateArgument> elements) {
  // libstdc++ lays them out last first.
  std::int64_t end = 0;
  for (const TemplateArgument &element : llvm::reverse(elements)) {
    const bool isReference = element.getAsType()->isReferenceType();
    const QualType held = isReference ? context.VoidPtrTy : element.getAsType();
    if (sizeOf(held) > 0)
      end = llvm::alignTo(end, context.getTypeAlignInChars(held).getQuantity());
    type.parts.insert(type.parts.begin(), {"", end, typeOf(element.getAsType()), isReference});
    end += sizeOf(held);
  }
}

void UnitLowering::describeLibraryRecord(ir::Type &type, const CXXRecordDecl *record) {
  type.library = nameOf(record);
  if (StringRef(type.library).contains_insensitive("cuda") &&
      !isa<ClassTemplateSpecializationDecl>(record))
    addParts(type, record);
  const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(record);
  if (!instance)
    return;
  type.isContainer = llvm::is_contained<StringRef>(
      {"std::vector", "std::basic_string", "std::deque", "std::queue", "thrust::host_vector",
       "thrust::device_vector", "thrust::detail::vector_base"},
      type.library);
  const auto arguments = instance->getTemplateArgs().asArray();
  if (type.library == "std::pair")
    for (const FieldDecl *field : record->fields())
      type.parts.push_back({field->getNameAsString(), offsetOf(field).value_or(0),
                            typeOf(field->getType()), field->getType()->isReferenceType()});
  if (type.library == "std::tuple")
    addTupleElements(type, arguments.front().pack_elements());
  for (const TemplateArgument &argument : llvm::reverse(arguments)) {
    if (argument.getKind() == TemplateArgument::Integral)
      type.count = argument.getAsIntegral().tryExtValue().value_or(0);
    if (argument.getKind() == TemplateArgument::Type && &argument == arguments.begin())
      type.element = typeOf(argument.getAsType());
  }
  if (type.isContainer && arguments.size() > 1 &&
      arguments.back().getKind() == TemplateArgument::Type) {
    const CXXRecordDecl *allocator = arguments.back().getAsType()->getAsCXXRecordDecl();
    type.hasOwnAllocator = !allocator || !llvm::is_contained<StringRef>(
                                             {"std::allocator", "std::deque"}, nameOf(allocator));
  }
}

void UnitLowering::addOverriders(ir::Type &type, const CXXRecordDecl *record) {
  for (const CXXMethodDecl *method : record->methods())
    if (method->isVirtual()) {
      const ir::FunctionId id = functionOf(method);
      type.overriders.try_emplace(program.functions[id].signature, id);
    }
  // Methods of any other base would need `this` adjusted.
  if (const CXXRecordDecl *base = context.getASTRecordLayout(record).getPrimaryBase())
    addOverriders(type, base);
}

void UnitLowering::describeRecord(ir::Type &type, const CXXRecordDecl *record) {
  addParts(type, record);
  for (const CXXConstructorDecl *constructor : record->ctors())
    if (!constructor->isTrivial() && !constructor->isDeleted())
      type.constructors.push_back(functionOf(constructor));
  if (record->hasNonTrivialDestructor())
    type.destructor = functionOf(record->getDestructor());
  for (const NamedDecl *found :
       record->lookup(context.DeclarationNames.getCXXOperatorName(OO_Call))) {
    const auto *generic = dyn_cast<FunctionTemplateDecl>(found);
    if (!generic)
      type.callOperator = functionOf(dyn_cast<FunctionDecl>(found));
    else if (!generic->specializations().empty())
      type.callOperator = functionOf(*generic->spec_begin());
  }
  type.hasOwnAllocator =
      placeholders.affects(context.getCanonicalTagType(record)) ||
      !record->lookup(context.DeclarationNames.getCXXOperatorName(OO_New)).empty() ||
      llvm::any_of(record->bases(), [&](const CXXBaseSpecifier &base) {
        return program.types[typeOf(base.getType())].hasOwnAllocator;
      });
  if (record->isDynamicClass())
    addOverriders(type, record);
}

ir::TypeId UnitLowering::typeOf(QualType type) {
  if (type.isNull() || type->isDependentType() || type->isPlaceholderType())
    return 0;
  Qualifiers dropped;
  type = context.getUnqualifiedArrayType(type.getNonReferenceType().getCanonicalType(), dropped);
  if (const auto found = types.find(type.getTypePtr()); found != types.end())
    return found->second;
  const auto id = static_cast<ir::TypeId>(program.types.size());
  types[type.getTypePtr()] = id;

  ir::Type &entry = program.types.emplace_back();
  PrintingPolicy policy = context.getPrintingPolicy();
  policy.AnonymousTagLocations = false;
  entry.name = type.getAsString(policy);
  entry.size = sizeOf(type);
  entry.scalar = scalarOf(type);
  if (entry.size > 0)
    entry.alignment = context.getTypeAlignInChars(type).getQuantity();
  if (entry.size == 0 || !flatten(type, 0, entry.scalars))
    entry.scalars.clear();
  if (type->isPointerType()) {
    entry.kind = Kind::Pointer;
    entry.element = typeOf(type->getPointeeType());
  } else if (entry.scalar.bytes != 0) {
    entry.kind = Kind::Scalar;
  } else if (const ArrayType *array = context.getAsArrayType(type)) {
    entry.kind = Kind::Array;
    entry.element = typeOf(array->getElementType());
  } else if (const CXXRecordDecl *record = definedRecordOf(type)) {
    entry.kind = Kind::Record;
    if (isLibrary(record))
      describeLibraryRecord(entry, record);
    else
      describeRecord(entry, record);
  }
  return id;
}

} // namespace cuvet::frontend
