// Vectors, strings and queues. Such an object holds just a pointer to its elements, whose contents
// hold their count.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/models/Strings.h"
#include "checks/engine/state/Join.h"

namespace cuvet::engine {
namespace {

class Container {
public:
  /// The container that an argument refers to.
  Container(Invocation &call, std::size_t index)
      : call(call), address(call[index]),
        type(call.argument(index).isIndirect ? call.typeOf(index)
                                             : call.program().types[call.pointeeOf(index)]),
        stride(std::max<std::int64_t>(call.program().types[type.element].size, 1)) {}

  /// Gives it new elements.
  Value reset(const Value &count, bool isStandIn = false) {
    Space space = call.host().heapFor(type.hasOwnAllocator);
    if (isStandIn && call.path.hasRegisteredUnseen)
      space = Space::Unknown;
    if (type.library == "thrust::device_vector")
      space = Space::Device;
    if (llvm::StringRef(type.library).starts_with("thrust::"))
      call.machine.world.awaitEverything(call.path);
    const Value elements = call.host().allocate(
        call.path,
        {.space = space,
         .isStandIn = isStandIn,
         .slack = static_cast<std::uint8_t>(isString() ? stride : 0),
         .stride = stride,
         .element = type.element,
         .site = call.site,
         .allocator = isString() ? llvm::StringRef("std::string") : llvm::StringRef(type.library)},
        count);
    call.storePointer(address, elements);
    return elements;
  }

  /// One that was built out of sight gets elements of unknown number when first looked at.
  Value data() {
    const Value held = call.loadPointer(address);
    const Contents *contents = call.path.memory.find(held.object);
    if (contents && contents->count)
      return held;
    const Term *count = call.calculator().terms.atom(
        mix(held.identity(), 15), held.has(Value::Lost) ? Term::Lost : Term::Opaque, {.low = 0});
    Value unknown = Value::of(count);
    unknown.flags = held.flags;
    const Value elements = reset(unknown, true);
    // Its elements keep the identities that they had when read without the container.
    call.machine.storage.copyBytes(call.path, elements, held, call.machine.fresh());
    return elements;
  }
  Value size() {
    const ObjectId elements = data().object;
    return call.path.memory.find(elements)->count.value_or(Value{});
  }
  void resize(const Value &count) {
    const ObjectId elements = data().object;
    // The other containers that a summary stands for keep their size.
    const bool isSummary = call.machine.world.objects[elements].isSummary;
    call.path.memory.edit(elements).count = isSummary ? call.machine.fresh(Value::Lost) : count;
  }
  Value bytes(const Value &count) { return call.calculator().times(count, stride); }
  Value at(const Value &index) { return call.machine.advance(data(), bytes(index)); }
  [[nodiscard]] bool isString() const { return type.library == "std::basic_string"; }

  /// Makes the elements copies of an argument, or value-initialises them if there is none.
  void fillWith(std::size_t index) {
    const ir::Type &element = call.program().types[type.element];
    const bool isGiven = index < call.size() && call.typeOf(index).library != "std::allocator";
    if (isGiven && element.isContainer && call.argument(index).type == type.element) {
      Container row(call, index);
      const Value rowSize = row.size();
      const Value rows = summaryOf(row.data().object, call.machine.world.objects, call.path.memory);
      call.path.memory.edit(rows.object).count = rowSize;
      const ObjectId table = data().object;
      call.path.memory.edit(table).columns.push_back({stride, 0, rows});
    }
    if (element.scalar.bytes == 0)
      return;
    const Value value = isGiven ? call.scalar(index) : Value::integer(0);
    const ObjectId elements = data().object;
    call.path.memory.edit(elements).write({0, Contents::toTheEnd, element.scalar.bytes, value});
  }

  void copyFrom(const Value &source, const Value &count, ir::TypeId element) {
    const Value elements = reset(count);
    if (element == type.element && !call.program().types[element].isContainer)
      call.machine.storage.copyBytes(call.path, elements, source, bytes(count));
  }

