// Smart pointers, which hold one plain pointer, and the classes that hold something to call.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {
namespace {

/// What a smart pointer to `T` or `T[]` points at.
ir::TypeId ownedBy(const Invocation &call, const ir::Type &owner) {
  const ir::Type &argument = call.program().types[owner.element];
  return argument.kind == ir::Type::Kind::Array ? argument.element : owner.element;
}

bool usesPlainDelete(const Invocation &call) {
  const ir::Type &owner = call.typeOf(0).library.empty() ? call.owner() : call.typeOf(0);
  const llvm::StringRef name = owner.name;
  return call.size() == 2 && call.typeOf(1).kind == ir::Type::Kind::Pointer &&
         (!name.contains(',') || name.contains("default_delete")) &&
         call.host().heapFor(call.program().types[ownedBy(call, owner)].hasOwnAllocator) ==
             Space::Heap;
}

void takePointer(Invocation &call) {
  if (usesPlainDelete(call) &&
      isCudaMemory(call.machine.world.objects[call.scalar(1).object].space))
    call.machine.world.emit(&Observer::releasing, call.path,
                            Release{call.site, "a smart pointer that calls delete", call.scalar(1),
                                    call.argument(1).site});
  // Its deleter is not walked.
  if (call.size() > 1)
    handOver(call.machine.world, call.path, call.scalar(1));
  call.storePointer(call[0], call.size() > 1 ? call.scalar(1) : Value::integer(0));
  if (call.typeOf(1).library == "std::unique_ptr")
    call.storePointer(call[1], Value::integer(0));
  call.result = call[0];
}

void destroyOwned(Invocation &call) {
  const Value owned = call.scalar(0);
  const ir::Type &type = call.program().types[call.owner().element];
  if (owned.object && call.program().definitionOf(type.destructor).hasBody())
    call.thenCall(type.destructor, owned, 1, false);
}

void make(Invocation &call) {
  const ir::TypeId element = ownedBy(call, call.resultType());
  const bool isArray = element != call.resultType().element;
  const Value owned = call.host().allocate(
      call.path,
      {.space = call.host().heapFor(call.program().types[element].hasOwnAllocator &&
                                    call.function.name != "std::make_shared"),
       .stride = call.program().types[element].size,
       .element = element,
       .site = call.site,
       .allocator = call.function.name},
      isArray ? call.scalar(0) : Value::integer(1));
  call.give(owned);
  if (!isArray)
    call.thenConstruct(owned, element, 0);
}

/// A std::function holds the function to call, then its closure if it has one.
void holdCallable(Invocation &call) {
  const ir::Type &type = call.typeOf(1);
  call.result = call[0];
  if (type.library == "std::function") {
    call.machine.storage.copyBytes(call.path, call[0], call[1], Value::integer(16));
    return;
  }
  Value function = call.size() > 1 ? call.scalar(1) : Value::integer(0);
  Value closure = Value::integer(0);
  if (type.callOperator) {
    function = {.kind = Value::Kind::Function, .bits = type.callOperator};
    closure = call.host().allocate(call.path, {.space = Space::Heap, .site = call.site}, {});
    call.machine.copy(call.path, closure, call[1], call.argument(1).type);
  } else if (type.kind == ir::Type::Kind::Record) {
    function = call.machine.fresh();
  }
  call.storePointer(call[0], function);
  call.storePointer(call.machine.advance(call[0], 8), closure);
}

void callUnseen(Invocation &call) {
  call.unknown();
  call.machine.world.emit(&Observer::calledUnseen, call.path, call.program().functions.front());
}

void callHeld(Invocation &call) {
  const Value function = call.loadPointer(call[0]);
  const Value closure = call.loadPointer(call.machine.advance(call[0], 8));
  if (function.kind != Value::Kind::Function)
    callUnseen(call);
  else
    call.thenCall(function.bits, closure.object ? llvm::ArrayRef(closure) : llvm::ArrayRef<Value>(),
                  1, true);
}

/// Calls argument `index` at once, with the arguments after it.
template <std::size_t index> void callNow(Invocation &call) {
  const Value callable = call[index];
  const ir::FunctionId callOperator = call.typeOf(index).callOperator;
  const Value function = callOperator ? Value{} : call.scalar(index);
  if (callOperator)
    call.thenCall(callOperator, callable, index + 1, index == 0);
  else if (function.kind == Value::Kind::Function)
    call.thenCall(function.bits, {}, index + 1, index == 0);
  else
    call.unknown();
}

} // namespace

void addOwnerModels(ModelTable &table) {
  const std::array<llvm::StringRef, 4> pointers{"std::unique_ptr", "std::shared_ptr",
                                                "std::__shared_ptr", "std::__shared_ptr_access"};
  table.add(pointers, {"(new)", "operator=", "reset"}, takePointer);
  table.add(pointers, {"get", "operator->", "operator*"},
            [](Invocation &call) { call.result = call.loadPointer(call[0]); });
  table.add(pointers, {"operator bool"}, [](Invocation &call) {
    call.result =
        call.calculator().convert(call.loadPointer(call[0]), ir::pointerScalar, ir::boolScalar);
  });
  table.add(pointers, {"operator[]"}, [](Invocation &call) {
    const std::int64_t size = call.resultType().size;
    call.result =
        call.machine.advance(call.loadPointer(call[0]), call.calculator().times(call[1], size));
  });
  table.add({"std::unique_ptr::release"}, [](Invocation &call) {
    call.result = call.loadPointer(call[0]);
    call.storePointer(call[0], Value::integer(0));
  });
  table.add({"std::unique_ptr::(delete)"}, destroyOwned);
  table.add({"std::make_unique", "std::make_unique_for_overwrite", "std::make_shared"}, make);

  table.add({"std::function::(new)", "std::function::operator="}, holdCallable);
  table.add({"std::function::operator()"}, callHeld);
  table.add({"std::invoke"}, callNow<0>);
  table.add({"std::thread::(new)"}, callNow<1>);
}

} // namespace cuvet::engine
