#include "checks/engine/solver/SmtLib.h"

#include "checks/finding/Finding.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/FormatVariadic.h>

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;
using Kind = Term::Kind;

std::string literal(std::int64_t number) {
  return number < 0 ? join("(- ", std::to_string(0 - static_cast<std::uint64_t>(number)), ")")
                    : std::to_string(number);
}

std::string within(const std::string &subject, Interval bounds) {
  return join(
      "(and true",
      bounds.low > -Interval::infinity ? join(" (<= ", literal(bounds.low), " ", subject, ")") : "",
      bounds.high < Interval::infinity ? join(" (<= ", subject, " ", literal(bounds.high), ")")
                                       : "",
      ")");
}

class Writer {
public:
  explicit Writer(llvm::SmallVectorImpl<const Term *> &atoms) : atoms(atoms) {}

  void require(const std::string &formula) { text += "(assert " + formula + ")\n"; }

  std::string condition(const Term *term) {
    if (term->isConstant())
      return term->constant != 0 ? "true" : "false";
    if (term->kind == Kind::Within)
      return term->bounds.isPoint()
                 ? join("(= ", number(term->operands[0]), " ", literal(term->bounds.low), ")")
                 : within(number(term->operands[0]), term->bounds);
    std::string formula = term->kind == Kind::Not ? "(not" : "(and";
    for (const Term *operand : term->operands)
      formula += " " + condition(operand);
    return formula + ")";
  }

  std::string text;

private:
  std::string declare(const std::string &name) {
    text += "(declare-const " + name + " Int)\n";
    return name;
  }

  std::string number(const Term *term) {
    if (const auto known = names.find(term->hash); known != names.end())
      return known->second;
    std::string formula = spell(term);
    return names[term->hash] = std::move(formula);
  }

  std::string spell(const Term *term) {
    if (term->isConstant())
      return literal(term->constant);
    if (term->isCondition())
      return "(ite " + condition(term) + " 1 0)";
    if (term->kind == Kind::Operation)
      return operation(term);
    if (term->kind == Kind::Atom) {
      const std::string name = declare(join("a", atoms.size()));
      atoms.push_back(term);
      // The limits of a wide type would make the solver compute with huge numbers.
      constexpr std::int64_t wide = 1 << 30;
      require(within(name, {term->range.low < -wide ? -Interval::infinity : term->range.low,
                            term->range.high > wide ? Interval::infinity : term->range.high}));
      return name;
    }
    std::string formula = term->kind == Kind::Sum ? "(+ " + literal(term->constant) : "(*";
    if (term->kind == Kind::Select)
      formula = "(ite " + condition(term->operands[0]);
    for (const auto [index, operand] : llvm::enumerate(term->operands))
      if (term->kind == Kind::Sum)
        formula += " (* " + literal(term->coefficients[index]) + " " + number(operand) + ")";
      else if (term->kind == Kind::Product || index > 0)
        formula += " " + number(operand);
    return formula + ")";
  }

  /// A quotient and its remainder become two digits of the dividend, which solvers handle far
  /// better than a division.
  std::string digit(const Term *term, const std::string &a, const std::string &b) {
    const auto [entry, isNew] =
        divisions.try_emplace({term->operands[0]->hash, term->operands[1]->hash}, divisions.size());
    const std::string quotient = join("q", entry->second);
    const std::string rest = join("r", entry->second);
    if (isNew) {
      declare(quotient);
      declare(rest);
      require(llvm::formatv("(=> (> {1} 0) (and (= {0} (+ (* {2} {1}) {3})) (ite (>= {0} 0) "
                            "(and (<= 0 {3}) (< {3} {1}) (<= 0 {2}) (<= {2} {0})) (and (<= {3} 0) "
                            "(< (- {3}) {1})))))",
                            a, b, quotient, rest));
      // A thread that divides by zero has no defined result; only such a one could tell.
      require(llvm::formatv("(=> (= {0} 0) (and (= {1} 0) (= {2} 0)))", b, quotient, rest));
    }
    return term->operation == Divide ? quotient : rest;
  }

  std::string operation(const Term *term) {
    if (term->type.isReal())
      return declare(join("o", ++others));
    const std::string a = number(term->operands[0]);
    const std::string b = number(term->operands[1]);
    if (term->operation == Divide || term->operation == Remainder)
      return digit(term, a, b);
    if (term->operation == Minimum || term->operation == Maximum)
      return llvm::formatv("(ite ({0} {1} {2}) {1} {2})", term->operation == Minimum ? "<" : ">", a,
                           b);
    const std::string name = declare(join("o", ++others));
    require(within(name, term->range));
    if (term->operation == And || term->operation == ShiftRight)
      require(llvm::formatv("(=> (>= {1} 0) (and (<= 0 {0}) (<= {0} {1})))", name, a));
    if (term->operation == And)
      require(llvm::formatv("(=> (>= {1} 0) (and (<= 0 {0}) (<= {0} {1})))", name, b));
    if (term->operation == Or || term->operation == Xor)
      require(llvm::formatv(
          "(=> (and (>= {1} 0) (>= {2} 0)) (and (<= 0 {0}) (<= {0} (+ {1} {2}))))", name, a, b));
    return name;
  }

  llvm::SmallVectorImpl<const Term *> &atoms;
  llvm::DenseMap<std::uint64_t, std::string> names;
  llvm::DenseMap<std::pair<std::uint64_t, std::uint64_t>, std::size_t> divisions;
  std::size_t others = 0;
};

} // namespace

std::string assertInSmtLib(llvm::ArrayRef<const Term *> conditions,
                           llvm::SmallVectorImpl<const Term *> &atoms) {
  Writer writer(atoms);
  for (const Term *condition : conditions)
    writer.require(writer.condition(condition));
  return std::move(writer.text);
}

} // namespace cuvet::engine
