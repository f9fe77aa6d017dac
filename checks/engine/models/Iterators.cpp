// Iterators and Thrust's pointers, which hold one plain pointer, and the algorithms that fill
// ranges.
#include "checks/engine/Budgets.h"
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

std::int64_t strideOf(const Invocation &call) {
  return std::max<std::int64_t>(call.program().types[call.pointeeOf(0)].size, 1);
}

bool isWrapper(const ir::Type &type) {
  return type.library == "__gnu_cxx::__normal_iterator" || type.library == "thrust::device_ptr" ||
         type.library == "thrust::detail::normal_iterator";
}

Value moved(Invocation &call, int direction, const Value &count) {
  return call.machine.advance(call.scalar(0),
                              call.calculator().times(count, direction * strideOf(call)));
}

template <int direction> void step(Invocation &call) {
  const Value old = call.scalar(0);
  call.storePointer(call[0], moved(call, direction, Value::integer(1)));
  if (call.call.returnsReference)
    call.result = call[0];
  else
    call.give(old);
}

template <int direction> void offset(Invocation &call) {
  if (!isWrapper(call.typeOf(0)))
    call.unknown();
  else if (call.typeOf(1).kind == ir::Type::Kind::Scalar)
    call.give(moved(call, direction, call.scalar(1)));
  else
    call.result = call.calculator().divide(
        call.calculator().subtract(call.scalar(0), call.scalar(1)), strideOf(call));
}

template <ir::Arithmetic operation> void compare(Invocation &call) {
  if (isWrapper(call.typeOf(0)))
    call.result =
        call.calculator().compute(operation, ir::longScalar, call.scalar(0), call.scalar(1));
  else
    call.unknown();
}

void unwrap(Invocation &call) { call.result = call.scalar(0); }

/// Stores `next(i)` in each element of a short range of scalars.
void fillRange(Invocation &call, llvm::function_ref<Value(std::int64_t)> next) {
  const Value first = call.scalar(0);
  const Value bytes = call.calculator().subtract(call.scalar(1), first);
  const ir::Scalar type = call.program().types[call.pointeeOf(0)].scalar;
  if (type.bytes == 0 || !bytes.isInteger() || bytes.bits / type.bytes > budget::filledElements) {
    call.unknown();
    return;
  }
  for (std::int64_t index = 0; index < bytes.bits / type.bytes; ++index)
    call.machine.store(call.path, call.machine.advance(first, index * type.bytes), type,
                       call.calculator().convert(next(index), call.typeOf(2).scalar, type));
}

} // namespace

void addIteratorModels(ModelTable &table) {
  const std::array<llvm::StringRef, 1> iterator{"__gnu_cxx::__normal_iterator"};
  table.add(iterator, {"operator*", "operator->"}, unwrap);
  table.add(iterator, {"(new)"},
            [](Invocation &call) { call.storePointer(call[0], call.scalar(1)); });
  table.add(iterator, {"operator[]"},
            [](Invocation &call) { call.result = moved(call, 1, call[1]); });
  table.add(iterator, {"operator++"}, step<1>);
  table.add(iterator, {"operator--"}, step<-1>);
  table.add({"__gnu_cxx::__normal_iterator::operator+", "thrust::operator+",
             "thrust::iterator_facade::operator+"},
            offset<1>);
  table.add({"__gnu_cxx::__normal_iterator::operator-", "__gnu_cxx::operator-"}, offset<-1>);
  table.add({"__gnu_cxx::operator=="}, compare<Equal>);
  table.add({"__gnu_cxx::operator!="}, compare<NotEqual>);
  table.add({"__gnu_cxx::operator<"}, compare<Less>);

  table.add({"thrust::raw_pointer_cast", "thrust::pointer::get"}, unwrap);
  table.add({"thrust::device_reference::operator&", "thrust::reference::operator&",
             "thrust::device_pointer_cast"},
            [](Invocation &call) { call.give(call.scalar(0)); });

  table.add({"std::initializer_list::begin"}, unwrap);
  table.add({"std::initializer_list::size", "std::initializer_list::end"}, [](Invocation &call) {
    const Value count =
        call.machine.load(call.path, call.machine.advance(call[0], 8), ir::longScalar);
    const std::int64_t stride = call.program().types[call.owner().element].size;
    call.result = call.resultType().kind == ir::Type::Kind::Pointer
                      ? call.machine.advance(call.scalar(0), call.calculator().times(count, stride))
                      : count;
  });
  table.add({"std::fill"}, [](Invocation &call) {
    fillRange(call, [&](std::int64_t) { return call.scalar(2); });
  });
  table.add({"std::iota"}, [](Invocation &call) {
    const ir::Scalar type = call.typeOf(2).scalar;
    fillRange(call, [&](std::int64_t index) {
      return call.calculator().compute(
          Add, type, call.scalar(2),
          call.calculator().convert(Value::integer(index), ir::longScalar, type));
    });
  });
}

} // namespace cuvet::engine
