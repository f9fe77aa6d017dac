// The part of FunctionLowering that builds and destroys objects.
#include "tool/frontend/lower/FunctionLowering.h"

namespace cuvet::frontend {
namespace {

using namespace clang;

/// The elements of a longer table are left unknown.
constexpr std::size_t longestTable = 2048;

} // namespace

void FunctionLowering::copy(Operand to, Operand from, QualType type, ir::SiteId site,
                            ir::SiteId sourceSite) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  // An empty base shares its address with a member.
  if (!record || !record->hasDefinition() || !record->isEmpty() || unit.isLibrary(record))
    out.emit({.op = ir::Op::Copy,
              .a = to,
              .b = from,
              .index = unit.typeOf(type),
              .site = site,
              .sourceSite = sourceSite});
}

void FunctionLowering::zero(Operand target, QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || !record->isEmpty())
    out.emit({.op = ir::Op::Zero, .a = target, .number = unit.sizeOf(type)});
}

void FunctionLowering::forEachElement(Operand array, Operand count, QualType element,
                                      llvm::function_ref<void(Operand)> visit) {
  const Scope scope(*this);
  const Operand position = out.produce({.op = ir::Op::Move, .a = unit.integer(0)});
  const Label round = out.newLabel();
  const Label exit = out.newLabel();
  const std::uint32_t loop = out.enterLoop(exit);
  {
    const Scope body(*this);
    out.branch(out.compute(ir::Arithmetic::Less, ir::longScalar, position, count), round, exit, 0,
               loop);
    out.bind(round);
    visit(index(array, position, element));
    out.move(position, out.compute(ir::Arithmetic::Add, ir::longScalar, position, unit.integer(1)));
  }
  out.repeatLoop(loop);
  out.bind(exit);
}

void FunctionLowering::constructOne(Operand target, const CXXConstructExpr *construction) {
  const CXXConstructorDecl *constructor = construction->getConstructor();
  const QualType type = unit.context.getCanonicalTagType(constructor->getParent());
  if (constructor->isTrivial()) {
    if (construction->getNumArgs() == 1)
      copy(target, address(construction->getArg(0)), type, unit.siteOf(construction));
    return;
  }
  ir::Call call{.function = unit.functionOf(constructor),
                .arguments = {objectArgument(target, type)}};
  for (const Expr *given : construction->arguments())
    call.arguments.push_back(argument(given));
  out.call(std::move(call), unit.siteOf(construction));
}

void FunctionLowering::construct(Operand target, const CXXConstructExpr *construction) {
  const QualType type = construction->getType();
  if (construction->requiresZeroInitialization())
    zero(target, type);
  if (!type->isArrayType()) {
    constructOne(target, construction);
  } else if (!construction->getConstructor()->isTrivial()) {
    const QualType element = unit.context.getBaseElementType(type);
    forEachElement(
        target, out.compute(ir::Arithmetic::Divide, ir::longScalar, sizeOf(type), sizeOf(element)),
        element, [&](Operand each) { constructOne(each, construction); });
  }
}

void FunctionLowering::destroy(Operand object, QualType type, bool isVirtual) {
  const QualType element = unit.context.getBaseElementType(type);
  const CXXRecordDecl *record = element->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || record->hasTrivialDestructor() ||
      !record->getDestructor())
    return;
  // Of the library's destructors only these are modelled: one runs the program's own, and the other
  // frees device memory.
  if (unit.isLibrary(record) && !llvm::is_contained({"std::unique_ptr", "thrust::device_vector"},
                                                    UnitLowering::nameOf(record)))
    return;
  const auto destroyOne = [&](Operand each) {
    const bool dispatches = isVirtual && record->getDestructor()->isVirtual();
    out.call({.kind = dispatches ? ir::Call::Kind::Virtual : ir::Call::Kind::Direct,
              .function = unit.functionOf(record->getDestructor()),
              .arguments = {objectArgument(each, element)}},
             0);
  };
  if (type->isArrayType())
    forEachElement(
        object, out.compute(ir::Arithmetic::Divide, ir::longScalar, sizeOf(type), sizeOf(element)),
        element, destroyOne);
  else
    destroyOne(object);
}

