// One call of a function without a body, as its model sees it.
#pragma once

#include "checks/engine/interp/Machine.h"

namespace cuvet::engine {

class HostWalk;
class KernelWalk;

struct Invocation {
  /// A function of the program that the library goes on to call.
  struct Continuation {
    const ir::Function *function = nullptr;
    llvm::SmallVector<Value> arguments;
    bool givesResult = false;
  };

  Machine &machine;
  Path &path;
  const ir::Call &call;
  const ir::Function &function;
  ir::SiteId site = 0;
  llvm::ArrayRef<Value> arguments;
  Value slot;

  Value result = Value::integer(0);
  std::optional<Ending> ending;
  std::optional<Continuation> continuation;
  /// The thread has come to a barrier.
  bool waits = false;

  /// Only host models may ask for the first, and only device models for the second.
  [[nodiscard]] HostWalk &host() const;
  [[nodiscard]] KernelWalk &kernel() const;
  [[nodiscard]] Calculator &calculator() const { return machine.calculator; }
  [[nodiscard]] const ir::Program &program() const { return machine.world.program; }

  [[nodiscard]] std::size_t size() const { return arguments.size(); }
  /// An argument as it is passed. One that is missing is unknown.
  Value operator[](std::size_t index) const {
    return index < size() ? arguments[index] : machine.fresh(Value::Lost);
  }
  [[nodiscard]] const ir::Argument &argument(std::size_t index) const;
  [[nodiscard]] const ir::Type &typeOf(std::size_t index) const {
    return program().types[argument(index).type];
  }
  /// The type that a pointer, array or iterator argument leads to.
  [[nodiscard]] ir::TypeId pointeeOf(std::size_t index) const;
  /// The same as the function declares it, whatever the argument was cast from.
  [[nodiscard]] ir::TypeId declaredPointeeOf(std::size_t index) const;
  [[nodiscard]] const ir::Type &resultType() const { return program().types[call.type]; }
  /// For `operator new`: the second argument is the place to build at.
  [[nodiscard]] bool isPlacement() const {
    return size() == 2 && typeOf(1).kind == ir::Type::Kind::Pointer;
  }
  /// The class of a method.
  [[nodiscard]] const ir::Type &owner() const { return program().types[function.owner]; }

  /// An argument's value, read through a reference; for an iterator, the pointer that it holds.
  [[nodiscard]] Value scalar(std::size_t index) const;
  /// A number argument as the program gave it.
  [[nodiscard]] Conversion conversionOf(std::size_t index) const;
  /// The address of a member of the runtime's struct that an argument is, or points to.
  [[nodiscard]] Value member(std::size_t index, const llvm::Twine &name) const;
  [[nodiscard]] Value loadPointer(const Value &address) const {
    return machine.load(path, address, ir::pointerScalar);
  }
  void storePointer(const Value &address, const Value &pointer) const {
    machine.store(path, address, ir::pointerScalar, pointer);
  }
  /// Makes the object of type `type` at `address` a copy of an argument.
  void assign(const Value &address, ir::TypeId type, std::size_t index) const;
  /// The same, from the object of type `sourceType` at `source`.
  void assign(const Value &address, ir::TypeId type, const Value &source,
              ir::TypeId sourceType) const;
  /// Returns a number or pointer, wrapped in an iterator or behind a reference if the call wants.
  void give(const Value &value);
  /// Goes on to call `callee` with `leading`, then the arguments from `first` on.
  void thenCall(ir::FunctionId callee, llvm::ArrayRef<Value> leading, std::size_t first,
                bool givesResult);
  /// Goes on to construct an object from the arguments from `first` on.
  void thenConstruct(const Value &address, ir::TypeId type, std::size_t first);
  /// The model does not cover this overload.
  void unknown() { machine.callUnknown(*this); }
};

} // namespace cuvet::engine
