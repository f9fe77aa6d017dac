// The part of FunctionLowering that computes scalar values and conditions.
#include "tool/frontend/lower/FunctionLowering.h"

namespace cuvet::frontend {
namespace {

using namespace clang;
using enum ir::Arithmetic;

std::optional<ir::Arithmetic> arithmeticOf(BinaryOperatorKind kind) {
  static const std::map<BinaryOperatorKind, ir::Arithmetic> table{
      {BO_Add, Add},       {BO_Sub, Subtract},  {BO_Mul, Multiply},   {BO_Div, Divide},
      {BO_Rem, Remainder}, {BO_Shl, ShiftLeft}, {BO_Shr, ShiftRight}, {BO_And, And},
      {BO_Or, Or},         {BO_Xor, Xor},       {BO_EQ, Equal},       {BO_NE, NotEqual},
      {BO_LT, Less},       {BO_GT, Less},       {BO_LE, LessEqual},   {BO_GE, LessEqual}};
  const auto found = table.find(kind);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

bool FunctionLowering::isBroken(const Expr *expression) {
  return isa<RecoveryExpr>(expression) || expression->getType().isNull() ||
         expression->isTypeDependent();
}

const Expr *FunctionLowering::unwrap(const Expr *expression) {
  for (;;) {
    expression = expression->IgnoreParens();
    if (const auto *full = dyn_cast<ExprWithCleanups>(expression))
      expression = full->getSubExpr();
    else if (const auto *bound = dyn_cast<CXXBindTemporaryExpr>(expression))
      expression = bound->getSubExpr();
    else if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(expression))
      expression = argument->getExpr();
    else if (const auto *member = dyn_cast<CXXDefaultInitExpr>(expression))
      expression = member->getExpr();
    else if (const auto *parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(expression);
             parameter && !parameter->getType()->isIntegralOrEnumerationType())
      expression = parameter->getReplacement();
    else if (const auto *rewritten = dyn_cast<CXXRewrittenBinaryOperator>(expression))
      expression = rewritten->getSemanticForm();
    else if (const auto *list = dyn_cast<InitListExpr>(expression);
             list && list->isSemanticForm() && list->isTransparent())
      expression = list->getInit(0);
    else if (const auto *cast = dyn_cast<CastExpr>(expression);
             cast &&
             llvm::is_contained({CK_NoOp, CK_ConstructorConversion, CK_UserDefinedConversion},
                                cast->getCastKind()))
      expression = cast->getSubExpr();
    else
      return expression;
  }
}

/// Code that is not understood may do anything to the operands that are.
ir::Operand FunctionLowering::opaque(const Expr *expression) {
  ir::Call unknown;
  const auto collect = [&](const auto &self, const Expr *whole) -> void {
    for (const Stmt *child : whole->children()) {
      const auto *operand = dyn_cast_or_null<Expr>(child);
      if (!operand)
        continue;
      if (operand != *whole->child_begin())
        unit.noteHandedToUnknown(operand);
      if (isBroken(operand) || operand->getType()->isPlaceholderType())
        self(self, operand);
      else
        unknown.arguments.push_back(argument(operand));
    }
  };
  collect(collect, expression);
  out.call(std::move(unknown), unit.siteOf(expression));
  if (expression->containsErrors())
    out.noteFlaw(unit.siteOf(expression));
  return out.unknown();
}

ir::Operand FunctionLowering::convert(Operand operand, QualType from, QualType to,
                                      ir::SiteId site) {
  const ir::Scalar source = unit.scalarOf(from);
  const ir::Scalar target = unit.scalarOf(to);
  if (source == target)
    return operand;
  if (source.bytes == 0 || target.bytes == 0)
    return out.unknown();
  // A literal that fits any type is left as it is.
  if (operand < 0 && !source.isReal() && !target.isReal() && target != ir::boolScalar) {
    const ir::Constant &constant = unit.program.constants[~operand];
    if (constant.bits >= 0 && constant.bits <= (target.bytes >= 4 ? INT32_MAX : INT8_MAX))
      return operand;
  }
  return out.produce(
      {.op = ir::Op::Convert, .scalar = target, .source = source, .a = operand, .site = site});
}

ir::Operand FunctionLowering::sizeOf(QualType type) {
  const VariableArrayType *array = unit.context.getAsVariableArrayType(type);
  if (!array)
    return unit.sizeOf(type) > 0 ? unit.integer(unit.sizeOf(type)) : out.unknown();
  const auto found = evaluated.find(array->getSizeExpr());
  Operand length = found == evaluated.end() ? ir::noOperand : found->second;
  if (length == ir::noOperand)
    length = array->getSizeExpr() ? value(array->getSizeExpr()) : out.unknown();
  return out.compute(Multiply, ir::longScalar, length, sizeOf(array->getElementType()));
}

ir::Operand FunctionLowering::index(Operand base, Operand count, QualType element, bool backwards,
                                    std::uint32_t length) {
  std::int64_t stride = element->isVoidType() ? 1 : unit.sizeOf(element);
  if (stride == 0) {
    count = out.compute(Multiply, ir::longScalar, count, sizeOf(element));
    stride = 1;
  }
  return out.produce({.op = ir::Op::Offset,
                      .a = base,
                      .b = count,
                      .index = length,
                      .number = backwards ? -stride : stride});
}

ir::Operand FunctionLowering::offset(Operand base, std::optional<std::int64_t> bytes) {
  if (bytes == 0)
    return base;
  return out.produce({.op = ir::Op::Offset,
                      .a = base,
                      .b = bytes ? unit.integer(*bytes) : out.unknown(),
                      .number = 1});
}

ir::Operand FunctionLowering::arithmetic(BinaryOperatorKind kind, QualType leftType, Operand left,
                                         QualType rightType, Operand right) {
  const auto operation = arithmeticOf(kind);
  const ir::Scalar type = unit.scalarOf(leftType);
  if (!operation || type.bytes == 0)
    return out.unknown();
  if (BinaryOperator::isAdditiveOp(kind) && leftType->isPointerType() && rightType->isPointerType())
    return out.compute(Divide, ir::longScalar, out.compute(Subtract, ir::longScalar, left, right),
                       sizeOf(leftType->getPointeeType()));
  if (BinaryOperator::isAdditiveOp(kind) && leftType->isPointerType())
    return index(left, right, leftType->getPointeeType(), kind == BO_Sub);
  if (kind == BO_Add && rightType->isPointerType())
    return index(right, left, rightType->getPointeeType());
  if (kind == BO_GT || kind == BO_GE)
    std::swap(left, right);
  return out.compute(*operation, type, left, right);
}

ir::Operand FunctionLowering::truthValue(const Expr *expression) {
  const Operand result = out.takeRegister();
  const Label yes = out.newLabel();
  const Label no = out.newLabel();
  out.move(result, unit.integer(1));
  condition(expression, yes, no);
  out.bind(no);
  out.move(result, unit.integer(0));
  out.bind(yes);
  return result;
}

ir::Operand FunctionLowering::binaryValue(const BinaryOperator *binary) {
  if (binary->isLogicalOp())
    return truthValue(binary);
  if (binary->isCommaOp()) {
    discard(binary->getLHS());
    return value(binary->getRHS());
  }
  if (binary->isAssignmentOp()) {
    Operand stored = ir::noOperand;
    assign(binary, &stored);
    return stored;
  }
  if (binary->isPtrMemOp())
    return out.unknown();
  const Operand left = value(binary->getLHS());
  const Operand right = value(binary->getRHS());
  if (const ir::Scalar type = unit.scalarOf(binary->getType());
      binary->getOpcode() == BO_Mul && type.bytes == 4 && !type.isReal())
    return out.produce({.op = ir::Op::Compute,
                        .arithmetic = Multiply,
                        .scalar = type,
                        .a = left,
                        .b = right,
                        .sourceSite = unit.siteOf(binary)});
  return arithmetic(binary->getOpcode(), binary->getLHS()->getType(), left,
                    binary->getRHS()->getType(), right);
}

ir::Operand FunctionLowering::unaryValue(const UnaryOperator *unary) {
  const Expr *operand = unary->getSubExpr();
  const ir::Scalar type = unit.scalarOf(operand->getType());
  switch (unary->getOpcode()) {
  case UO_AddrOf:
    return unary->getType()->isMemberPointerType() ? out.unknown() : address(operand);
  case UO_Plus:
    return value(operand);
  case UO_Minus:
    if (const auto folded = unit.fold(unary))
      return *folded;
    return out.compute(Subtract, type,
                       convert(unit.integer(0), unit.context.IntTy, operand->getType()),
                       value(operand));
  case UO_Not:
    if (const auto folded = unit.fold(unary))
      return *folded;
    return out.compute(Xor, type, value(operand), unit.integer(-1));
  case UO_LNot:
    return out.compute(Equal, ir::boolScalar, value(operand), unit.integer(0));
  case UO_PostInc:
  case UO_PostDec: {
    Operand before = ir::noOperand;
    step(unary, &before);
    return before;
  }
  default:
    return unary->isGLValue() ? load(locate(unary), unary) : opaque(unary);
  }
}

ir::Operand FunctionLowering::castValue(const CastExpr *cast) {
  const Expr *operand = cast->getSubExpr();
  switch (cast->getCastKind()) {
  case CK_LValueToRValue:
    return value(operand);
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    return address(operand);
  case CK_NullToPointer:
    return unit.integer(0);
  case CK_ToVoid:
    discard(operand);
    return unit.integer(0);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return baseAddress(cast, value(operand));
  case CK_BitCast:
    if (isa<CallExpr>(unwrap(operand)))
      castTo = cast->getType();
    return value(operand);
  case CK_Dynamic:
  case CK_LValueToRValueBitCast:
    discard(operand);
    return out.unknown();
  default:
    break;
  }
  // The site says that the program widens the result of its own arithmetic.
  const bool isArithmetic = isa<BinaryOperator>(operand->IgnoreParens()) &&
                            unit.scalarOf(operand->getType()).bytes == 4 &&
                            unit.scalarOf(cast->getType()).bytes == 8;
  return convert(value(operand), operand->getType(), cast->getType(),
                 isArithmetic ? unit.siteOf(operand) : 0);
}

ir::Operand FunctionLowering::conditional(const AbstractConditionalOperator *choice,
                                          llvm::function_ref<Operand(const Expr *)> arm) {
  if (const auto *shortened = dyn_cast<BinaryConditionalOperator>(choice)) {
    const Expr *common = shortened->getCommon();
    const Operand shared =
        common->isGLValue() || common->getType()->isRecordType() ? address(common) : value(common);
    evaluated[shortened->getOpaqueValue()] = shared;
  }
  const Operand result = out.takeRegister();
  const Label yes = out.newLabel();
  const Label no = out.newLabel();
  const Label done = out.newLabel();
  condition(choice->getCond(), yes, no);
  for (const auto &[label, expression] :
       {std::pair(yes, choice->getTrueExpr()), std::pair(no, choice->getFalseExpr())}) {
    out.bind(label);
    {
      const Scope scope(*this);
      out.move(result, arm(expression));
    }
    if (label == yes)
      out.jump(done);
  }
  out.bind(done);
  return result;
}

ir::Operand FunctionLowering::value(const Expr *expression) {
  expression = unwrap(expression);
  if (isBroken(expression))
    return opaque(expression);
  if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expression))
    return conditional(choice, [&](const Expr *arm) { return value(arm); });
  if (const auto *binary = dyn_cast<BinaryOperator>(expression))
    return binaryValue(binary);
  if (const auto *parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(expression))
    return unit.placeholders.affects(parameter)
               ? load({out.produce({.op = ir::Op::Global, .index = unit.variableOf(parameter)})},
                      parameter)
               : value(parameter->getReplacement());
  if (const auto *reference = dyn_cast<DeclRefExpr>(expression);
      reference && !variables.contains(reference->getDecl()))
    if (const auto folded = unit.fold(expression))
      return *folded;
  if (expression->isGLValue())
    return load(locate(expression), expression);
  if (const auto *cast = dyn_cast<CastExpr>(expression))
    return castValue(cast);
  if (const auto *unary = dyn_cast<UnaryOperator>(expression))
    return unaryValue(unary);
  if (const auto *called = dyn_cast<CallExpr>(expression))
    return call(called);
  if (isa<CXXThisExpr>(expression))
    return thisPointer == ir::noOperand ? out.unknown() : thisPointer;
  if (const auto *allocation = dyn_cast<CXXNewExpr>(expression))
    return newExpression(allocation);
  if (const auto *deletion = dyn_cast<CXXDeleteExpr>(expression)) {
    deleteExpression(deletion);
    return unit.integer(0);
  }
  if (const auto *thrown = dyn_cast<CXXThrowExpr>(expression)) {
    ir::Call handOver{.function = unit.keywordFunction("throw")};
    if (thrown->getSubExpr())
      handOver.arguments.push_back(argument(thrown->getSubExpr()));
    return out.call(std::move(handOver), unit.siteOf(thrown));
  }
  if (const auto *property = dyn_cast<PseudoObjectExpr>(expression))
    if (const auto *member = dyn_cast<MSPropertyRefExpr>(property->getSyntacticForm()))
      if (const auto builtin = builtinOf(member->getBaseExpr()))
        return builtinAxis(*builtin, member->getPropertyDecl()->getName());
  if (const auto *block = dyn_cast<StmtExpr>(expression)) {
    const Operand result = out.takeRegister();
    const Scope scope(*this);
    const Expr *last = allButResult(block);
    out.move(result, last ? value(last) : unit.integer(0));
    return result;
  }
  if (const auto found = evaluated.find(expression); found != evaluated.end())
    return found->second;
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr>(
          expression))
    return convert(unit.integer(0), unit.context.IntTy, expression->getType());
  if (const auto folded = unit.fold(expression))
    return *folded;
  if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(expression);
      size && size->getKind() == UETT_SizeOf)
    return out.compute(Multiply, ir::longScalar, sizeOf(size->getTypeOfArgument()),
                       unit.constant({.unit = unit.unitOf(size), .bits = 1}));
  if (const auto *list = dyn_cast<InitListExpr>(expression); list && list->getNumInits() <= 1)
    return list->getNumInits() == 0 ? unit.integer(0) : value(list->getInit(0));
  if (const auto *wrapped = dyn_cast<ConstantExpr>(expression))
    return value(wrapped->getSubExpr());
  return expression->HasSideEffects(unit.context) ? opaque(expression) : out.unknown();
}

