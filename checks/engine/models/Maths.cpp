// The maths functions that sizes and indices are computed with.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/models/Models.h"

#include <cmath>

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

/// An argument, converted to the type of the result.
Value operand(const Invocation &call, std::size_t index) {
  return call.calculator().convert(call.scalar(index), call.typeOf(index).scalar,
                                   call.resultType().scalar);
}

bool takesNumbers(const Invocation &call, std::size_t count) {
  return call.size() == count && call.resultType().kind == ir::Type::Kind::Scalar &&
         llvm::all_of(llvm::seq(count),
                      [&](std::size_t i) { return call.typeOf(i).kind == ir::Type::Kind::Scalar; });
}

template <ir::Arithmetic operation, std::size_t count> void compute(Invocation &call) {
  if (!takesNumbers(call, count)) {
    call.unknown();
    return;
  }
  call.give(call.calculator().compute(operation, call.resultType().scalar, operand(call, 0),
                                      count == 2 ? operand(call, 1) : Value::integer(0)));
}

void absolute(Invocation &call) {
  if (!takesNumbers(call, 1)) {
    call.unknown();
    return;
  }
  const ir::Scalar type = call.resultType().scalar;
  const Value value = operand(call, 0);
  const Value zero{.kind = type.isReal() ? Value::Kind::Real : Value::Kind::Integer};
  Calculator &calculator = call.calculator();
  call.give(
      calculator.compute(Maximum, type, value, calculator.compute(Subtract, type, zero, value)));
}

void clamp(Invocation &call) {
  if (!takesNumbers(call, 3)) {
    call.unknown();
    return;
  }
  const ir::Scalar type = call.resultType().scalar;
  Calculator &calculator = call.calculator();
  call.give(
      calculator.compute(Maximum, type, operand(call, 1),
                         calculator.compute(Minimum, type, operand(call, 0), operand(call, 2))));
}

void divideUpwards(Invocation &call) {
  if (!takesNumbers(call, 2)) {
    call.unknown();
    return;
  }
  Calculator &calculator = call.calculator();
  const Value divisor = operand(call, 1);
  call.result = calculator.compute(
      Divide, call.resultType().scalar,
      calculator.add(operand(call, 0), calculator.subtract(divisor, Value::integer(1))), divisor);
}

/// For functions that no term has: a known argument gives a known result.
template <double (*function)(double)> void evaluate(Invocation &call) {
  if (!takesNumbers(call, 1) || operand(call, 0).kind != Value::Kind::Real) {
    call.unknown();
    return;
  }
  Value result = operand(call, 0);
  result.bits = std::bit_cast<std::int64_t>(function(std::bit_cast<double>(result.bits)));
  call.result = call.calculator().convert(result, ir::doubleScalar, call.resultType().scalar);
}

template <typename Function> void onBits(Invocation &call, Function function) {
  if (call[0].isInteger())
    call.result = Value::integer(function(static_cast<std::uint32_t>(call[0].bits))).from(call[0]);
  else
    call.unknown();
}

} // namespace

void addMathsModels(ModelTable &table) {
  table.add({"min", "std::min", "cuda::std::min", "thrust::min", "umin", "llmin", "ullmin", "fmin",
             "fminf", "std::fmin"},
            compute<Minimum, 2>);
  table.add({"max", "std::max", "cuda::std::max", "thrust::max", "umax", "llmax", "ullmax", "fmax",
             "fmaxf", "std::fmax"},
            compute<Maximum, 2>);
  table.add({"clamp", "std::clamp", "cuda::std::clamp"}, clamp);
  table.add({"__mul24", "__umul24"}, compute<Multiply, 2>);
  table.add({"pow", "powf", "std::pow"}, compute<Power, 2>);
  table.add({"ceil", "ceilf", "std::ceil"}, compute<Ceiling, 1>);
  table.add({"floor", "floorf", "std::floor"}, compute<Floor, 1>);
  table.add({"round", "roundf", "std::round"}, compute<Round, 1>);
  table.add({"sqrt", "sqrtf", "std::sqrt"}, compute<SquareRoot, 1>);
  table.add({"log2", "log2f", "std::log2"}, compute<Log2, 1>);
  table.add({"log", "logf", "std::log"}, evaluate<std::log>);
  table.add({"sin", "sinf", "__sinf", "std::sin"}, evaluate<std::sin>);
  table.add({"cos", "cosf", "__cosf", "std::cos"}, evaluate<std::cos>);
  table.add({"cuda::ceil_div"}, divideUpwards);
  table.add({"abs", "labs", "llabs", "fabs", "fabsf", "std::abs", "std::fabs"}, absolute);
  table.add({"__popc", "__builtin_popcount"}, [](Invocation &call) {
    onBits(call, [](std::uint32_t bits) { return std::popcount(bits); });
  });
  table.add({"__clz", "__builtin_clz"}, [](Invocation &call) {
    onBits(call, [](std::uint32_t bits) { return std::countl_zero(bits); });
  });
  table.add({"__ffs", "__builtin_ffs"}, [](Invocation &call) {
    onBits(call, [](std::uint32_t bits) { return bits == 0 ? 0 : std::countr_zero(bits) + 1; });
  });
}

} // namespace cuvet::engine
