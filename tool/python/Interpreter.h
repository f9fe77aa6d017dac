// Follows a Python module once from top to bottom, and into its calls, to learn which strings it
// compiles and how it launches their kernels. Whatever is not plain becomes an unknown value.
#pragma once

#include "tool/python/Units.h"
#include "tool/python/Value.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringSet.h>

namespace cuvet::python {

struct Arguments {
  /// Null if it is not given.
  [[nodiscard]] Value at(std::size_t position, llvm::StringRef name = "") const;

  std::vector<Value> positional;
  std::map<std::string, Value, std::less<>> named;
  /// A `*` or `**` brings more that are not known.
  bool isOpen = false;
  Node call;
};

struct Launch {
  Value kernel, grid, block, shared;
  std::vector<Value> arguments;
  Node call;
};

/// Whether a string has the definition of a kernel, and does not just mention one.
bool definesKernel(llvm::StringRef text);
/// Whether a function of this name compiles CUDA.
bool isCompiler(llvm::StringRef name);

class Interpreter {
public:
  explicit Interpreter(Node module) : module(module) {}
  Reading run();

private:
  struct State {
    /// By "scope:name" for a variable, and "object.name" or "object[key" for what was stored.
    std::map<std::string, Value> slots;
    /// The conditions that hold here.
    std::vector<std::string> guards;
    bool isLive = true;
  };
  struct Symbol {
    std::string name;
    unsigned origin = 0;
    /// Those of one family are free to differ: a function's parameters, or an array's sides.
    std::string family;
    /// It has no variable's name yet.
    bool isAnonymous = true;
    /// For a scope, the one round it.
    unsigned outer = 0;
  };
  struct Compiled {
    Unit unit;
    std::set<std::string> launches, launched, instances;
    bool isCooperative = false;
  };

  // Interpreter.cpp: the module, its functions that nothing calls, and strings left over.
  void survey();
  void runUncalled(const Value &function);
  void addStrays();
  bool step(Node node);
  void noteGap(unsigned origin, const std::string &message);

  // Slots.cpp: symbols, variables and the merging of states.
  unsigned newSymbol(llvm::StringRef name, unsigned origin, std::string family = "");
  Value unknown(Node node, std::string family = "");
  Value orUnknown(const Value &value, Node node) { return value ? value : unknown(node); }
  /// The same unknown each time that it is asked for.
  Value remembered(const std::string &key, Node node, const std::string &family = "");
  Value imported(const std::string &name, Node node);
  std::string slotOf(llvm::StringRef name, bool isStore);
  Value variable(Node name);
  void assign(Node target, Value value);
  void store(Node target, const Value &value);
  void mutate(const Value &container, const Value &changed);
  void forget(Value &slot, Node cause);
  void forgetAssigned(Node code);
  void forgetChangeable(Node cause);
  Value merge(const Value &condition, const Value &yes, const Value &no, Node cause);
  State merge(const Value &condition, State yes, State no, Node cause);

  // Statements.cpp
  void execute(Node statement);
  void import(Node statement);
  void define(Node definition, Node decorated);
  void assume(const Value &condition, bool holds);
  void branch(const Value &condition, llvm::function_ref<void()> yes, llvm::function_ref<void()> no,
              Node cause);
  void executeIf(Node clause, llvm::ArrayRef<Node> others);
  void executeLoop(Node loop);

  // Expressions.cpp
  Value evaluate(Node node);
  Value evaluateKind(Node node);
  Value test(Node node);
  Value compare(llvm::StringRef operation, const Value &left, const Value &right);
  Value binary(llvm::StringRef operation, const Value &left, const Value &right, Node node);
  Value collection(Node node);
  Value comprehension(Node node);
  Value attribute(const Value &object, llvm::StringRef name, Node node);
  Value subscript(const Value &object, const Value &index, Node node);

  // Strings.cpp
  Value literal(Node node);
  /// What is not a constant becomes a symbol, which is a hole in the text.
  Text spell(const Value &value, const Placeholder &placeholder);
  Value format(const Value &pattern, llvm::StringRef style, const Arguments &arguments);
  Value callOnString(const Value &string, llvm::StringRef method, const Arguments &arguments);

  // Calls.cpp
  Value call(Node node);
  Value apply(const Value &callee, const Arguments &arguments);
  Value invoke(const Value &function, Arguments arguments);
  Value callBuiltin(llvm::StringRef name, const Arguments &arguments);
  Value callOnContainer(const Value &container, llvm::StringRef method, const Arguments &arguments);

  // Arrays.cpp: NumPy, CuPy, PyCUDA and PyTorch.
  Value shapeOf(const Value &array);
  Value rankOf(const Value &shape, Node node);
  Value sideOf(const Value &shape, std::int64_t axis, Node node);
  /// The shape as a sequence, if its rank is known.
  Value sidesOf(const Value &shape, Node node);
  Value sizeOf(const Value &shape, Node node);
  Value arrayAttribute(const Value &array, llvm::StringRef name, Node node);
  Value createArray(llvm::StringRef function, const Arguments &arguments);
  Value callOnArray(const Value &array, llvm::StringRef method, const Arguments &arguments);

  // Kernels.cpp: compiling and launching.
  Value compile(llvm::StringRef compiler, const Arguments &arguments);
  std::optional<unsigned> addUnit(Unit unit, unsigned origin);
  std::vector<std::string> flagsOf(const Value &options, const Text &source, unsigned origin);
  Value kernelOf(const Value &compiled, const Value &name, Node node);
  Value callKernel(const Value &kernel, llvm::StringRef method, const Arguments &arguments);
  /// Any kernel in the value may now be launched out of sight.
  void escape(const Value &value, Node cause);

  // Launcher.cpp
  void write(const Launch &launch);
  std::string declareSizes(const std::string &code, const std::set<unsigned> &direct,
                           std::string &parameters);

  Node module;
  State state;
  unsigned scope = 0;
  /// The first stands for the module's scope.
  std::vector<Symbol> symbols{1};
  std::map<std::string, Value> memory;
  /// The variables and attributes that code elsewhere in the module changes.
  llvm::StringSet<> changeable;
  llvm::StringSet<> calledNames;
  /// The slots that `global` and `nonlocal` send elsewhere.
  llvm::StringSet<> borrowed;
  /// Each with its class as the owner, if it is a method.
  std::vector<Value> functions;
  /// By their offsets.
  std::set<unsigned> called, passedOn, running;
  std::vector<std::pair<State, Value>> returns;
  /// The strings with kernels that were assigned, in their order.
  std::vector<Value> strings;
  std::vector<Compiled> compiled;
  std::set<std::pair<unsigned, std::string>> gaps;
  /// It is Python 2, whose `/` rounds integers down.
  bool dividesWholly = false;
  std::size_t steps = 0;
  unsigned depth = 0;
  bool hasGivenUp = false;
};

/// The same for equal keys of a dictionary.
std::string keyOf(const Value &value);
/// Null if it has no such key.
Value entryOf(const Value &dictionary, const std::string &key);

} // namespace cuvet::python
