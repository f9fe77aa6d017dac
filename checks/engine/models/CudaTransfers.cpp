// The cudaMemcpy and cudaMemset family.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {
namespace {

/// An argument position that the function does not have.
constexpr int none = -1;

/// Where a function takes one side of the transfer.
struct SideLayout {
  int pointer = none;
  int offset = none;
  int pitch = none;
};

Buffer bufferAt(Invocation &call, const Value &pointer, std::string name, ir::TypeId element) {
  Buffer buffer{
      .pointer = call.machine.resolve(pointer), .name = std::move(name), .element = element};
  buffer.extent = call.machine.world.extentOf(call.path.memory, buffer.pointer.object);
  return buffer;
}

Value spanOf(Calculator &calculator, const Value &width, const Value &rows, const Value &pitch) {
  return calculator.add(calculator.times(calculator.subtract(rows, Value::integer(1)), pitch),
                        width);
}

/// Before CUDA 5, a symbol could be given as a string with its name.
Value symbolNamedBy(Invocation &call, const Value &pointer) {
  using Storage = ir::Variable::Storage;
  World &world = call.machine.world;
  const ir::Variable &text = call.program().variables[world.objects[pointer.object].variable];
  if (text.storage != Storage::Literal)
    return pointer;
  for (const auto &[id, variable] : llvm::enumerate(call.program().variables))
    if (variable.storage >= Storage::Device &&
        variable.name == llvm::StringRef(text.characters).rtrim('\0'))
      return Value::pointer(world.objectOf(id));
  return call.machine.fresh();
}

std::optional<Buffer> describe(Invocation &call, SideLayout side, const Value &width, int height) {
  if (side.pointer == none)
    return std::nullopt;
  const ir::Argument &argument = call.argument(side.pointer);
  Value pointer = call[side.pointer];
  if (side.offset != none)
    pointer = symbolNamedBy(call, pointer);
  const bool isNamedByText = !pointer.sameAs(call[side.pointer]) && pointer.object;
  if (side.offset != none && std::cmp_less(side.offset, call.size()))
    pointer = call.machine.advance(pointer, call[side.offset]);
  // A symbol is passed by reference.
  const bool isObject =
      argument.isIndirect && call.typeOf(side.pointer).kind != ir::Type::Kind::Array;
  Buffer buffer = bufferAt(call, pointer, call.program().sites[argument.site].text,
                           isObject ? argument.type : call.typeOf(side.pointer).element);
  buffer.span = width;
  buffer.isSymbol = side.offset != none;
  buffer.isNamedByText = isNamedByText;
  if (side.pitch != none) {
    buffer.pitch = call[side.pitch];
    buffer.span = spanOf(call.calculator(), width, call[height], *buffer.pitch);
  }
  return buffer;
}

/// Announces the transfer, then carries it out: a copy, or else a fill with `byte`.
void perform(Invocation &call, Transfer transfer, const std::optional<Value> &byte) {
  Machine &machine = call.machine;
  call.result = call.host().success(call);
  transfer.site = call.site;
  transfer.function = call.function.name;
  transfer.status = {call.result.marks};
  for (std::size_t index = 0; index < call.size(); ++index)
    if (llvm::StringRef(call.typeOf(index).name).ends_with("cudaMemcpyKind"))
      transfer.kind = call[index];
  if (transfer.function.ends_with("Async"))
    transfer.stream = call[call.size() - 1];
  machine.world.emit(&Observer::transferred, call.path, transfer);
  if (!transfer.destination)
    return;
  const Buffer &to = *transfer.destination;
  // The runtime rejects a fill of pageable memory, and leaves that as it is.
  if (const Contents *contents = call.path.memory.find(to.pointer.object);
      byte && isPageable(machine.world.objects[to.pointer.object].space) && contents &&
      !contents->isRegistered && !call.path.hasRegisteredUnseen) {
    call.path.memory.assumeWritten(to.pointer.object);
    return;
  }
  if (machine.world.objects[to.pointer.object].isSummary)
    assumeAllWritten(call.machine.world, call.path, false);
  if (transfer.source && !to.pitch && !call.path.isCapturing)
    machine.storage.copyBytes(call.path, to.pointer, transfer.source->pointer, to.span);
  else
    machine.fill(call.path, to.pointer, to.span, byte && !to.pitch ? *byte : machine.fresh());
  // A recorded copy runs later, but its pointers are already what the kernels after it will follow.
  if (transfer.source && !to.pitch && call.path.isCapturing && to.pointer.object) {
    machine.storage.copyBytes(call.path, to.pointer, transfer.source->pointer, to.span);
    call.path.memory.edit(to.pointer.object).forgetNumbers(machine.fresh());
  }
}

template <SideLayout to, SideLayout from, int width, int height = none, int byte = none>
void transfer(Invocation &call) {
  perform(call,
          {.destination = describe(call, to, call[width], height),
           .source = describe(call, from, call[width], height),
           .width = call[width],
           .widthSite = call.argument(width).site,
           .rows = height == none ? Value::integer(1) : call[height],
           .fill = byte == none ? std::nullopt : std::optional(call.conversionOf(byte))},
          byte == none ? std::nullopt : std::optional(call[byte]));
}

/// The driver's fills count units of this many bytes.
template <int unit> void fillUnits(Invocation &call) {
  const Value bytes = call.calculator().times(call[2], unit);
  perform(call, {.destination = describe(call, {0}, bytes, none), .width = bytes},
          call[1].sameAs(Value::integer(0)) ? call[1] : call.machine.fresh());
}

/// cublasSetMatrix and its kin; a vector is a matrix of one row.
template <bool isMatrix> void copyForBlas(Invocation &call) {
  constexpr int size = isMatrix ? 2 : 1;
  Calculator &calculator = call.calculator();
  const auto isDense = [&](int side) {
    return call[side + 1].sameAs(isMatrix ? call[0] : Value::integer(1));
  };
  const bool isPlain = isDense(size + 1) && isDense(size + 3);
  const Value column = isMatrix ? calculator.times(call[0], call[size]) : call[size];
  const Value width = isPlain ? calculator.times(column, call[size - 1]) : column;
  const auto sideAt = [&](int side) {
    std::optional<Buffer> buffer = describe(call, {side}, width, none);
    if (buffer && !isPlain) {
      buffer->pitch = calculator.times(call[side + 1], call[size]);
      buffer->span = spanOf(calculator, width, call[size - 1], *buffer->pitch);
    }
    return buffer;
  };
  perform(call,
          {.destination = sideAt(size + 3),
           .source = sideAt(size + 1),
           .width = width,
           .rows = isPlain ? Value::integer(1) : call[size - 1]},
          std::nullopt);
}

/// Reads the members of the runtime's parameter structs by name.
struct Members {
  Invocation &call;
  std::size_t argument = 0;

