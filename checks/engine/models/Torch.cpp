// The functions on which cuvet's stand-in for PyTorch's headers rests.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/host/Tensors.h"
#include "checks/engine/models/Invocation.h"
#include "checks/engine/models/Models.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cuvet::engine {
namespace {

using Tensor = Tensors::Tensor;

/// Their numbers in DeviceType and ScalarType.
constexpr std::int64_t cpu = 0;
constexpr std::int64_t cuda = 1;
constexpr std::int64_t anyType = 48;
constexpr std::int64_t mostAxes = 16;

/// The call in the user's code that has led here.
struct UserCall {
  explicit UserCall(const Invocation &call) {
    for (const Frame &frame : llvm::reverse(call.path.frames))
      if (const ir::Instruction &at = frame.function->code[frame.pc];
          frame.function->site && at.op == ir::Op::Call) {
        site = at.site;
        function = call.program().functions[frame.function->calls[at.index].function].name;
        break;
      }
    // As in `x.size(0)`, `options->x.size(0)` and `empty_like(x, options)`.
    const llvm::StringRef text = call.program().sites[site].text;
    const llvm::StringRef method = function.rsplit("::").second;
    const std::size_t position = text.rfind(method);
    if (function.contains("Tensor::") && position != llvm::StringRef::npos && position > 0)
      tensor = text.take_front(position).rtrim(".-> ");
    else if (function.contains("Tensor::") || function.contains("ArrayRef::"))
      tensor = text.split('.').first;
    else
      tensor = text.split('(')
                   .second.take_until([](char c) { return c == ',' || c == ')' || c == '.'; })
                   .trim();
  }

