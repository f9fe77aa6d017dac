// The part of FunctionLowering that handles calls and launches.
#include "tool/frontend/lower/FunctionLowering.h"

namespace cuvet::frontend {
namespace {

using namespace clang;

constexpr unsigned configurationArguments = 4;

/// The expression before it became a `void *`, a pointer to a base, or a pointer to an array's
/// start.
const Expr *beforePointerCasts(const Expr *expression) {
  for (;;) {
    const auto *cast = dyn_cast<CastExpr>(expression->IgnoreParens());
    if (!cast || !llvm::is_contained({CK_BitCast, CK_NoOp, CK_ArrayToPointerDecay, CK_DerivedToBase,
                                      CK_UncheckedDerivedToBase},
                                     cast->getCastKind()))
      return expression;
    expression = cast->getSubExpr();
  }
}

/// The result of `typeid(A) == typeid(B)`, by which templates often choose between sizes.
std::optional<bool> comparesTypes(const CallExpr *call, const ASTContext &context) {
  const auto *comparison = dyn_cast<CXXOperatorCallExpr>(call);
  if (!comparison ||
      (comparison->getOperator() != OO_EqualEqual && comparison->getOperator() != OO_ExclaimEqual))
    return std::nullopt;
  llvm::SmallVector<QualType, 2> types;
  for (const Expr *operand : comparison->arguments()) {
    const auto *query = dyn_cast<CXXTypeidExpr>(operand->IgnoreParenImpCasts());
    if (!query || query->isPotentiallyEvaluated())
      return std::nullopt;
    types.push_back(query->isTypeOperand() ? query->getTypeOperand(context)
                                           : query->getExprOperand()->getType());
  }
  return ASTContext::hasSameUnqualifiedType(types[0], types[1]) ==
         (comparison->getOperator() == OO_EqualEqual);
}

/// The call inside a conversion that `c_allocation.h` has put round it.
const Expr *untypedAllocation(const CXXMemberCallExpr *conversion) {
  if (UnitLowering::nameOf(conversion->getRecordDecl()) != "__cuvet::Untyped")
    return nullptr;
  const Stmt *inner = conversion->getImplicitObjectArgument();
  while (!isa<CallExpr>(inner) && !inner->children().empty())
    inner = *inner->child_begin();
  return dyn_cast<CallExpr>(inner);
}

} // namespace

ir::Argument FunctionLowering::objectArgument(Operand object, QualType type, bool isWritable) {
  return {{.type = unit.typeOf(type), .isIndirect = true, .isWritable = isWritable}, object};
}

ir::Argument FunctionLowering::argument(const Expr *expression) {
  const QualType type = expression->getType();
  const bool isReference = expression->isGLValue() && !type->isPlaceholderType();
  ir::Argument result{
      unit.parameterOf(isReference ? unit.context.getLValueReferenceType(type) : type)};
  const auto *implicit = dyn_cast<ImplicitCastExpr>(expression);
  if (implicit && !implicit->containsErrors() &&
      llvm::is_contained({CK_FloatingToIntegral, CK_IntegralCast}, implicit->getCastKind())) {
    const Expr *given = implicit->getSubExpr();
    result.given = value(given);
    result.givenType = unit.typeOf(given->getType());
    result.value = convert(result.given, given->getType(), type);
  } else {
    result.value = result.isIndirect ? address(expression) : value(expression);
  }
  const Expr *original = beforePointerCasts(expression);
  if (!result.isCopy && (result.isIndirect || type->isPointerType()))
    result.type = unit.typeOf(original->getType());
  result.site = unit.siteOf(original);
  return result;
}

ir::Operand FunctionLowering::launch(const CUDAKernelCallExpr *launch) {
  const CallExpr *configuration = launch->getConfig();
  ir::Call call{.kind = ir::Call::Kind::Launch, .callee = value(launch->getCallee())};
  // In code that may run on the GPU, such as a lambda, two other arguments come first.
  const unsigned count = configuration ? configuration->getNumArgs() : 0;
  for (unsigned fromEnd = configurationArguments; fromEnd > 0; --fromEnd)
    call.arguments.push_back(fromEnd <= count ? argument(configuration->getArg(count - fromEnd))
                                              : ir::Argument{{}, out.unknown()});
  for (const Expr *given : launch->arguments())
    call.arguments.push_back(argument(given));
  return out.call(std::move(call), unit.siteOf(launch->getCallee()));
}

ir::Operand FunctionLowering::call(const CallExpr *call, Operand slot) {
  const QualType wanted = std::exchange(castTo, {});
  if (const auto *launched = dyn_cast<CUDAKernelCallExpr>(call))
    return launch(launched);
  const FunctionDecl *callee = call->getDirectCallee();
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
  const auto *onObject = dyn_cast<CXXMemberCallExpr>(call);
  // A call through a pointer to a member, or of a scalar's destructor.
  if (!callee && !call->getCallee()->getType()->isPointerType())
    return opaque(call);
  if (callee && callee->isConstexpr() && unit.isLibrary(callee) && call->isPRValue())
    if (const auto folded = unit.fold(call))
      return *folded;
  if (const auto same = comparesTypes(call, unit.context))
    return unit.integer(*same ? 1 : 0);
  if (onObject && isa<CXXConversionDecl>(method)) {
    if (const Expr *allocation = untypedAllocation(onObject)) {
      castTo = call->getType();
      return value(allocation);
    }
    if (builtinOf(onObject->getImplicitObjectArgument()) && slot != ir::noOperand) {
      copy(slot, address(onObject->getImplicitObjectArgument()), call->getType(), 0);
      return slot;
    }
    if (const CXXRecordDecl *lambda = method->getParent();
        lambda->isLambda() && !lambda->isGenericLambda())
      return unit.constant({.kind = ir::Constant::Kind::Function,
                            .bits = unit.functionOf(lambda->getLambdaCallOperator())});
  }

  ir::Call lowered{.function = unit.functionOf(callee),
                   .slot = slot,
                   .type = unit.typeOf(wanted.isNull() ? call->getType() : wanted),
                   .returnsReference = call->isGLValue(),
                   .isDiscarded = call == discarded};
  ArrayRef<const Expr *> arguments(call->getArgs(), call->getNumArgs());
  if (!callee) {
    lowered.kind = ir::Call::Kind::Indirect;
    lowered.callee = value(call->getCallee());
  }
  const Expr *object = onObject ? onObject->getImplicitObjectArgument() : nullptr;
  if (method && isa<CXXOperatorCallExpr>(call))
    object = arguments.consume_front();
  if (object && method->isInstance()) {
    const bool isArrow = object->getType()->isPointerType();
    const QualType original = beforePointerCasts(object)->getType();
    const QualType type =
        isArrow ? QualType(original->getPointeeOrArrayElementType(), 0) : original;
    const Operand self = isArrow ? value(object) : address(object);
    if (method->isTrivial() && arguments.size() == 1) {
      copy(self, address(arguments.front()), unit.context.getCanonicalTagType(method->getParent()),
           unit.siteOf(object), unit.siteOf(arguments.front()));
      return self;
    }
    lowered.arguments.push_back(
        objectArgument(self, type, !method->isConst() || unit.placeholders.isGuess(method)));
    const auto *member = dyn_cast<MemberExpr>(call->getCallee()->IgnoreParens());
    if (method->isVirtual() && !(member && member->hasQualifier())) {
      if (const CXXMethodDecl *exact = method->getDevirtualizedMethod(object, false))
        lowered.function = unit.functionOf(exact);
      else
        lowered.kind = ir::Call::Kind::Virtual;
    }
  }
  for (const Expr *given : arguments) {
    lowered.arguments.push_back(argument(given));
    if (unit.placeholders.isGuess(callee))
      unit.noteHandedToUnknown(given);
  }
  return out.call(std::move(lowered), unit.siteOf(call));
}

} // namespace cuvet::frontend
