// The functions through which a user's choices enter a program.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/walk/HostWalk.h"

namespace cuvet::engine {
namespace {

constexpr ir::Scalar character{ir::Scalar::Kind::Signed, 1};
constexpr std::int64_t longestKnownString = 1024;

/// The characters at an address, if all up to the terminator are known.
std::optional<std::string> knownString(Invocation &call, const Value &address) {
  std::string text;
  while (address.object && std::cmp_less(text.size(), longestKnownString)) {
    const Value next = call.machine.load(
        call.path, call.machine.advance(address, static_cast<std::int64_t>(text.size())),
        character);
    if (!next.isInteger())
      break;
    if (next.bits == 0)
      return text;
    text += static_cast<char>(next.bits);
  }
  return std::nullopt;
}

/// Reads into what an argument refers to. A lone integer is an input; an array's element is data.
void readInto(Invocation &call, std::size_t index) {
  const ir::Argument &argument = call.argument(index);
  const ir::Type &type =
      call.program().types[argument.isIndirect ? argument.type : call.pointeeOf(index)];
  const Object &object = call.machine.world.objects[call[index].object];
  const ir::Type &whole = call.program().types[object.element];
  const bool isLone =
      whole.kind == ir::Type::Kind::Record ||
      (object.variable && whole.kind == ir::Type::Kind::Scalar &&
       call.path.memory.find(call[index].object) &&
       call.path.memory.find(call[index].object)->count.value_or(Value{}).isInteger());
  if (type.kind == ir::Type::Kind::Scalar && !type.scalar.isReal() && type.size > 1 && isLone)
    call.machine.store(call.path, call[index], type.scalar, call.host().input(argument.site));
  else
    call.host().forgetThrough(call.path, argument, call[index], true);
}

template <std::size_t first> void scan(Invocation &call) {
  for (std::size_t index = first; index < call.size(); ++index)
    readInto(call, index);
  // The ordinary value of an input is high, which here means that every item was read.
  call.result = call.host().input(0, {-1, static_cast<std::int64_t>(call.size() - first)});
}

void extract(Invocation &call) {
  readInto(call, 1);
  call.result = call[0];
}

void parseNumber(Invocation &call) {
  const std::optional<std::string> text = knownString(call, call.scalar(0));
  std::int64_t number = 0;
  call.unknown();
  call.result = text && !llvm::StringRef(*text).getAsInteger(10, number)
                    ? Value::integer(number)
                    : call.host().input(call.site);
}

void stringLength(Invocation &call) {
  if (const auto text = knownString(call, call[0])) {
    call.result = Value::integer(static_cast<std::int64_t>(text->size()));
    return;
  }
  Interval range{.low = 0};
  const auto extent = call.machine.world.extentOf(call.path.memory, call[0].object);
  if (extent && extent->isInteger() && extent->bits > 1)
    range.high = extent->bits - 1;
  // The same string has the same length each time that it is measured.
  const Value first = call.machine.load(call.path, call[0], character);
  const bool isTyped = first.isUnknown() && !first.has(Value::Lost);
  call.result =
      Value::of(call.calculator().terms.atom(mix(first.identity(), call[0].identity()),
                                             isTyped ? Term::Input : Term::Lost, range, call.site));
}

/// Without arguments there are no options.
void nextOption(Invocation &call) {
  call.unknown();
  Terms &terms = call.calculator().terms;
  call.result = call.calculator().select(terms.within(call.host().argumentCount(), {1, 1}),
                                         Value::integer(-1), call.machine.fresh());
}

} // namespace

void addInputModels(ModelTable &table) {
  table.add({"scanf", "scanf_s"}, scan<1>);
  table.add({"fscanf", "sscanf", "fscanf_s", "sscanf_s"}, scan<2>);
  table.add({"std::operator>>", "std::basic_istream::operator>>"}, extract);
  table.add({"atoi", "atol", "atoll", "strtol", "strtoll", "strtoul", "strtoull", "std::stoi",
             "std::stol", "std::stoll", "std::stoul", "std::stoull"},
            parseNumber);
  table.add({"strlen", "__builtin_strlen"}, stringLength);
  table.add({"getopt", "getopt_long", "getopt_long_only"}, nextOption);
}

} // namespace cuvet::engine
