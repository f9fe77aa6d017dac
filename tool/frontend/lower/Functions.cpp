// The part of FunctionLowering that handles a function as a whole, and its variables.
#include "tool/frontend/lower/FunctionLowering.h"

namespace cuvet::frontend {

using namespace clang;

FunctionLowering::Scope::~Scope() {
  lowering.runCleanups(cleanups);
  lowering.cleanups.resize(cleanups);
  lowering.out.releaseRegisters(registers);
  while (!lowering.visible.empty() &&
         lowering.variables[lowering.visible.back()].operand >= registers)
    lowering.visible.pop_back();
}

void FunctionLowering::findAddressesTaken(const Stmt *statement, bool isOnlyAccessed) {
  if (!statement)
    return;
  if (const auto *reference = dyn_cast<DeclRefExpr>(statement); reference && !isOnlyAccessed)
    addressesTaken.insert(reference->getDecl());
  if (const auto *jump = dyn_cast<GotoStmt>(statement); jump && labels.contains(jump->getLabel()))
    jumpedBackTo.insert(jump->getLabel());
  if (const auto *labelled = dyn_cast<LabelStmt>(statement))
    labelOf(labelled->getDecl());
  if (const auto *lambda = dyn_cast<LambdaExpr>(statement)) {
    for (const Expr *capture : lambda->capture_inits())
      findAddressesTaken(capture, false);
    return;
  }

  const auto *cast = dyn_cast<CastExpr>(statement);
  const auto *binary = dyn_cast<BinaryOperator>(statement);
  const auto *unary = dyn_cast<UnaryOperator>(statement);
  const bool reads =
      (cast && (cast->getCastKind() == CK_LValueToRValue || cast->getCastKind() == CK_ToVoid)) ||
      (unary && unary->isIncrementDecrementOp()) || isa<UnaryExprOrTypeTraitExpr>(statement);
  const bool passesOn =
      isa<ParenExpr, ConditionalOperator>(statement) || (cast && cast->getCastKind() == CK_NoOp);
  for (const Stmt *child : statement->children()) {
    const bool isAssigned = binary && binary->isAssignmentOp() && child == binary->getLHS() &&
                            !binary->containsErrors() &&
                            !isa<ConditionalOperator>(binary->getLHS()->IgnoreParens());
    findAddressesTaken(child, reads || isAssigned || (passesOn && isOnlyAccessed));
  }
}

void FunctionLowering::bindParameters(const FunctionDecl *function) {
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  if (method && method->isInstance())
    thisPointer = out.takeRegister();
  for (const ParmVarDecl *parameter : function->parameters()) {
    const QualType type = parameter->getType();
    variables[parameter] = {out.takeRegister(), !type->isReferenceType() && !type->isRecordType()};
    visible.push_back(parameter);
  }
  for (const ParmVarDecl *parameter : function->parameters()) {
    const Location passed = variables[parameter];
    if (!passed.isRegister || !addressesTaken.contains(parameter))
      continue;
    const Location home{out.produce({.op = ir::Op::Local, .index = unit.variableOf(parameter)})};
    store(home, passed.operand, parameter->getType());
    variables[parameter] = home;
  }
  // A closure's destructor and copies work on it as any class's do.
  if (method && method->getParent()->isLambda() && method->isInstance() &&
      method->getOverloadedOperator() == OO_Call) {
    FieldDecl *capturedThis = nullptr;
    method->getParent()->getCaptureFields(captures, capturedThis);
    closure = std::exchange(thisPointer, ir::noOperand);
    if (capturedThis) {
      thisPointer = addressOf(locateField(closure, capturedThis), capturedThis->getType());
      if (capturedThis->getType()->isPointerType())
        thisPointer =
            out.produce({.op = ir::Op::Load, .scalar = ir::pointerScalar, .a = thisPointer});
    }
  }
}

void FunctionLowering::initialiseMembers(const CXXConstructorDecl *constructor) {
  const CXXRecordDecl *record = constructor->getParent();
  for (const CXXCtorInitializer *initialiser : constructor->inits()) {
    const Scope scope(*this);
    const Expr *expression = initialiser->getInit();
    if (initialiser->isDelegatingInitializer()) {
      initialise(thisPointer, expression);
    } else if (initialiser->isBaseInitializer()) {
      const CXXRecordDecl *base = initialiser->getBaseClass()->getAsCXXRecordDecl();
      initialise(offset(thisPointer, unit.offsetOf(base, record)), expression);
    } else {
      Operand object = thisPointer;
      if (const IndirectFieldDecl *nested = initialiser->getIndirectMember())
        for (const NamedDecl *link : nested->chain().drop_back())
          object = offset(object, unit.offsetOf(cast<FieldDecl>(link)));
      initialiseField(object, initialiser->getAnyMember(), expression);
    }
  }
  // Virtual calls find their overrider by this number.
  if (record->isDynamicClass())
    store({thisPointer},
          unit.constant({.kind = ir::Constant::Kind::Type,
                         .bits = unit.typeOf(unit.context.getCanonicalTagType(record))}),
          unit.context.LongTy);
}

void FunctionLowering::destroyMembers(const CXXRecordDecl *record) {
  if (record->isUnion())
    return;
  const auto fields = UnitLowering::fieldsOf(record);
  for (const FieldDecl *field : llvm::reverse(fields))
    if (field->getType().isDestructedType())
      destroy(offset(thisPointer, unit.offsetOf(field)), field->getType());
  for (const CXXBaseSpecifier &base : llvm::reverse(record->bases()))
    destroy(offset(thisPointer, unit.offsetOf(base.getType()->getAsCXXRecordDecl(), record)),
            base.getType());
}

void FunctionLowering::lowerFunction(const FunctionDecl *function) {
  declaration = function;
  const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
  if (constructor)
    for (const CXXCtorInitializer *initialiser : constructor->inits())
      findAddressesTaken(initialiser->getInit(), false);
  findAddressesTaken(function->getBody(), false);
  if (const Expr *guess = unit.placeholders.firstGuessIn(function->getBody()))
    out.noteFlaw(unit.siteOf(guess));
  bindParameters(function);
  returns.label = out.newLabel();
  if (unit.trail.spoils(function))
    giveUpAt(function->getBody()->getBeginLoc());
  if (constructor)
    initialiseMembers(constructor);
  scoped(function->getBody());
  if (function->isMain())
    out.move(ir::resultRegister, unit.integer(0));
  else if (unit.scalarOf(function->getReturnType()).bytes != 0)
    out.move(ir::resultRegister, out.unknown()); // Its `return` may not have parsed.
  const auto *destructor = dyn_cast<CXXDestructorDecl>(function);
  if (!destructor)
    out.releaseRegisters(ir::firstParameter);
  out.bind(returns.label);
  if (destructor)
    destroyMembers(destructor->getParent());
  out.finish();
}

void FunctionLowering::lowerInitialiser(const VarDecl *variable) {
  if (variable->getType()->isReferenceType())
    store({ir::resultRegister}, address(variable->getInit()), variable->getType());
  else
    initialise(ir::resultRegister, variable->getInit());
  out.finish();
}

void FunctionLowering::declareStatic(const VarDecl *variable) {
  const ir::VariableId id = unit.variableOf(variable);
  const ir::Variable &declared = unit.program.variables[id];
  if (!variable->hasInit() || declared.initialiser ||
      declared.storage != ir::Variable::Storage::Static)
    return;
  const Scope scope(*this);
  const ir::VariableId isDone = unit.addVariable(
      {.type = unit.typeOf(unit.context.BoolTy), .storage = ir::Variable::Storage::Static});
  const Operand flag = out.produce({.op = ir::Op::Global, .index = isDone});
  const Label first = out.newLabel();
  const Label done = out.newLabel();
  out.branch(out.produce({.op = ir::Op::Load, .scalar = ir::boolScalar, .a = flag}), done, first,
             0);
  out.bind(first);
  {
    const Scope inner(*this);
    store({flag}, unit.integer(1), unit.context.BoolTy);
    const Operand home = out.produce({.op = ir::Op::Global, .index = id});
    if (variable->getType()->isReferenceType())
      store({home}, address(variable->getInit()), variable->getType());
    else
      initialise(home, variable->getInit());
  }
  out.bind(done);
}

void FunctionLowering::declareInMemory(const VarDecl *variable) {
  QualType type = variable->getType();
  Operand count = ir::noOperand;
  while (const VariableArrayType *array = unit.context.getAsVariableArrayType(type)) {
    const Operand length = evaluated[array->getSizeExpr()] = out.takeRegister();
    out.move(length, value(array->getSizeExpr()));
    count = count == ir::noOperand
                ? length
                : out.compute(ir::Arithmetic::Multiply, ir::longScalar, count, length);
    type = array->getElementType();
  }
  const ir::VariableId id = unit.variableOf(variable);
  unit.program.variables[id].type = unit.typeOf(type);
  // A named result is built where the caller wants it, and is the caller's to destroy.
  const bool isResult = variable->isNRVOVariable();
  const Operand home = out.takeRegister();
  if (isResult)
    out.move(home, ir::resultRegister);
  else
    out.emit({.op = ir::Op::Local, .result = home, .a = count, .index = id});
  variables[variable] = {home};
  if (variable->hasInit()) {
    const Scope scope(*this);
    initialise(home, variable->getInit());
  }
  if (!isResult)
    cleanups.push_back({home, variable->getType()});
}

void FunctionLowering::declare(const VarDecl *variable) {
  if (variable->isInvalidDecl()) {
    lostAt(variable->getLocation());
    return;
  }
  if (!UnitLowering::isAutomatic(variable)) {
    declareStatic(variable);
    return;
  }
  const QualType type = variable->getType();
  const Expr *initial = variable->getInit();
  if (type->isReferenceType() ||
      (unit.scalarOf(type).bytes != 0 && !addressesTaken.contains(variable))) {
    const Operand home = out.takeRegister();
    variables[variable] = {home, !type->isReferenceType()};
    {
      const Scope scope(*this);
      if (!initial)
        out.move(home, out.produce({.op = ir::Op::Unset,
                                    .scalar = unit.scalarOf(type),
                                    .site = unit.siteOf(variable->getLocation())}));
      else
        out.move(home, type->isReferenceType() ? address(initial) : value(initial));
    }
    if (const auto *extended =
            initial ? dyn_cast<MaterializeTemporaryExpr>(unwrap(initial)) : nullptr)
      cleanups.push_back({home, extended->getType()});
  } else {
    declareInMemory(variable);
  }
  visible.push_back(variable);
  if (const auto *parts = dyn_cast<DecompositionDecl>(variable))
    for (const BindingDecl *part : parts->bindings())
      if (const VarDecl *holder = part->getHoldingVar())
        declare(holder);
}

std::optional<FunctionLowering::Location>
FunctionLowering::locateVariable(const ValueDecl *variable) {
  if (const auto found = variables.find(variable); found != variables.end())
    return found->second;
  if (const FieldDecl *captured = captures.lookup(variable))
    return locateField(closure, captured);
  if (const auto *part = dyn_cast<BindingDecl>(variable); part && part->getBinding())
    return locate(part->getBinding());
  const auto *global = dyn_cast<VarDecl>(variable);
  if (!global || UnitLowering::isAutomatic(global))
    return std::nullopt;
  const Operand home = out.produce({.op = ir::Op::Global, .index = unit.variableOf(global)});
  if (!global->getType()->isReferenceType())
    return Location{home};
  return Location{out.produce({.op = ir::Op::Load, .scalar = ir::pointerScalar, .a = home})};
}

} // namespace cuvet::frontend