void FunctionLowering::condition(const Expr *expression, Label yes, Label no, std::uint32_t loop) {
  const Expr *test = unwrap(expression);
  const auto *binary = dyn_cast<BinaryOperator>(test);
  const auto *unary = dyn_cast<UnaryOperator>(test);
  if (binary && binary->isLogicalOp()) {
    const Label second = out.newLabel();
    const bool isAnd = binary->getOpcode() == BO_LAnd;
    condition(binary->getLHS(), isAnd ? second : yes, isAnd ? no : second, loop);
    out.bind(second);
    condition(binary->getRHS(), yes, no, loop);
    return;
  }
  if (unary && unary->getOpcode() == UO_LNot) {
    condition(unary->getSubExpr(), no, yes, loop);
    return;
  }
  Operand result = ir::noOperand;
  {
    // The result's register is free again, but nothing can overwrite it before the branch.
    const Scope scope(*this);
    result = value(test);
  }
  const bool mayLeave = loop != 0 && (yes == out.exitOf(loop) || no == out.exitOf(loop));
  out.branch(result, yes, no, unit.siteOf(test), mayLeave ? loop : 0);
}

void FunctionLowering::discard(const Expr *expression) {
  expression = unwrap(expression);
  const auto *choice = dyn_cast<AbstractConditionalOperator>(expression);
  if (isBroken(expression))
    opaque(expression);
  else if (choice)
    conditional(choice, [&](const Expr *arm) {
      discard(arm);
      return unit.integer(0);
    });
  else if (expression->isGLValue())
    locate(expression);
  else if (expression->getType()->isRecordType())
    address(expression);
  else
    value(expression);
}

} // namespace cuvet::frontend