  void copyFromArgument() {
    Container other(call, 1);
    // If it is moved from, its elements live on here.
    if (call.argument(1).isWritable)
      call.path.memory.doubtRelease(other.data().object);
    copyFrom(other.data(), other.size(), other.type.element);
  }

  /// Takes what a constructor, `assign` or `operator=` is given.
  void assignFromArguments() {
    const ir::Type &first = call.typeOf(1);
    Calculator &calculator = call.calculator();
    for (std::size_t index = 1; index < call.size(); ++index)
      call.machine.use(call.path, call[index]);
    const bool hasSecond = call.size() > 2 && call.typeOf(2).library != "std::allocator";
    if (call.size() == 1 || first.library == "std::allocator") {
      reset(Value::integer(0));
    } else if (first.library == "std::initializer_list") {
      const Value count =
          call.machine.load(call.path, call.machine.advance(call[1], 8), ir::longScalar);
      // Its elements are temporaries, so even containers among them can simply be taken over.
      call.machine.storage.copyBytes(call.path, reset(count), call.scalar(1), bytes(count));
    } else if (first.isContainer && !hasSecond) {
      copyFromArgument();
    } else if (first.kind == ir::Type::Kind::Scalar && (hasSecond || !isString())) {
      reset(call.scalar(1));
      fillWith(2);
    } else if (hasSecond && call.argument(1).type == call.argument(2).type) {
      const ir::TypeId element = call.pointeeOf(1);
      const Value distance = calculator.subtract(call.scalar(2), call.scalar(1));
      const std::int64_t size = call.program().types[element].size;
      const bool isRange =
          size > 0 && call.scalar(1).object && call.scalar(1).object == call.scalar(2).object;
      copyFrom(call.scalar(1), isRange ? calculator.divide(distance, size) : call.machine.fresh(),
               element);
    } else if (isString() && first.kind != ir::Type::Kind::Record) {
      copyFrom(call[1], hasSecond ? call.scalar(2) : lengthOfText(), type.element);
    } else {
      reset(call.machine.fresh());
    }
  }

  Value lengthOfText() {
    const std::optional<std::string> text = knownString(call, 1);
    return text ? Value::integer(std::ssize(*text)) : call.machine.fresh();
  }