  /// All that matter here are pointers or sizes, which are equally wide.
  Value operator[](const llvm::Twine &name) const {
    return call.loadPointer(call.member(argument, name));
  }
};

/// `place` and `position` are the prefixes of a cudaPitchedPtr and a cudaPos among the members.
Buffer describe3D(const Members &members, const std::string &place, const std::string &position,
                  const std::array<Value, 3> &extent, std::string name) {
  Calculator &calculator = members.call.calculator();
  const Value pitch = members[place + "pitch"];
  const Value rowsPerSlice = members[place + "ysize"];
  Value pointer = members[place + "ptr"];
  if (!position.empty()) {
    const Value row = calculator.add(calculator.times(members[position + "z"], rowsPerSlice),
                                     members[position + "y"]);
    pointer = members.call.machine.advance(
        pointer, calculator.add(calculator.times(row, pitch), members[position + "x"]));
  }
  Buffer buffer = bufferAt(members.call, pointer, std::move(name), 0);
  buffer.pitch = pitch;
  buffer.span =
      spanOf(calculator, extent[0], spanOf(calculator, extent[1], extent[2], rowsPerSlice), pitch);
  return buffer;
}

void copy3D(Invocation &call) {
  const Members members{call, 0};
  // With a CUDA array on either side the width counts its elements, whose size is out of sight.
  const Value null = Value::integer(0);
  if (!members["srcArray"].sameAs(null) || !members["dstArray"].sameAs(null)) {
    call.machine.fill(call.path, members["dstPtr.ptr"], call.machine.fresh(), call.machine.fresh());
    call.machine.world.awaitEverything(call.path);
    call.result = call.host().success(call);
    return;
  }
  const bool isPeer = llvm::StringRef(call.function.name).contains("Peer");
  const std::array extent{members["extent.width"], members["extent.height"],
                          members["extent.depth"]};
  perform(call,
          {.destination = describe3D(members, "dstPtr.", "dstPos.", extent, "dstPtr"),
           .source = describe3D(members, "srcPtr.", "srcPos.", extent, "srcPtr"),
           .width = extent[0],
           .rows = extent[1],
           .kind = isPeer ? std::nullopt
                          : std::optional(call.machine.load(call.path, call.member(0, "kind"),
                                                            ir::intScalar))},
          std::nullopt);
}

void fill3D(Invocation &call) {
  const Members size{call, 2};
  const std::array extent{size["width"], size["height"], size["depth"]};
  perform(call,
          {.destination = describe3D({call, 0}, "", "", extent,
                                     call.program().sites[call.argument(0).site].text),
           .width = extent[0],
           .widthSite = call.argument(2).site,
           .rows = extent[1]},
          call[1]);
}

} // namespace

