// Measuring and comparing text. Programs choose what to do by comparing strings, so two comparisons
// of one string must agree.
#include "checks/engine/models/Strings.h"

#include "checks/engine/host/HostWalk.h"

#include <llvm/Support/xxhash.h>

namespace cuvet::engine {
namespace {

constexpr ir::Scalar character{ir::Scalar::Kind::Signed, 1};
constexpr std::int64_t longestKnownString = 1024;

/// Stands for a whole string: equal strings have equal codes.
Value codeOf(Invocation &call, std::size_t index) {
  if (const auto text = knownString(call, index))
    return Value::integer(static_cast<std::int64_t>(llvm::xxh3_64bits(*text) >> 8U));
  const Value start = call.machine.resolve(call.scalar(index));
  const Value first = call.machine.load(call.path, start, character);
  // Whatever changes a string gives its first character a new identity, unless that one is known.
  if (!first.isUnknown())
    return call.machine.fresh(Value::Lost);
  return Value::unknown(mix(first.identity(), 17)).from(first);
}

bool isText(const Invocation &call, std::size_t index) {
  const ir::Type &type = call.typeOf(index);
  return call.program().types[type.element].size == 1 &&
         (type.kind != ir::Type::Kind::Record || type.library == "std::basic_string");
}

template <ir::Arithmetic operation> void compare(Invocation &call) {
  if (call.size() == 2 && isText(call, 0) && isText(call, 1))
    call.result =
        call.calculator().compute(operation, ir::longScalar, codeOf(call, 0), codeOf(call, 1));
  else
    call.unknown();
}

/// Only whether the result is zero is modelled, which is all that a test against a literal asks.
void order(Invocation &call) {
  if (call.size() == 2 && (knownString(call, 0) || knownString(call, 1)))
    compare<ir::Arithmetic::NotEqual>(call);
  else
    call.unknown();
}

void stringLength(Invocation &call) {
  if (const auto text = knownString(call, 0)) {
    call.result = Value::integer(static_cast<std::int64_t>(text->size()));
    return;
  }
  Interval range{.low = 0};
  const auto extent = call.machine.world.extentOf(call.path.memory, call[0].object);
  if (extent && extent->isInteger() && extent->bits > 1)
    range.high = extent->bits - 1;
  const Value code = codeOf(call, 0);
  call.result = Value::of(call.calculator().terms.atom(
      mix(code.identity(), 18), code.has(Value::Lost) ? Term::Lost : Term::Input, range,
      call.site));
}

} // namespace

std::optional<std::string> knownString(Invocation &call, std::size_t index) {
  const Value start = call.scalar(index);
  // A std::string's elements have no terminator here.
  const Contents *contents = call.path.memory.find(start.object);
  const bool isCounted = contents && call.machine.world.objects[start.object].slack != 0;
  std::string text;
  for (std::int64_t at = 0; start.object && at < longestKnownString; ++at) {
    if (isCounted && contents->count && contents->count->sameAs(Value::integer(start.bits + at)))
      return text;
    const Value next = call.machine.load(call.path, call.machine.advance(start, at), character);
    if (!next.isInteger())
      break;
    if (next.bits == 0)
      return text;
    text += static_cast<char>(next.bits);
  }
  return std::nullopt;
}

void addStringModels(ModelTable &table) {
  table.add({"strlen", "__builtin_strlen"}, stringLength);
  table.add({"strcmp", "__builtin_strcmp", "std::basic_string::compare"}, order);
  table.add({"std::operator=="}, compare<ir::Arithmetic::Equal>);
  table.add({"std::operator!="}, compare<ir::Arithmetic::NotEqual>);
}

} // namespace cuvet::engine
