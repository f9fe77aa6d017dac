// std::span, which holds a pointer and a length, and std::optional, which holds a value and then a
// flag.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/models/Models.h"

namespace cuvet::engine {
namespace {

/// The span that an argument is.
struct Span {
  Invocation &call;
  std::size_t index = 0;

  [[nodiscard]] const ir::Type &type() const { return call.typeOf(index); }
  [[nodiscard]] std::int64_t stride() const { return call.program().types[type().element].size; }
  [[nodiscard]] Value data() const { return call.loadPointer(call[index]); }
  /// One whose length is part of its type does not hold it.
  [[nodiscard]] Value size() const {
    return type().size > ir::pointerScalar.bytes
               ? call.machine.load(call.path,
                                   call.machine.advance(call[index], ir::pointerScalar.bytes),
                                   ir::longScalar)
               : Value::integer(type().count);
  }
  [[nodiscard]] Value at(const Value &element) const {
    return call.machine.advance(data(), call.calculator().times(element, stride()));
  }
};

void makeSpan(Invocation &call, const Value &address, const ir::Type &type, const Value &data,
              const Value &size) {
  call.storePointer(address, data);
  if (type.size > ir::pointerScalar.bytes)
    call.machine.store(call.path, call.machine.advance(address, ir::pointerScalar.bytes),
                       ir::longScalar, size);
}

void constructSpan(Invocation &call) {
  const auto make = [&](const Value &data, const Value &size) {
    makeSpan(call, call[0], call.typeOf(0), data, size);
  };
  const ir::Type &given = call.typeOf(1);
  const std::int64_t stride = std::max<std::int64_t>(Span{call}.stride(), 1);
  const Contents *elements =
      given.isContainer ? call.path.memory.find(call.loadPointer(call[1]).object) : nullptr;
  if (call.size() == 1)
    make(Value::integer(0), Value::integer(0));
  else if (call.size() == 3 && call.typeOf(2).kind == ir::Type::Kind::Scalar)
    make(call.scalar(1), call.scalar(2));
  else if (call.size() == 3)
    make(call.scalar(1), call.calculator().divide(
                             call.calculator().subtract(call.scalar(2), call.scalar(1)), stride));
  else if (given.library.ends_with("::span"))
    make(Span{call, 1}.data(), Span{call, 1}.size());
  else if (given.kind == ir::Type::Kind::Array || given.library.ends_with("::array"))
    make(call[1], Value::integer(given.size / stride));
  else if (elements && elements->count)
    make(call.loadPointer(call[1]), *elements->count);
  else
    call.unknown();
}

void subspan(Invocation &call) {
  const Span whole{call};
  if (call.size() < 2) {
    call.unknown();
    return;
  }
  const llvm::StringRef name = call.function.name;
  const Value rest = call.calculator().subtract(whole.size(), call[1]);
  const auto make = [&](const Value &first, const Value &size) {
    makeSpan(call, call.slot, call.resultType(), whole.at(first), size);
  };
  if (name.ends_with("first"))
    make(Value::integer(0), call[1]);
  else if (name.ends_with("last"))
    make(rest, call[1]);
  else
    make(call[1], call.size() < 3 || call[2].sameAs(Value::integer(-1)) ? rest : call[2]);
}

Value flagOf(Invocation &call) {
  return call.machine.advance(call[0], call.program().types[call.typeOf(0).element].size);
}

void assignOptional(Invocation &call) {
  const ir::TypeId held = call.typeOf(0).element;
  const bool isEmplace = call.function.name.ends_with("emplace");
  const bool isEmpty =
      !isEmplace && (call.size() == 1 || call.typeOf(1).library == "std::nullopt_t");
  // What it holds is not destroyed here, so a class that owns something is left unknown.
  if (call.typeOf(1).library == "std::optional" || call.typeOf(1).library == "std::in_place_t" ||
      call.program().types[held].destructor != 0 || call.program().types[held].isContainer) {
    call.unknown();
    return;
  }
  call.machine.store(call.path, flagOf(call), ir::boolScalar, Value::integer(isEmpty ? 0 : 1));
  call.result = call[0];
  if (!isEmpty)
    call.thenConstruct(call[0], held, 1);
}

void valueOr(Invocation &call) {
  const ir::Scalar type = call.resultType().scalar;
  const Value isThere = call.machine.load(call.path, flagOf(call), ir::boolScalar);
  if (!isThere.isInteger() || type.bytes == 0)
    call.unknown();
  else if (isThere.bits != 0)
    call.result = call.machine.load(call.path, call[0], type);
  else
    call.result = call.calculator().convert(call.scalar(1), call.typeOf(1).scalar, type);
}

} // namespace

void addViewModels(ModelTable &table) {
  const std::array<llvm::StringRef, 2> spans{"std::span", "cuda::std::span"};
  table.add(spans, {"(new)"}, constructSpan);
  table.add(spans, {"data", "front"}, [](Invocation &call) { call.result = Span{call}.data(); });
  table.add(spans, {"begin"}, [](Invocation &call) { call.give(Span{call}.data()); });
  table.add(spans, {"end"}, [](Invocation &call) { call.give(Span{call}.at(Span{call}.size())); });
  table.add(spans, {"operator[]"}, [](Invocation &call) { call.result = Span{call}.at(call[1]); });
  table.add(spans, {"size"}, [](Invocation &call) { call.result = Span{call}.size(); });
  table.add(spans, {"size_bytes"}, [](Invocation &call) {
    call.result = call.calculator().times(Span{call}.size(), Span{call}.stride());
  });
  table.add(spans, {"empty"}, [](Invocation &call) {
    call.result = call.calculator().compute(ir::Arithmetic::Equal, ir::longScalar,
                                            Span{call}.size(), Value::integer(0));
  });
  table.add(spans, {"subspan", "first", "last"}, subspan);

  const std::array<llvm::StringRef, 1> optional{"std::optional"};
  table.add(optional, {"(new)", "operator=", "emplace", "reset"}, assignOptional);
  table.add(optional, {"operator*", "operator->", "value"},
            [](Invocation &call) { call.result = call[0]; });
  table.add(optional, {"has_value", "operator bool"}, [](Invocation &call) {
    call.result = call.machine.load(call.path, flagOf(call), ir::boolScalar);
  });
  table.add(optional, {"value_or"}, valueOr);
}

} // namespace cuvet::engine