void addCudaTransferModels(ModelTable &table) {
  using Side = SideLayout;
  table.add({"cudaMemcpy", "cudaMemcpyAsync"}, transfer<Side{0}, Side{1}, 2>);
  table.add({"cudaMemcpyPeer", "cudaMemcpyPeerAsync"}, transfer<Side{0}, Side{2}, 4>);
  table.add({"cudaMemcpyToSymbol*"}, transfer<Side{0, 3}, Side{1}, 2>);
  table.add({"cudaMemcpyFromSymbol*"}, transfer<Side{0}, Side{1, 3}, 2>);
  table.add({"cudaMemcpy2D", "cudaMemcpy2DAsync"},
            transfer<Side{0, none, 1}, Side{2, none, 3}, 4, 5>);
  table.add({"cudaMemcpyToArray*"}, transfer<Side{}, Side{3}, 4>);
  table.add({"cudaMemcpyFromArray*"}, transfer<Side{0}, Side{}, 4>);
  table.add({"cudaMemcpy2DToArray*"}, transfer<Side{}, Side{3, none, 4}, 5, 6>);
  table.add({"cudaMemcpy2DFromArray*"}, transfer<Side{0, none, 1}, Side{}, 5, 6>);
  table.add({"cudaMemcpy3D", "cudaMemcpy3DAsync", "cudaMemcpy3DPeer*"}, copy3D);
  table.add({"cudaMemset", "cudaMemsetAsync"}, transfer<Side{0}, Side{}, 2, none, 1>);
  table.add({"cudaMemset2D*"}, transfer<Side{0, none, 1}, Side{}, 3, 4, 2>);
  table.add({"cudaMemset3D*"}, fill3D);
  table.add({"cuMemcpy", "cuMemcpyAsync", "cuMemcpyHtoD*", "cuMemcpyDtoH*", "cuMemcpyDtoD*"},
            transfer<Side{0}, Side{1}, 2>);
  table.add({"cuMemsetD8*"}, fillUnits<1>);
  table.add({"cuMemsetD16*"}, fillUnits<2>);
  table.add({"cuMemsetD32*"}, fillUnits<4>);
  table.add({"cublasSetVector*", "cublasGetVector*"}, copyForBlas<false>);
  table.add({"cublasSetMatrix*", "cublasGetMatrix*"}, copyForBlas<true>);
}

} // namespace cuvet::engine
