// The part of FunctionLowering that finds what lvalues designate, and reads and writes them.
#include "tool/frontend/lower/FunctionLowering.h"

#include <llvm/ADT/StringSwitch.h>

namespace cuvet::frontend {
namespace {

using namespace clang;

constexpr std::size_t longestLiteral = 1024;

} // namespace

std::optional<ir::Builtin> FunctionLowering::builtinOf(const Expr *expression) const {
  expression = expression->IgnoreParenImpCasts();
  if (const auto *shared = dyn_cast<OpaqueValueExpr>(expression); shared && shared->getSourceExpr())
    return builtinOf(shared->getSourceExpr());
  const auto *reference = dyn_cast<DeclRefExpr>(expression);
  if (!reference || !reference->getDecl()->getIdentifier() || !unit.isLibrary(reference->getDecl()))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<ir::Builtin>>(reference->getDecl()->getName())
      .Case("threadIdx", ir::Builtin::ThreadIndex)
      .Case("blockIdx", ir::Builtin::BlockIndex)
      .Case("blockDim", ir::Builtin::BlockSize)
      .Case("gridDim", ir::Builtin::GridSize)
      .Default(std::nullopt);
}

ir::Operand FunctionLowering::builtinAxis(ir::Builtin builtin, StringRef axis) {
  return out.produce({.op = ir::Op::Builtin,
                      .index = static_cast<std::uint32_t>(builtin),
                      .number = std::clamp(axis.front() - 'x', 0, 2)});
}

ir::Operand FunctionLowering::temporary(QualType type, SourceRange range) {
  const ir::VariableId id =
      unit.addVariable({.type = unit.typeOf(type), .site = unit.siteOf(range)});
  return out.produce({.op = ir::Op::Local, .index = id});
}

ir::Operand FunctionLowering::load(const Location &location, const Expr *expression) {
  const QualType type = expression->getType();
  const ir::Scalar scalar = unit.scalarOf(type);
  if (location.isRegister || type->isFunctionType())
    return location.operand;
  if (location.isBitField)
    out.produce({.op = ir::Op::Load,
                 .scalar = ir::boolScalar,
                 .a = location.operand,
                 .site = unit.siteOf(expression)});
  if (location.operand == ir::noOperand || scalar.bytes == 0 || location.isBitField)
    return out.unknown();
  return out.produce({.op = ir::Op::Load,
                      .scalar = scalar,
                      .isVolatile = type.isVolatileQualified(),
                      .a = location.operand,
                      .site = unit.siteOf(expression)});
}

void FunctionLowering::store(const Location &location, Operand stored, QualType type,
                             ir::SiteId site) {
  const ir::Scalar scalar = unit.scalarOf(type);
  if (location.isRegister)
    out.move(location.operand, stored);
  else if (location.isBitField)
    store({location.operand}, out.unknown(), unit.context.BoolTy, site);
  else if (location.operand != ir::noOperand && scalar.bytes != 0)
    out.emit({.op = ir::Op::Store,
              .scalar = scalar,
              .isVolatile = type.isVolatileQualified(),
              .a = location.operand,
              .b = stored,
              .site = site});
}

ir::Operand FunctionLowering::addressOf(const Location &location, QualType type) {
  if (location.operand == ir::noOperand)
    return out.unknown();
  if (!location.isRegister)
    return location.operand;
  const Operand copy = temporary(type, {});
  store({copy}, location.operand, type);
  return copy;
}

ir::Operand FunctionLowering::addressOf(const StringLiteral *literal) {
  const bool isPlain = literal->getCharByteWidth() == 1 && literal->getLength() < longestLiteral;
  const ir::VariableId id =
      unit.addVariable({.type = unit.typeOf(literal->getType()),
                        .site = unit.siteOf(literal),
                        .storage = ir::Variable::Storage::Literal,
                        .isConst = true,
                        .characters = isPlain ? literal->getBytes().str() + '\0' : ""});
  return out.produce({.op = ir::Op::Global, .index = id});
}

ir::Operand FunctionLowering::address(const Expr *expression) {
  const Expr *inner = unwrap(expression);
  if (isBroken(inner))
    return opaque(inner);
  if (inner->isGLValue())
    return addressOf(locate(inner), inner->getType());
  const Operand home = temporary(inner->getType(), inner->getSourceRange());
  initialise(home, inner);
  cleanups.push_back({home, inner->getType()});
  return home;
}

ir::Operand FunctionLowering::baseAddress(const CastExpr *cast, Operand object) {
  const bool isDown = cast->getCastKind() == CK_BaseToDerived;
  const QualType start = isDown ? cast->getType() : cast->getSubExpr()->getType();
  const CXXRecordDecl *derived =
      (start->isPointerType() ? start->getPointeeType() : start)->getAsCXXRecordDecl();
  std::int64_t total = 0;
  for (const CXXBaseSpecifier *link : cast->path()) {
    const CXXRecordDecl *base = link->getType()->getAsCXXRecordDecl();
    // The models of library classes keep their state at the start of the whole object.
    if (derived && unit.isLibrary(derived))
      break;
    total += unit.offsetOf(base, derived).value_or(0);
    derived = base;
  }
  return offset(object, isDown ? -total : total);
}

FunctionLowering::Location FunctionLowering::locateField(Operand object, const FieldDecl *field) {
  if (const std::optional<std::int64_t> row = unit.offsetOfBitFields(field))
    return {.operand = offset(object, row), .isBitField = true};
  const std::optional<std::int64_t> bytes = unit.offsetOf(field);
  if (!bytes)
    return {};
  const Operand member = offset(object, bytes);
  if (!field->getType()->isReferenceType())
    return {member};
  return {out.produce({.op = ir::Op::Load, .scalar = ir::pointerScalar, .a = member})};
}

FunctionLowering::Location FunctionLowering::locateMember(const MemberExpr *member) {
  const Expr *base = member->getBase();
  if (const auto builtin = builtinOf(base))
    return {builtinAxis(*builtin, member->getMemberDecl()->getName()), true};
  if (const auto *field = dyn_cast<FieldDecl>(member->getMemberDecl())) {
    const RecordDecl *record = field->getParent();
    if (record->getIdentifier() && record->getName().starts_with("cudaDeviceProp"))
      out.noteProperty(field->getNameAsString(), unit.siteOf(member));
    return locateField(member->isArrow() ? value(base) : address(base), field);
  }
  if (const auto folded = unit.fold(member))
    return {*folded, true};
  return locateVariable(member->getMemberDecl()).value_or(Location{});
}

FunctionLowering::Location FunctionLowering::assign(const BinaryOperator *assignment,
                                                    Operand *stored) {
  const Expr *target = assignment->getLHS();
  const QualType type = target->getType();
  Operand result = value(assignment->getRHS());
  const Location location = locate(target);
  if (const auto *compound = dyn_cast<CompoundAssignOperator>(assignment)) {
    const QualType working = compound->getComputationLHSType();
    result = arithmetic(BinaryOperator::getOpForCompoundAssignment(compound->getOpcode()), working,
                        convert(load(location, target), type, working),
                        assignment->getRHS()->getType(), result);
    result = convert(result, compound->getComputationResultType(), type);
  }
  store(location, result, type, location.isRegister ? 0 : unit.siteOf(target));
  if (stored)
    *stored = result;
  return location;
}

FunctionLowering::Location FunctionLowering::step(const UnaryOperator *unary, Operand *before) {
  const Expr *target = unary->getSubExpr();
  const QualType type = target->getType();
  const Location location = locate(target);
  const Operand old = load(location, target);
  if (before)
    *before = location.isRegister ? out.produce({.op = ir::Op::Move, .a = old}) : old;
  const QualType countType = type->isPointerType() ? unit.context.IntTy : type;
  const Operand one = convert(unit.integer(1), unit.context.IntTy, countType);
  store(location, arithmetic(unary->isIncrementOp() ? BO_Add : BO_Sub, type, old, countType, one),
        type, location.isRegister ? 0 : unit.siteOf(target));
  return location;
}

FunctionLowering::Location FunctionLowering::locate(const Expr *expression) {
  expression = unwrap(expression);
  if (isBroken(expression))
    return {opaque(expression)};
  if (!expression->isGLValue())
    return {address(expression)};
  if (const auto builtin = builtinOf(expression); builtin && isa<DeclRefExpr>(expression)) {
    const Operand whole =
        temporary(unit.context.getConstantArrayType(unit.context.UnsignedIntTy, llvm::APInt(32, 3),
                                                    nullptr, ArraySizeModifier::Normal, 0),
                  {});
    for (const auto [axis, name] : llvm::enumerate(std::array{"x", "y", "z"}))
      store({offset(whole, 4 * axis)}, builtinAxis(*builtin, name), unit.context.UnsignedIntTy);
    return {whole};
  }
  if (const auto *reference = dyn_cast<DeclRefExpr>(expression)) {
    if (const auto *function = dyn_cast<FunctionDecl>(reference->getDecl()))
      return {
          unit.constant({.kind = ir::Constant::Kind::Function, .bits = unit.functionOf(function)})};
    if (!variables.contains(reference->getDecl()) && expression->getType()->isArithmeticType())
      if (const auto folded = unit.fold(expression))
        return {*folded, true};
    return locateVariable(reference->getDecl()).value_or(Location{});
  }
  if (const auto *member = dyn_cast<MemberExpr>(expression))
    return locateMember(member);
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(expression);
      element && element->getBase()->getType()->isPointerType()) {
    const Operand base = value(element->getBase());
    // Only an array within a larger variable has bounds of its own to keep.
    const Expr *array = element->getBase()->IgnoreParenImpCasts();
    const ConstantArrayType *inner =
        isa<DeclRefExpr>(array) ? nullptr : unit.context.getAsConstantArrayType(array->getType());
    return {index(base, value(element->getIdx()), element->getType(), false,
                  inner ? inner->getLimitedSize() : 0)};
  }
  if (const auto *unary = dyn_cast<UnaryOperator>(expression)) {
    if (unary->getOpcode() == UO_Deref)
      return {value(unary->getSubExpr())};
    if (unary->isIncrementDecrementOp())
      return step(unary);
  }
  if (const auto *binary = dyn_cast<BinaryOperator>(expression)) {
    if (binary->isAssignmentOp())
      return assign(binary);
    if (binary->isCommaOp()) {
      discard(binary->getLHS());
      return locate(binary->getRHS());
    }
  }
  if (const auto *called = dyn_cast<CallExpr>(expression))
    return {call(called)};
  if (const auto *held = dyn_cast<MaterializeTemporaryExpr>(expression)) {
    const std::size_t before = cleanups.size();
    const Operand home = address(held->getSubExpr());
    // A reference keeps it beyond this statement.
    if (held->getExtendingDecl() && cleanups.size() > before)
      cleanups.pop_back();
    return {home};
  }
  if (const auto *cast = dyn_cast<CastExpr>(expression)) {
    const Operand object = address(cast->getSubExpr());
    return {cast->path_empty() ? object : baseAddress(cast, object)};
  }
  if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expression))
    return {conditional(choice, [&](const Expr *arm) { return address(arm); })};
  if (const auto *name = dyn_cast<PredefinedExpr>(expression); name && name->getFunctionName())
    return locate(name->getFunctionName());
  if (const auto *literal = dyn_cast<StringLiteral>(expression))
    return {addressOf(literal)};
  if (const auto *literal = dyn_cast<CompoundLiteralExpr>(expression))
    return {address(literal->getInitializer())};
  if (const auto found = evaluated.find(expression); found != evaluated.end())
    return {found->second};
  if (const auto *shared = dyn_cast<OpaqueValueExpr>(expression); shared && shared->getSourceExpr())
    return locate(shared->getSourceExpr());
  return {expression->HasSideEffects(unit.context) ? opaque(expression) : ir::noOperand};
}

} // namespace cuvet::frontend
