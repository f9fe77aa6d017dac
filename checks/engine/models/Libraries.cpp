#include "checks/engine/models/Libraries.h"

#include "checks/engine/host/HostWalk.h"
#include "checks/engine/models/Models.h"

namespace cuvet::engine {
namespace {

/// What a handle, a plan or a generator remembers.
enum Slot : std::uint8_t { Stream, PlanSite, PlanType, Length, Repeats };
/// Their numbers in cufftType.
constexpr std::array<std::pair<llvm::StringLiteral, std::int64_t>, 6> transforms{
    {{"C2C", 41}, {"R2C", 42}, {"C2R", 44}, {"Z2Z", 105}, {"D2Z", 106}, {"Z2D", 108}}};

Value slotOf(Invocation &call, const Value &handle, Slot slot) {
  const ObjectId state = call.machine.world.objects.keyed(mix(handle.identity(), 27), {});
  return call.machine.advance(Value::pointer(state), std::int64_t{slot} * ir::pointerScalar.bytes);
}

Value recall(Invocation &call, Slot slot) { return call.loadPointer(slotOf(call, call[0], slot)); }

void remember(Invocation &call, const Value &handle, Slot slot, const Value &value) {
  call.machine.storage.store(call.path, slotOf(call, handle, slot), ir::pointerScalar, value);
}

Value create(Invocation &call) {
  call.unknown();
  const Value handle =
      call.machine.load(call.path, call[0], call.program().types[call.pointeeOf(0)].scalar);
  remember(call, handle, Stream, Value::integer(0));
  return handle;
}

/// The sizes of a plan are followed by its type, and for one axis by the number of its batches.
template <std::size_t axes> void plan(Invocation &call) {
  const Value handle = create(call);
  Value repeats = axes == 1 ? call[3] : call[1];
  if (axes == 3)
    repeats = call.calculator().times(repeats, call[2]);
  remember(call, handle, PlanSite, Value::integer(call.site));
  remember(call, handle, PlanType, call[axes + 1]);
  remember(call, handle, Length, call[axes]);
  remember(call, handle, Repeats, repeats);
}

void describeTransform(Invocation &call, LibraryWork &work) {
  const llvm::StringRef kind = work.function.take_back(3);
  const auto *transform =
      llvm::find_if(transforms, [&](const auto &entry) { return entry.first == kind; });
  work.operands = {operandAt(call, 1), operandAt(call, 2)};
  work.operands[0].isWritten = false;
  const Value site = recall(call, PlanSite);
  if (transform == transforms.end() || !site.isInteger() || site.bits == 0)
    return;
  Calculator &calculator = call.calculator();
  const Value length = recall(call, Length);
  work.transform = {static_cast<ir::SiteId>(site.bits), recall(call, PlanType), transform->second,
                    length};
  // The spectrum of real numbers is symmetric, so only its first half is kept.
  const bool isReal = kind.front() != kind.back();
  for (auto [operand, letter] : llvm::zip(work.operands, std::array{kind.front(), kind.back()})) {
    const bool isHalf = isReal && (letter == 'C' || letter == 'Z');
    operand.elements = calculator.times(
        recall(call, Repeats),
        isHalf ? calculator.add(calculator.divide(length, 2), Value::integer(1)) : length);
  }
}

Value streamOf(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  for (std::size_t index = call.size(); index-- > 0;)
    if (llvm::StringRef(call.typeOf(index).name).ends_with("CUstream_st *"))
      return call[index];
  const bool hasHandle = name.starts_with("cufft") || name.starts_with("curand") ||
                         llvm::StringRef(call.typeOf(0).name).contains("cublas");
  if (hasHandle)
    return recall(call, Stream);
  // The first cuBLAS had one stream for all calls, and a policy of Thrust's may name any.
  return name.starts_with("cublas") || llvm::StringRef(call.typeOf(0).name).contains("stream")
             ? call.machine.fresh()
             : Value::integer(0);
}

} // namespace

LibraryWork::Operand operandAt(Invocation &call, std::size_t position) {
  const auto &parameters = call.function.parameters;
  const bool isDeclared = position < parameters.size();
  const ir::TypeId element =
      isDeclared ? call.program().types[parameters[position].type].element : 0;
  return {.pointer = call[position],
          .site = call.argument(position).site,
          .isWritten = isDeclared && parameters[position].isWritable,
          .elementBytes = call.program().types[element].size};
}

LibraryWork workOf(Invocation &call) {
  LibraryWork work{.site = call.site, .function = call.function.name, .stream = streamOf(call)};
  if (work.function.starts_with("cublas")) {
    describeBlas(call, work);
  } else if (work.function.starts_with("cufftExec")) {
    describeTransform(call, work);
  } else if (work.function.starts_with("curandGenerate") && call.size() > 2) {
    // A generator that was made for the host fills host memory.
    if (!isPageable(call.machine.world.objects[call[1].object].space))
      work.operands.emplace_back(operandAt(call, 1)).elements = call[2];
    work.sizes = {call[2]};
  } else if (work.function.starts_with("nccl")) {
    for (const auto [position, parameter] : llvm::enumerate(call.function.parameters))
      if (llvm::StringRef(parameter.name).ends_with("buff") && parameter.isWritable &&
          work.function.starts_with("ncclAll"))
        work.operands.push_back(operandAt(call, position));
  }
  return work;
}

void addLibraryModels(ModelTable &table) {
  table.add({"cublasCreate", "cufftCreate", "cufftPlanMany", "curandCreateGenerator"},
            [](Invocation &call) { create(call); });
  table.add({"cufftPlan1d"}, plan<1>);
  table.add({"cufftPlan2d"}, plan<2>);
  table.add({"cufftPlan3d"}, plan<3>);
  table.add({"cublasSetStream", "cufftSetStream", "curandSetStream"}, [](Invocation &call) {
    remember(call, call[0], Stream, call[1]);
    call.result = call.host().success(call);
  });
}

} // namespace cuvet::engine
