#include "checks/engine/value/Print.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>

namespace cuvet::engine {
namespace {

constexpr std::array operations{"add",  "sub",  "mul",  "div",     "rem", "shl",  "shr",   "and",
                                "or",   "xor",  "min",  "max",     "pow", "ceil", "floor", "round",
                                "sqrt", "log2", "real", "integer", "eq",  "ne",   "lt",    "le"};
static_assert(operations.size() == static_cast<std::size_t>(ir::Arithmetic::LessEqual) + 1);

constexpr std::array flagNames{"lost",       "blurred", "agreed",     "relayed",
                               "positional", "mixed",   "shadow",     "unwritten",
                               "arbitrary",  "random",  "more-input", "converted",
                               "fractional", "chosen",  "clamped",    "presumed"};
static_assert(1U << (flagNames.size() - 1) == Value::Presumed);

auto shortened(std::uint64_t identity) { return llvm::format_hex_no_prefix(identity % 0x1000, 3); }

void printOperands(llvm::raw_ostream &out, const Term &term, const char *separator) {
  llvm::interleave(llvm::make_pointee_range(term.operands), out, separator);
}

void printSum(llvm::raw_ostream &out, const Term &term) {
  llvm::ListSeparator plus(" + ");
  for (const auto [operand, coefficient] : llvm::zip(term.operands, term.coefficients)) {
    out << plus;
    if (coefficient != 1)
      out << coefficient << " * ";
    out << *operand;
  }
  if (term.constant != 0 || term.operands.empty())
    out << plus << term.constant;
}

} // namespace

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, const Term &term) {
  switch (term.kind) {
  case Term::Kind::Atom:
    return out << std::array{"input", "argc", "opaque", "lost"}[std::countr_zero(term.origins)]
               << '#' << shortened(term.hash);
  case Term::Kind::Sum:
    printSum(out, term);
    return out;
  case Term::Kind::Product:
    printOperands(out, term, " * ");
    return out;
  case Term::Kind::Operation:
    printOperands(out << operations[static_cast<std::size_t>(term.operation)] << '(', term, ", ");
    return out << ')';
  case Term::Kind::Select:
    return out << '(' << *term.operands[0] << " ? " << *term.operands[1] << " : "
               << *term.operands[2] << ')';
  case Term::Kind::Not:
    return out << "not (" << *term.operands[0] << ')';
  case Term::Kind::All:
    printOperands(out << '(', term, " and ");
    return out << ')';
  case Term::Kind::Within:
    break;
  }
  if (term.bounds.isPoint())
    return out << *term.operands[0] << " == " << term.bounds.low;
  if (term.bounds.low > -Interval::infinity)
    out << term.bounds.low << " <= ";
  out << *term.operands[0];
  return term.bounds.high < Interval::infinity ? out << " <= " << term.bounds.high : out;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, const Value &value) {
  if (value.object)
    out << "object " << value.object << " + ";
  switch (value.kind) {
  case Value::Kind::Unknown:
    out << "unknown#" << shortened(value.bits);
    break;
  case Value::Kind::Integer:
    out << value.bits;
    break;
  case Value::Kind::Real:
    out << llvm::format("%g", std::bit_cast<double>(value.bits));
    break;
  case Value::Kind::Symbolic:
    out << *value.term();
    break;
  case Value::Kind::Function:
    out << "function " << value.bits;
  }
  for (const auto [bit, name] : llvm::enumerate(flagNames))
    if (value.has(1U << bit))
      out << " [" << name << ']';
  return out;
}

} // namespace cuvet::engine
