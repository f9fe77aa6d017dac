#include "tool/python/Interpreter.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::python {
namespace {

using llvm::StringRef;

constexpr std::size_t mostSteps = 10'000'000;
constexpr unsigned deepest = 400;
constexpr StringRef kernelMark = "__global__";

/// The literals with kernels, other than those that serve as documentation.
std::vector<Node> kernelLiterals(Node module) {
  std::vector<Node> found;
  module.walk([&](Node node) {
    if (!node.text().contains(kernelMark) ||
        (node.kind() == "expression_statement" && node.first().kind() == "string"))
      return false;
    const bool isLiteral = node.kind() == "string" || node.kind() == "concatenated_string";
    if (isLiteral && definesKernel(node.text()))
      found.push_back(node);
    return !isLiteral;
  });
  return found;
}

StringRef calleeOf(Node call) {
  const Node function = call["function"];
  return (function.kind() == "attribute" ? function["attribute"] : function).text();
}

std::vector<unsigned> kernelOrigins(const Text &text) {
  std::vector<unsigned> found;
  for (std::size_t at = text.bytes.find(kernelMark); at != StringRef::npos;
       at = text.bytes.find(kernelMark, at + 1))
    found.push_back(text.origins[at]);
  return found;
}

} // namespace

bool definesKernel(StringRef text) {
  return text.contains("void") && !text.contains("hip/hip_runtime") &&
         text.split(kernelMark).second.split('(').second.split(')').second.contains('{');
}

bool holdsCuda(StringRef source) {
  if (llvm::none_of(std::array<StringRef, 5>{kernelMark, "RawKernel", "RawModule", "SourceModule",
                                             "cuda_sources"},
                    [&](StringRef sign) { return source.contains(sign); }))
    return false;
  const Tree tree(source);
  bool compiles = false;
  tree.root().walk([&](Node node) {
    compiles |= node.kind() == "call" && isCompiler(calleeOf(node));
    return !compiles;
  });
  const Node error = tree.root().firstError();
  return compiles || !kernelLiterals(tree.root()).empty() ||
         (error && definesKernel(source.substr(error.begin())));
}

Reading read(StringRef source) {
  const Tree tree(source);
  return Interpreter(tree.root()).run();
}

std::string Reading::respell(StringRef message) const {
  std::string result;
  while (message.contains(ownPrefix)) {
    result += message.split(ownPrefix).first;
    message = message.split(ownPrefix).second;
    unsigned id = 0;
    result += !message.consumeInteger(10, id) && id < names.size() ? names[id] : "";
  }
  return result + message.str();
}

Reading Interpreter::run() {
  if (const Node error = module.firstError())
    noteGap(error.begin(), "this is not valid Python, so a kernel or a launch may be lost");
  survey();
  execute(module);
  state.isLive = true;
  forgetChangeable(module);
  // A function that another calls is followed from there, with the arguments that it gets.
  for (const bool isLastChance : {false, true})
    for (std::size_t next = 0; next < functions.size();) {
      const Value function = functions[next++];
      const unsigned start = function->node.begin();
      if (passedOn.erase(start) != 0 ||
          (!called.contains(start) &&
           (isLastChance || !calledNames.contains(function->node["name"].text()))))
        runUncalled(function);
    }
  addStrays();

  Reading reading{.gaps = std::move(gaps)};
  for (Compiled &each : compiled) {
    for (const std::string &instance : each.instances)
      if (!each.launched.contains(instance))
        each.unit.text +=
            Text("\nauto " + symbolName(newSymbol(instance, 0)) + " = &" + instance + ";\n",
                 each.unit.text.origins.back());
    reading.units.push_back(std::move(each.unit));
  }
  for (Symbol &symbol : symbols)
    reading.names.push_back(std::move(symbol.name));
  return reading;
}

void Interpreter::survey() {
  llvm::StringSet<> assigned;
  bool hasTrueDivision = false;
  unsigned functionEnd = 0;
  unsigned constructorEnd = 0;
  module.walk([&](Node node) {
    const StringRef kind = node.kind();
    dividesWholly |= kind == "print_statement";
    hasTrueDivision |= kind == "future_import_statement" && node.text().contains("division");
    if (kind == "function_definition") {
      functionEnd = std::max(functionEnd, node.end());
      constructorEnd = node["name"].text() == "__init__" ? node.end() : constructorEnd;
    } else if (kind == "global_statement" || kind == "nonlocal_statement") {
      for (const Node name : node.parts())
        changeable.insert(name.text());
    } else if (kind == "call") {
      calledNames.insert(calleeOf(node));
    } else if (kind == "assignment" || kind == "augmented_assignment") {
      node["left"].walk([&](Node target) {
        if (target.kind() == "attribute" && node.begin() >= constructorEnd)
          changeable.insert(target["attribute"].text());
        else if (target.kind() == "subscript" && node.begin() < functionEnd)
          changeable.insert(target["value"].text());
        else if (target.kind() == "identifier" && node.begin() >= functionEnd &&
                 !assigned.insert(target.text()).second)
          changeable.insert(target.text());
        return target.kind() != "attribute" && target.kind() != "subscript";
      });
    }
    return true;
  });
  dividesWholly &= !hasTrueDivision;
}

void Interpreter::runUncalled(const Value &function) {
  steps += state.slots.size();
  State before = state;
  const Arguments unknowns{.isOpen = true, .call = function->node};
  Value callee = function;
  if (function->owner && function->symbol != "staticmethod") {
    const Value instance = apply(function->owner, unknowns);
    forgetChangeable(function->node);
    Object bound = *function;
    bound.owner = instance;
    callee = make(std::move(bound));
  }
  state.isLive = true;
  if (function->node["name"].text() != "__init__" || !function->owner)
    escape(invoke(callee, unknowns), function->node);
  // A function that nothing calls leaves its closures, and may set a kernel up for the others.
  for (const auto &[slot, value] : state.slots)
    if (value->kind == Kind::Kernel || value->kind == Kind::Module)
      before.slots[slot] = value;
    else if (StringRef(slot).contains(':'))
      before.slots.try_emplace(slot, value);
  state = std::move(before);
}

/// Such a string is compiled in another module, or in a way that was not followed.
void Interpreter::addStrays() {
  const bool mayBeCompleted = !gaps.empty();
  std::set<unsigned> covered;
  for (const Compiled &each : compiled)
    for (const unsigned origin : kernelOrigins(each.unit.text))
      covered.insert(origin);
  const auto add = [&](const Text &text) {
    bool isNew = false;
    for (const unsigned origin : kernelOrigins(text))
      isNew |= covered.insert(origin).second;
    if (isNew)
      addUnit({.text = text, .isIncomplete = mayBeCompleted}, text.origins.front());
  };
  // Later strings are made of earlier ones.
  for (const Value &string : llvm::reverse(strings))
    add(string->text);
  for (const Node node : kernelLiterals(module))
    add(literal(node)->text);
}

bool Interpreter::step(Node node) {
  if (++steps < mostSteps && depth < deepest)
    return true;
  if (!std::exchange(hasGivenUp, true))
    noteGap(node.begin(), "the Python from here on is too long or too deeply nested to follow");
  return false;
}

void Interpreter::noteGap(unsigned origin, const std::string &message) {
  gaps.emplace(origin, message);
}

} // namespace cuvet::python
