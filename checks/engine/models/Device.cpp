// The built-in functions of device code that concern one thread alone.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {
namespace {

void loadThrough(Invocation &call) {
  if (call.call.slot != ir::noOperand)
    call.machine.copy(call.path, call.slot, call[0], call.call.type);
  else // Like a volatile load, two of these go past the cache that may hold an old value.
    call.result =
        call.kernel().memory.load(call.path, call[0], call.resultType().scalar,
                                  call.function.name == "__ldcg" || call.function.name == "__ldcv");
}

/// The constructors and assignments of the half types, which work as a built-in number's do.
void halfOperation(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  const ir::Type &type = call.typeOf(0);
  const bool isHalf = type.library.starts_with("__half") ||
                      type.library.starts_with("__nv_bfloat16") ||
                      type.library.starts_with("c10::");
  if (!isHalf || !call.argument(0).isWritable || call.size() < 2 ||
      type.size > ir::intScalar.bytes) {
    call.unknown();
    return;
  }
  const auto bitsOf = [&](std::size_t index) {
    const ir::Scalar whole{ir::Scalar::Kind::Unsigned,
                           static_cast<std::uint8_t>(call.typeOf(index).size)};
    return call.typeOf(index).kind == ir::Type::Kind::Record
               ? call.machine.load(call.path, call[index], whole)
               : call.scalar(index);
  };
  Value result = Value::unknown(0);
  for (std::size_t index = name.ends_with("(new)") || name.ends_with("::operator=") ? 1 : 0;
       index < call.size(); ++index) {
    const Value operand = bitsOf(index);
    result = Value::unknown(mix(result.bits, operand.identity())).from(result).from(operand);
  }
  call.machine.store(call.path, call[0],
                     {ir::Scalar::Kind::Unsigned, static_cast<std::uint8_t>(type.size)}, result);
  call.result = call[0];
}

/// As in `sum += part`. A vector's operator gives nothing, and takes `part` by value.
void update(Invocation &call) {
  const ir::Type &type = call.typeOf(0);
  if (type.size <= ir::intScalar.bytes || type.kind != ir::Type::Kind::Record ||
      !call.argument(0).isWritable || call.resultType().size != 0)
    return halfOperation(call);
  call.kernel().memory.touch(call.path, Access::Kind::Update, call[0], type.size,
                             call.machine.fresh(Value::Lost | Value::Blurred));
}

void moveBytes(Invocation &call) {
  if (!call[2].isInteger() || call[2].bits <= 0)
    return call.unknown();
  KernelMemory &memory = call.kernel().memory;
  const bool isFill = call.function.name == "memset";
  if (!isFill)
    memory.touch(call.path, Access::Kind::Load, call[1], call[2].bits,
                 call.machine.fresh(Value::Lost));
  memory.touch(call.path, Access::Kind::Store, call[0], call[2].bits,
               isFill ? call[1] : call.machine.fresh(Value::Lost | Value::Blurred));
  if (memory.isOwn(call[0]) && isFill)
    call.machine.fill(call.path, call[0], call[2], call[1]);
  else if (memory.isOwn(call[0]) && memory.isOwn(call[1]))
    call.machine.storage.copyBytes(call.path, call[0], call[1], call[2]);
  call.result = call[0];
}

void allocate(Invocation &call) {
  call.result = call.isPlacement() ? call[1] : call.machine.resolve(call.machine.fresh());
  call.kernel().audit.name(call.result.object, call.program().sites[call.site].text);
}

/// The function changes the state of a generator, which is its last pointer.
template <Access::Kind kind> void useGenerator(Invocation &call) {
  call.result = call.machine.fresh(Value::Lost | Value::Arbitrary | Value::Random);
  const std::size_t state = kind == Access::Kind::Store ? call.size() - 1 : 0;
  const ir::Type &type = call.program().types[call.declaredPointeeOf(state)];
  // The Mersenne twister's state is meant to be shared by a block.
  if (type.kind != ir::Type::Kind::Record || llvm::StringRef(type.name).contains("Mtgp")) {
    call.kernel().callForEachThread(call);
    return;
  }
  call.kernel().memory.touch(call.path, kind, call[state], type.size,
                             call.machine.fresh(Value::Lost | Value::Blurred));
  if (call.call.slot != ir::noOperand)
    call.machine.fill(call.path, call.slot, Value::integer(call.resultType().size), call.result);
}

} // namespace

void addDeviceModels(ModelTable &table) {
  table.add({"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldcv", "__ldlu"}, loadThrough);
  table.add({"__stcs", "__stcg", "__stwb", "__stwt"},
            [](Invocation &call) { call.assign(call[0], call.declaredPointeeOf(0), 1); });
  table.add({"malloc", "operator new", "operator new[]"}, allocate);
  table.add({"printf"}, [](Invocation &call) {
    for (std::size_t index = 1; index < call.size(); ++index)
      if (call.typeOf(index).kind != ir::Type::Kind::Scalar)
        call.kernel().memory.handOn(call.path, call.machine.resolve(call[index]),
                                    Contents::toTheEnd, false);
    if (call.path.facts.empty())
      call.kernel().emit(&Observer::printed, call.site);
  });
  table.add({"free", "operator delete*", "__nanosleep"}, [](Invocation &) {});
  table.add({"__trap", "__assert_fail", "__assertfail"},
            [](Invocation &call) { call.ending = Ending::Error; });
  table.add({"curand", "curand4", "curand_uniform*", "curand_normal*", "curand_log_normal*"},
            useGenerator<Access::Kind::Update>);
  table.add({"curand_init"}, useGenerator<Access::Kind::Store>);
  table.add({"surf1D*", "surf2D*", "surf3D*", "surfCubemap*"}, [](Invocation &call) {
    call.kernel().callForEachThread(call);
    call.kernel().audit.lower(Property::Both, Assurance::Undecided, call.site,
                              "the elements of a surface are not followed");
  });
  table.add({"clock", "clock64"},
            [](Invocation &call) { call.result = call.machine.fresh(Value::Lost); });
  table.add({"__half", "__half2", "__nv_bfloat16", "__nv_bfloat162", "c10::Half", "c10::BFloat16"},
            {"(new)", "operator="}, halfOperation);
  table.add({"operator+=", "operator-=", "operator*=", "operator/=", "c10::operator+=",
             "c10::operator-=", "c10::operator*=", "c10::operator/="},
            update);
  table.add({"memcpy", "memmove", "memset", "__builtin_memcpy"}, moveBytes);
}

} // namespace cuvet::engine