void FunctionLowering::initialiseField(Operand object, const FieldDecl *field,
                                       const Expr *expression) {
  const std::optional<std::int64_t> bytes = unit.offsetOf(field);
  if (!bytes)
    discard(expression);
  else if (field->getType()->isReferenceType())
    store({offset(object, bytes)}, address(expression), field->getType());
  else
    initialise(offset(object, bytes), expression);
}

void FunctionLowering::initialiseAggregate(Operand target, QualType type, ArrayRef<Expr *> values,
                                           const Expr *filler, const FieldDecl *unionMember) {
  if (const ArrayType *array = unit.context.getAsArrayType(type)) {
    if (values.size() > longestTable) {
      copy(target, out.unknown(), type, 0);
      return;
    }
    const QualType element = array->getElementType();
    if (filler)
      zero(target, type);
    for (const auto [position, given] : llvm::enumerate(values)) {
      const Scope scope(*this);
      initialise(offset(target, position * unit.sizeOf(element)), given);
    }
    if (filler && isa<CXXConstructExpr>(filler) && unit.sizeOf(element) > 0)
      forEachElement(offset(target, values.size() * unit.sizeOf(element)),
                     unit.integer((unit.sizeOf(type) / unit.sizeOf(element)) - std::ssize(values)),
                     element, [&](Operand each) { initialise(each, filler); });
    return;
  }
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition())
    return;
  if (record->isUnion()) {
    zero(target, type);
    if (unionMember && !values.empty())
      initialiseField(target, unionMember, values.front());
    return;
  }
  for (const auto [base, given] : llvm::zip(record->bases(), values))
    initialise(offset(target, unit.offsetOf(base.getType()->getAsCXXRecordDecl(), record)), given);

  for (const auto [field, given] :
       llvm::zip(UnitLowering::fieldsOf(record),
                 values.drop_front(std::min<std::size_t>(values.size(), record->getNumBases())))) {
    // A default member initialiser's `this` is the object being built.
    const Operand outer =
        std::exchange(thisPointer, isa<CXXDefaultInitExpr>(given) ? target : thisPointer);
    initialiseField(target, field, given);
    thisPointer = outer;
  }
}

void FunctionLowering::initialise(Operand target, const Expr *expression) {
  expression = unwrap(expression);
  const QualType type = expression->getType();
  if (isBroken(expression)) {
    // Its size is not known either, so the whole object is handed to the unknown.
    opaque(expression);
    out.call({.arguments = {objectArgument(target, {})}}, unit.siteOf(expression));
  } else if (unit.scalarOf(type).bytes != 0) {
    store({target}, value(expression), type);
  } else if (const auto *construction = dyn_cast<CXXConstructExpr>(expression)) {
    construct(target, construction);
  } else if (const auto *list = dyn_cast<InitListExpr>(expression);
             list && !list->containsErrors()) {
    if (list->isStringLiteralInit())
      initialise(target, list->getInit(0));
    else
      initialiseAggregate(target, type, list->inits(), list->getArrayFiller(),
                          list->getInitializedFieldInUnion());
  } else if (const auto *parenthesised = dyn_cast<CXXParenListInitExpr>(expression)) {
    initialiseAggregate(target, type, parenthesised->getInitExprs(),
                        parenthesised->getArrayFiller(),
                        parenthesised->getInitializedFieldInUnion());
  } else if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(expression)) {
    zero(target, type);
  } else if (const auto *lambda = dyn_cast<LambdaExpr>(expression)) {
    for (const auto [field, captured] :
         llvm::zip(UnitLowering::fieldsOf(lambda->getLambdaClass()), lambda->capture_inits()))
      if (captured)
        initialiseField(target, field, captured);
  } else if (const auto *elements = dyn_cast<CXXStdInitializerListExpr>(expression)) {
    const auto *array = unit.context.getAsConstantArrayType(elements->getSubExpr()->getType());
    store({target}, address(elements->getSubExpr()), unit.context.VoidPtrTy);
    store({offset(target, ir::pointerScalar.bytes)}, unit.integer(array ? array->getSExtSize() : 0),
          unit.context.LongTy);
  } else if (const auto *elementwise = dyn_cast<ArrayInitLoopExpr>(expression)) {
    copy(target, address(elementwise->getCommonExpr()->getSourceExpr()), type, 0);
  } else if (const auto *inherited = dyn_cast<CXXInheritedCtorInitExpr>(expression)) {
    ir::Call call{.function = unit.functionOf(inherited->getConstructor()),
                  .arguments = {objectArgument(target, type)}};
    for (const ParmVarDecl *parameter : declaration->parameters())
      call.arguments.push_back(
          {unit.parameterOf(parameter->getType()), variables[parameter].operand});
    out.call(std::move(call), 0);
  } else if (const auto *literal = dyn_cast<StringLiteral>(expression)) {
    zero(target, type);
    const Operand characters = addressOf(literal);
    const auto length =
        llvm::APInt(64, std::min<std::int64_t>(literal->getByteLength(), unit.sizeOf(type)));
    copy(target, characters,
         unit.context.getConstantArrayType(unit.context.CharTy, length, nullptr,
                                           ArraySizeModifier::Normal, 0),
         0);
  } else if (expression->isGLValue()) {
    copy(target, address(expression), type, unit.siteOf(expression));
  } else if (const auto *called = dyn_cast<CallExpr>(expression)) {
    call(called, target);
  } else if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expression)) {
    conditional(choice, [&](const Expr *arm) {
      initialise(target, arm);
      return unit.integer(0);
    });
  } else if (const auto *pair = dyn_cast<BinaryOperator>(expression); pair && pair->isCommaOp()) {
    discard(pair->getLHS());
    initialise(target, pair->getRHS());
  } else if (const auto *block = dyn_cast<StmtExpr>(expression); block && type->isRecordType()) {
    const Scope scope(*this);
    if (const Expr *last = allButResult(block))
      initialise(target, last);
    else
      copy(target, out.unknown(), type, 0);
  } else if (const auto *literalObject = dyn_cast<CompoundLiteralExpr>(expression)) {
    initialise(target, literalObject->getInitializer());
  } else if (const auto *constant = dyn_cast<ConstantExpr>(expression)) {
    initialise(target, constant->getSubExpr());
  } else if (const auto *read = dyn_cast<CastExpr>(expression);
             read && read->getCastKind() == CK_LValueToRValue) {
    initialise(target, read->getSubExpr());
  } else {
    copy(target, type->isVoidType() ? value(expression) : opaque(expression), type, 0);
  }
}

