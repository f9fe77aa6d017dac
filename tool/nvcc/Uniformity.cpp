#include "tool/nvcc/Uniformity.h"

#include <llvm/ADT/StringSet.h>

namespace cuvet::nvcc {
namespace {

/// It gives all threads of a block the same result from the same operands.
bool isPure(const Statement &one) {
  if (one.is("ld"))
    return one.has("const") || (one.has("param") && one.operands[1].contains("_param_"));
  return llvm::is_contained({"mov", "add", "sub",  "mul",  "mad",  "div", "rem", "shl",
                             "shr", "and", "or",   "xor",  "not",  "neg", "min", "max",
                             "abs", "cvt", "cvta", "setp", "selp", "bfe", "clz"},
                            one.words.front());
}

bool isSpecialToThread(StringRef operand) {
  return operand.starts_with("%") && !operand.starts_with("%ntid") &&
         !operand.starts_with("%ctaid") && !operand.starts_with("%nctaid");
}

class Spread {
public:
  Spread(const Function &kernel, llvm::ArrayRef<Effect> effects)
      : body(kernel.body), effects(effects), isApart(body.size()) {}

  bool holds() {
    for (const auto &[at, one] : llvm::enumerate(body))
      if (one.is("brx") ||
          (one.kind == Statement::Kind::Label && !labels.try_emplace(one.words[0], at).second))
        return false;
    for (std::size_t known = ~std::size_t{0}; known != varying.size() + stretches.size();) {
      known = varying.size() + stretches.size();
      for (std::size_t at = 0; at < body.size(); ++at)
        visit(at);
    }
    for (const auto &[at, one] : llvm::enumerate(body))
      if ((isApart[at] || varies(one.guard.ltrim('!'))) &&
          (effects[at].meeting == Effect::Meeting::Barrier || one.is("exit") ||
           (one.is("ret") && !one.guard.empty())))
        return false;
    return llvm::none_of(stretches, [&](std::size_t branch) { return isLeftEarly(branch); });
  }

private:
  [[nodiscard]] bool varies(StringRef name) const { return varying.contains(name); }

  /// From the branch to its target, or from its target to just past it.
  [[nodiscard]] std::pair<std::size_t, std::size_t> stretchOf(std::size_t branch) const {
    const std::size_t target = labels.lookup(body[branch].operands[0]);
    return target > branch ? std::pair(branch, target) : std::pair(target, branch + 1);
  }

  /// Threads that fall out of its end by a `ret` never come to the code behind it.
  [[nodiscard]] bool isLeftEarly(std::size_t branch) const {
    const auto [first, end] = stretchOf(branch);
    return std::any_of(body.begin() + first, body.begin() + end,
                       [](const Statement &one) { return one.is("ret"); });
  }

  void visit(std::size_t at) {
    const Statement &one = body[at];
    const bool differs = isApart[at] || llvm::any_of(one.registers, [&](const auto &name) {
                           return varies(name.first);
                         });
    if (one.is("bra") && (differs || varies(one.guard.ltrim('!'))) && stretches.insert(at).second) {
      // A branch among threads that are apart keeps them so, as far as it leads.
      const auto [first, end] = stretchOf(at);
      std::fill(isApart.begin() + first, isApart.begin() + end, true);
    }
    if (differs || varies(one.guard.ltrim('!')) || (!one.targets().empty() && !isPure(one)) ||
        llvm::any_of(one.operands, [&](StringRef operand) {
          return isSpecialToThread(operand) && !one.bitsOf(operand) && !operand.contains('|');
        }))
      varying.insert_range(one.targets());
  }

  const std::vector<Statement> &body;
  llvm::ArrayRef<Effect> effects;
  llvm::StringMap<std::size_t> labels;
  llvm::StringSet<> varying;
  /// The branches that threads may take differently, and the statements that they span.
  std::set<std::size_t> stretches;
  std::vector<bool> isApart;
};

} // namespace

bool hasUniformBarriers(const Function &kernel, llvm::ArrayRef<Effect> effects) {
  return Spread(kernel, effects).holds();
}

} // namespace cuvet::nvcc