  Invocation &call;
  Value address;
  const ir::Type &type;
  std::int64_t stride;
};

void assign(Invocation &call) {
  Container(call, 0).assignFromArguments();
  call.result = call[0];
}

void resize(Invocation &call) {
  Container self(call, 0);
  if (self.size().sameAs(Value::integer(0))) {
    self.reset(call[1]);
    self.fillWith(2);
    return;
  }
  call.machine.fill(call.path, self.at(self.size()), call.machine.fresh(), call.machine.fresh());
  self.resize(call[1]);
}

void removeFirst(Invocation &call) {
  Container self(call, 0);
  const Value rest = call.calculator().subtract(self.size(), Value::integer(1));
  call.machine.storage.copyBytes(call.path, self.data(), self.at(Value::integer(1)),
                                 self.bytes(rest));
  self.resize(rest);
}

void append(Invocation &call) {
  Container self(call, 0);
  const Value place = self.at(self.size());
  self.resize(call.calculator().add(self.size(), Value::integer(1)));
  const ir::Type &element = call.program().types[self.type.element];
  for (std::size_t index = 1; index < call.size(); ++index)
    call.host().unknownCalls.handOn(call, index);
  if (element.isContainer && call.size() == 2 && call.typeOf(1).isContainer) {
    // The new element gets a copy of the other container's elements.
    Container added(call, 1);
    added.address = place;
    added.copyFromArgument();
  } else if (element.isContainer) {
    call.storePointer(place, call.machine.fresh());
  } else {
    call.thenConstruct(place, self.type.element, 1);
    if (call.typeOf(1).library == "std::unique_ptr")
      call.storePointer(call[1], Value::integer(0));
  }
  call.result = place;
}

void swap(Invocation &call) {
  const Value mine = Container(call, 0).data();
  call.storePointer(call[0], Container(call, 1).data());
  call.storePointer(call[1], mine);
}

void freeOnDevice(Invocation &call) {
  World &world = call.machine.world;
  const ObjectId elements = call.loadPointer(call[0]).object;
  const Contents *contents = call.path.memory.find(elements);
  if (contents && contents->isReleased.sameAs(Value::integer(0)) &&
      !world.objects[elements].isSummary && world.objects[elements].space == Space::Device &&
      !call.path.isCapturing) {
    Contents &freed = call.path.memory.edit(elements);
    freed.isReleased = Value::integer(1);
    freed.releaseSite = call.site;
  }
  world.awaitEverything(call.path);
}

/// Thrust hands out a proxy that holds the element's address.
void giveElement(Invocation &call, const Value &address) {
  if (call.call.returnsReference)
    call.result = address;
  else
    call.give(address);
}

/// std::begin and its kin take a container, a std::array or a plain array.
template <bool isEnd> void boundary(Invocation &call) {
  const ir::Type &type = call.typeOf(0);
  if (type.isContainer && type.library != "std::deque") {
    Container self(call, 0);
    call.give(isEnd ? self.at(self.size()) : self.data());
  } else if (type.kind == ir::Type::Kind::Array || type.library == "std::array") {
    call.give(call.machine.advance(call[0], isEnd ? type.size : 0));
  } else {
    call.unknown();
  }
}

} // namespace

void addContainerModels(ModelTable &table) {
  const llvm::SmallVector<llvm::StringRef> vectors{"std::vector", "std::basic_string",
                                                   "thrust::host_vector", "thrust::device_vector",
                                                   "thrust::detail::vector_base"};
  const std::array<llvm::StringRef, 2> queues{"std::deque", "std::queue"};
  const auto all = llvm::to_vector(llvm::concat<const llvm::StringRef>(vectors, queues));
  table.add(all, {"(new)", "operator=", "assign"}, assign);
  table.add(all, {"reserve", "shrink_to_fit"}, [](Invocation &) {});
  table.add(vectors, {"data", "c_str", "begin", "cbegin"},
            [](Invocation &call) { call.give(Container(call, 0).data()); });
  table.add(vectors, {"end", "cend"}, [](Invocation &call) {
    Container self(call, 0);
    call.give(self.at(self.size()));
  });
  table.add(all, {"size", "length"},
            [](Invocation &call) { call.result = Container(call, 0).size(); });
  table.add(all, {"empty"}, [](Invocation &call) {
    call.result = call.calculator().compute(ir::Arithmetic::Equal, ir::longScalar,
                                            Container(call, 0).size(), Value::integer(0));
  });
  table.add(all, {"operator[]", "at"}, [](Invocation &call) {
    if (call.typeOf(1).kind == ir::Type::Kind::Scalar)
      giveElement(call, Container(call, 0).at(call[1]));
    else
      call.unknown();
  });
  table.add(all, {"front"}, [](Invocation &call) { giveElement(call, Container(call, 0).data()); });
  table.add(all, {"back"}, [](Invocation &call) {
    Container self(call, 0);
    giveElement(call, self.at(call.calculator().subtract(self.size(), Value::integer(1))));
  });
  table.add(queues, {"pop", "pop_front"}, removeFirst);
  table.add(all, {"resize"}, resize);
  table.add(all, {"clear"}, [](Invocation &call) { Container(call, 0).reset(Value::integer(0)); });
  table.add(all, {"push_back", "emplace_back"}, append);
  table.add({"std::queue::push", "std::queue::emplace"}, append);
  table.add(all, {"pop_back"}, [](Invocation &call) {
    Container self(call, 0);
    self.resize(call.calculator().subtract(self.size(), Value::integer(1)));
  });
  table.add(all, {"swap"}, swap);
  table.add({"thrust::device_vector::(delete)"}, freeOnDevice);
  table.add({"std::begin", "std::cbegin", "std::data"}, boundary<false>);
  table.add({"std::end", "std::cend"}, boundary<true>);
  table.add({"std::size"}, [](Invocation &call) {
    if (call.typeOf(0).isContainer)
      call.result = Container(call, 0).size();
    else
      call.unknown();
  });
}

} // namespace cuvet::engine