ir::Operand FunctionLowering::newExpression(const CXXNewExpr *allocation) {
  const QualType element = allocation->getAllocatedType();
  const std::optional<const Expr *> length = allocation->getArraySize();
  const Operand count = length && *length ? value(*length) : unit.integer(1);
  ir::Call call{.function = unit.functionOf(allocation->getOperatorNew()),
                .type = unit.typeOf(allocation->getType())};
  const ir::Argument bytes{
      unit.parameterOf(unit.context.getSizeType()),
      out.compute(ir::Arithmetic::Multiply, ir::longScalar, count, sizeOf(element))};
  call.arguments.push_back(bytes);
  for (const Expr *placement : allocation->placement_arguments())
    call.arguments.push_back(argument(placement));
  const Operand object = out.call(std::move(call), unit.siteOf(allocation));

  const Expr *initial = allocation->getInitializer();
  const CXXConstructExpr *construction = allocation->getConstructExpr();
  if (allocation->isArray() && initial &&
      (!construction || construction->requiresZeroInitialization()))
    out.call({.function = unit.keywordFunction("memset"),
              .arguments = {{{}, object}, {{}, unit.integer(0)}, bytes}},
             0);
  if (allocation->isArray() && construction && !construction->getConstructor()->isTrivial())
    forEachElement(object, count, element, [&](Operand each) { constructOne(each, construction); });
  else if (initial)
    initialise(object, initial);
  return object;
}

void FunctionLowering::deleteExpression(const CXXDeleteExpr *deletion) {
  const ir::Argument pointer = argument(deletion->getArgument());
  if (!deletion->isArrayForm() && !deletion->getDestroyedType().isNull()) {
    const Label isObject = out.newLabel();
    const Label done = out.newLabel();
    out.branch(pointer.value, isObject, done, 0);
    out.bind(isObject);
    {
      const Scope scope(*this);
      destroy(pointer.value, deletion->getDestroyedType(), true);
    }
    out.bind(done);
  }
  out.call({.function = unit.functionOf(deletion->getOperatorDelete()), .arguments = {pointer}},
           unit.siteOf(deletion));
}

} // namespace cuvet::frontend
