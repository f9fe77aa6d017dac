// Python's arithmetic, written as C++.
#include "tool/python/Value.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <charconv>
#include <cmath>

namespace cuvet::python {
namespace {

using llvm::StringRef;

/// Up to here a double holds every integer.
constexpr double largestExact = 0x1p53;
constexpr std::size_t longestExpression = 2000;

Value expression(const std::string &code, bool isFloat, StringRef symbol = "",
                 std::vector<Value> operands = {}) {
  if (code.size() > longestExpression)
    return nullptr;
  return make({.kind = Kind::Number,
               .code = "(" + code + ")",
               .symbol = symbol.str(),
               .isFloat = isFloat,
               .items = std::move(operands)});
}

bool isTest(StringRef operation) {
  return llvm::is_contained({"<", "<=", ">", ">=", "==", "!=", "and", "or"}, operation);
}

double fold(StringRef operation, double a, double b) {
  if (operation == "&" || operation == "|" || operation == "^") {
    if (std::max(std::abs(a), std::abs(b)) > largestExact)
      return NAN;
    const auto x = static_cast<std::int64_t>(a), y = static_cast<std::int64_t>(b);
    return operation == "&" ? x & y : operation == "|" ? x | y : x ^ y;
  }
  return llvm::StringSwitch<double>(operation)
      .Case("+", a + b)
      .Case("-", a - b)
      .Case("*", a * b)
      .Case("/", a / b)
      .Case("//", std::floor(a / b))
      .Case("%", a - (b * std::floor(a / b)))
      .Case("**", std::pow(a, b))
      .Case("<<", a * std::exp2(b))
      .Case(">>", std::floor(a / std::exp2(b)))
      .Case("min", std::min(a, b))
      .Case("max", std::max(a, b))
      .Case("<", a < b)
      .Case("<=", a <= b)
      .Case(">", a > b)
      .Case(">=", a >= b)
      .Case("==", a == b)
      .Case("!=", a != b)
      .Case("and", a != 0 && b != 0)
      .Case("or", a != 0 || b != 0)
      .Default(NAN);
}

bool isNegative(const Value &number) {
  return number->symbol == "-" || number->constant.value_or(0) < 0;
}

/// Python rounds down and C++ towards zero, which `-(-n // block)` and `-n % block` rely on.
Value divideNegative(StringRef operation, const Value &a, const Value &b) {
  const Value top = isNegative(a) ? compute("-", a) : a;
  const Value bottom = isNegative(b) ? compute("-", b) : b;
  if (operation == "%")
    return isNegative(b) ? nullptr : compute("%", compute("-", b, compute("%", top, b)), b);
  if (isNegative(a) && isNegative(b))
    return compute("//", top, bottom);
  return compute("-", compute("//", compute("-", compute("+", top, bottom), numberOf(1)), bottom));
}

} // namespace

std::set<unsigned> symbolsIn(StringRef code) {
  std::set<unsigned> found;
  while (!(code = code.split(ownPrefix).second).empty())
    if (unsigned id = 0; !code.consumeInteger(10, id))
      found.insert(id);
  return found;
}

Value numberOf(double constant, bool isFloat) {
  if (!std::isfinite(constant) || (!isFloat && std::abs(constant) > largestExact))
    return nullptr;
  std::array<char, 32> digits{};
  std::to_chars(digits.begin(), digits.end(), constant);
  std::string code = isFloat ? digits.data() : std::to_string(std::llround(constant));
  if (isFloat && code.find_first_of(".e") == std::string::npos)
    code += ".0";
  return make({.kind = Kind::Number, .code = code, .constant = constant, .isFloat = isFloat});
}

Value asNumber(const Value &value) {
  if (value && (value->kind == Kind::Import || (value->kind == Kind::Unknown && !value->owner)))
    return make({.kind = Kind::Number, .code = symbolName(value->id)});
  return value && value->kind == Kind::Number ? value : nullptr;
}

Value compute(StringRef operation, const Value &left, const Value &right) {
  Value a = asNumber(left), b = asNumber(right);
  if (!a || !b)
    return nullptr;
  const bool isFloat = !isTest(operation) && (a->isFloat || b->isFloat || operation == "/" ||
                                              (operation == "**" && isNegative(b)));
  if (a->constant && b->constant)
    return numberOf(fold(operation, *a->constant, *b->constant), isFloat);
  if (operation == "*" && a->code == "1")
    return b;
  if (operation == "min" || operation == "max")
    return choose(compute(operation == "min" ? "<" : ">", a, b), a, b);
  if (operation == "**")
    return b->code == "2"   ? compute("*", a, a)
           : a->code == "2" ? compute("<<", numberOf(1), b)
                            : nullptr;
  if (operation == "/")
    return expression("(double)" + a->code + " / " + b->code, true);
  if (operation == "@" || (!isTest(operation) && (a->isFloat || b->isFloat) &&
                           !llvm::is_contained({"+", "-", "*"}, operation)))
    return nullptr;
  if ((operation == "//" || operation == "%") && (isNegative(a) || isNegative(b)))
    return divideNegative(operation, a, b);
  const std::string spelling = llvm::StringSwitch<std::string>(operation)
                                   .Case("//", "/")
                                   .Case("and", "&&")
                                   .Case("or", "||")
                                   .Default(operation.str());
  return expression((operation == "<<" ? "(long long)" : "") + a->code + " " + spelling + " " +
                        b->code,
                    isFloat, isTest(operation) ? operation : "", {a, b});
}

Value compute(StringRef operation, const Value &operand) {
  Value a = asNumber(operand);
  if (!a)
    return nullptr;
  if (operation == "not")
    return a->constant ? numberOf(*a->constant == 0) : expression("!" + a->code, false, "not", {a});
  if (operation == "-")
    return a->constant        ? numberOf(-*a->constant, a->isFloat)
           : a->symbol == "-" ? a->items.front()
                              : expression("-" + a->code, a->isFloat, "-", {a});
  if (operation == "float")
    return a->constant ? numberOf(*a->constant, true) : expression("(double)" + a->code, true);
  if (!llvm::is_contained({"int", "ceil", "floor"}, operation))
    return nullptr;
  if (!a->isFloat)
    return a;
  if (a->constant)
    return numberOf(operation == "ceil"    ? std::ceil(*a->constant)
                    : operation == "floor" ? std::floor(*a->constant)
                                           : std::trunc(*a->constant));
  return expression("(long long)" + (operation == "int" ? "" : operation.str()) + a->code, false);
}

Value choose(const Value &condition, const Value &yes, const Value &no) {
  const Value a = asNumber(yes), b = asNumber(no);
  if (!condition || !a || !b)
    return nullptr;
  return expression(condition->code + " ? " + a->code + " : " + b->code, a->isFloat || b->isFloat);
}

} // namespace cuvet::python