  ir::SiteId site = 0;
  llvm::StringRef function;
  llvm::StringRef tensor;
};

Tensors &tensorsOf(const Invocation &call) { return *call.machine.world.tensors; }

Tensor &tensorAt(Invocation &call, std::size_t position = 0) {
  const ObjectId handle = call.machine.resolve(call[position]).object;
  // A parameter's name is better than what the first macro calls it.
  const Names::Buffer *given = call.machine.world.names.of(handle);
  llvm::StringRef name = given ? llvm::StringRef(given->text) : "";
  return tensorsOf(call).of(handle, name.consume_back(".handle") || name.consume_back("->handle")
                                        ? name
                                        : UserCall(call).tensor);
}

/// The numbers at a pointer, whose count is the next argument.
std::optional<llvm::SmallVector<Value>> listAt(Invocation &call, std::size_t position) {
  const Value count = call[position + 1];
  if (!count.isInteger() || count.bits < 0 || count.bits > mostAxes)
    return std::nullopt;
  return llvm::map_to_vector<4>(llvm::seq(count.bits), [&](std::int64_t index) {
    return call.machine.load(call.path,
                             call.machine.advance(call[position], index * ir::longScalar.bytes),
                             ir::longScalar);
  });
}

Value size(Invocation &call, Tensor &tensor, const Value &axis) {
  return axis.isInteger()
             ? tensorsOf(call).sizeOf(call.path, *tensor.shape, axis.bits, UserCall(call).site)
             : call.machine.fresh(Value::Lost);
}

void stride(Invocation &call) {
  Tensors &tensors = tensorsOf(call);
  Tensor &tensor = tensorAt(call);
  tensor.usesStrides = true;
  const std::int64_t axis = call[1].bits;
  const auto rank = tensors.numberOn(call.path, tensor.shape->rank);
  if (!call[1].isInteger()) {
    call.result = call.machine.fresh(Value::Lost);
  } else if (tensors.numberOn(call.path, tensor.isDense) == 1 && (rank || axis < 0)) {
    call.result = Value::integer(1);
    for (std::int64_t later = axis + 1; later < (axis < 0 ? 0 : rank.value_or(0)); ++later)
      call.result = call.calculator().times(call.result, size(call, tensor, Value::integer(later)));
  } else {
    World &world = call.machine.world;
    const Term *atom = world.terms.atom(
        mix(tensor.memory, tensor.stridedAt, axis < 0 ? axis + rank.value_or(0) : axis, 29),
        Term::Opaque, {.low = 0});
    world.names.add(atom, {.text = join(tensor.name, ".stride(", axis, ")"),
                           .site = UserCall(call).site,
                           .isUnsigned = true});
    call.result = Value::of(atom);
  }
}

void data(Invocation &call) {
  World &world = call.machine.world;
  Tensor &tensor = tensorAt(call);
  const ir::TypeId element = call.resultType().element;
  const bool isTyped = call[1].bits != anyType;
  const std::int64_t type =
      isTyped ? call[1].bits : world.tensors->numberOn(call.path, tensor.type).value_or(anyType);
  const bool isForAccessor = call[2].bits != 0;
  world.tensors->expose(call.path, tensor,
                        tensor.stridedAt && !isForAccessor ? 0 : bytesOfElement(type));
  world.names.add(tensor.memory, {tensor.name, element, Names::Source::Parameter});
  world.emit(&Observer::tookTensorData, call.path,
             TensorData{UserCall(call).site, call.machine.resolve(call[0]).object, tensor.memory,
                        isTyped ? std::optional(type) : std::nullopt, isForAccessor});
  call.result = Value::pointer(tensor.memory);
}

/// On a device that is not known it is managed memory, which neither side is wrong to use.
Value makeDense(Invocation &call, Tensors::Shape &shape, const Value &type, const Value &device,
                bool isPinned, bool isFilled) {
  Tensors &tensors = tensorsOf(call);
  const std::optional<std::int64_t> place = tensors.numberOn(call.path, device);
  Space space = place == cuda ? Space::Device : Space::Managed;
  if (place == cpu)
    space = isPinned ? Space::Pinned : Space::Heap;
  const UserCall user(call);
  const ObjectId memory = call.machine.world.objects.add(
      {.space = space, .isOfTensor = true, .site = user.site, .allocator = user.function});
  Contents &contents = call.path.memory.edit(memory);
  contents.mayBeUnwritten = !isFilled;
  contents.seed.flags |= isFilled ? 0 : Value::Unwritten;
  return tensors.add(call.path, {.shape = &shape,
                                 .memory = memory,
                                 .type = type,
                                 .device = device,
                                 .isDense = Value::integer(1)});
}

void make(Invocation &call) {
  Tensors &tensors = tensorsOf(call);
  const auto sizes = listAt(call, 0);
  const bool isLike = !call[2].sameAs(Value::integer(0));
  Tensors::Shape *shape = isLike ? tensorAt(call, 2).shape : nullptr;
  if (!shape)
    shape = sizes ? &tensors.shapeOf(*sizes) : &tensors.anyShape("a new tensor");
  call.result = makeDense(call, *shape, call[3], call[4], !call[5].sameAs(Value::integer(0)),
                          !call[6].sameAs(Value::integer(0)));
}

void reshape(Invocation &call) {
  Tensors &tensors = tensorsOf(call);
  Tensor view = tensorAt(call);
  const Value count = view.shape->count;
  auto sizes = listAt(call, 1);
  if (sizes) {
    Value others = Value::integer(1);
    const auto isRest = [](const Value &size) { return size.sameAs(Value::integer(-1)); };
    for (const Value &size : llvm::make_filter_range(*sizes, std::not_fn(isRest)))
      others = call.calculator().times(others, size);
    std::ranges::replace_if(
        *sizes, isRest,
        call.calculator().compute(ir::Arithmetic::Divide, ir::longScalar, count, others));
  }
  view.shape =
      sizes ? &tensors.shapeOf(*sizes) : &tensors.anyShape("a view of " + view.name, count);
  view.name.clear();
  view.usesStrides = false;
  call.result = tensors.add(call.path, view);
}

/// Empty `axes` stand for an order that is not known.
void reorder(Invocation &call, llvm::ArrayRef<Value> axes, bool isMoved) {
  Tensors &tensors = tensorsOf(call);
  Tensor &base = tensorAt(call);
  Tensor view{.memory = base.memory,
              .type = base.type,
              .device = base.device,
              .isDense = tensors.symbol("", 0, {0, 1})};
  const auto sizes =
      llvm::map_to_vector(axes, [&](const Value &axis) { return size(call, base, axis); });
  view.shape = axes.empty() ? &tensors.anyShape("a view of " + base.name, base.shape->count)
                            : &tensors.shapeOf(sizes);
  // A second move may undo the first, and an axis of length 1 lies anywhere.
  if (isMoved && !base.stridedAt &&
      llvm::none_of(sizes, [](const Value &size) { return size.sameAs(Value::integer(1)); }))
    view.stridedAt = UserCall(call).site;
  call.result = tensors.add(call.path, view);
}

void permute(Invocation &call) {
  const auto axes = listAt(call, 1).value_or(llvm::SmallVector<Value>());
  const auto isElsewhere = [&](const auto &axis) {
    return axis.value().isInteger() && axis.value().bits >= 0 &&
           std::cmp_not_equal(axis.value().bits, axis.index());
  };
  reorder(call, axes, llvm::any_of(llvm::enumerate(axes), isElsewhere));
}

void transpose(Invocation &call) {
  const bool isMatrix = UserCall(call).function.ends_with("::t");
  const std::int64_t rank =
      tensorsOf(call).numberOn(call.path, tensorAt(call).shape->rank).value_or(isMatrix ? 2 : 0);
  auto axes = llvm::map_to_vector(llvm::seq(rank), Value::integer);
  const bool areKnown = call[1].isInteger() && call[2].isInteger();
  if (areKnown && std::max(std::abs(call[1].bits), std::abs(call[2].bits)) <= rank && rank > 0)
    std::swap(axes[(call[1].bits + rank) % rank], axes[(call[2].bits + rank) % rank]);
  else
    axes.clear();
  reorder(call, axes, areKnown && call[1].bits != call[2].bits);
}

void touch(Invocation &call, const Tensor &tensor) {
  call.path.memory.edit(tensor.memory).forgetNumbers(call.machine.fresh());
  call.path.memory.assumeWritten(tensor.memory);
}

/// Where its memory lies in the whole is not followed.
void part(Invocation &call) {
  Tensors &tensors = tensorsOf(call);
  const Tensor &base = tensorAt(call);
  touch(call, base);
  const bool hasGaps = call[1].isInteger() && call[1].bits > 0;
  call.result =
      tensors.add(call.path, {.shape = &tensors.anyShape("a part of " + base.name),
                              .memory = call.machine.world.objects.add({.isOfTensor = true}),
                              .type = base.type,
                              .device = base.device,
                              .isDense = tensors.symbol("", 0, {0, 1}),
                              .stridedAt = hasGaps ? UserCall(call).site : 0});
}

void dense(Invocation &call) {
  Tensor copy = tensorAt(call);
  copy.isDense = Value::integer(1);
  copy.usesStrides = false;
  // Unless it has to be a copy, it is taken for the tensor itself.
  call.result = copy.stridedAt ? makeDense(call, *copy.shape, copy.type, copy.device, true, true)
                               : tensorsOf(call).add(call.path, copy);
}

void giveAny(Invocation &call) {
  call.result = Value::unknown(mix(call.machine.world.occasionOf(call.path), 6));
  if (call.call.slot != ir::noOperand)
    call.machine.fill(call.path, call.slot, Value::integer(call.resultType().size), call.result);
}

} // namespace

void addTensorModels(ModelTable &table) {
  const auto add = [&](llvm::StringRef name, Model model) {
    table.add({"__cuvet::tensor"}, {name}, model);
  };
  add("rank", [](Invocation &call) { call.result = tensorAt(call).shape->rank; });
  add("count", [](Invocation &call) { call.result = tensorAt(call).shape->count; });
  add("size", [](Invocation &call) { call.result = size(call, tensorAt(call), call[1]); });
  add("stride", stride);
  add("type", [](Invocation &call) { call.result = tensorAt(call).type; });
  add("device", [](Invocation &call) { call.result = tensorAt(call).device; });
  add("isDense", [](Invocation &call) { call.result = tensorAt(call).isDense; });
  add("elementBytes",
      [](Invocation &call) { call.result = tensorsOf(call).widthOf(call.path, call[0]); });
  add("data", data);
  add("make", make);
  add("reshape", reshape);
  add("permute", permute);
  add("transpose", transpose);
  add("part", part);
  add("dense", dense);
  add("operate", [](Invocation &call) {
    touch(call, tensorAt(call));
    call.machine.world.awaitEverything(call.path);
    giveAny(call);
  });
  table.add({"__cuvet::any"}, giveAny);
}

} // namespace cuvet::engine
