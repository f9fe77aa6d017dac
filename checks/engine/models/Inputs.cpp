// The functions through which a user's choices enter a program.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/models/Strings.h"

namespace cuvet::engine {
namespace {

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
  else if (type.kind == ir::Type::Kind::Scalar && type.size > 1)
    call.machine.store(call.path, call[index], type.scalar, call.machine.fresh(Value::Arbitrary));
  else
    call.host().unknownCalls.forgetThrough(call.path, argument, call[index], true);
}

/// The result says whether a file has more to give.
void askFile(Invocation &call) {
  call.unknown();
  call.result.flags |= Value::MoreInput;
}

void readBlock(Invocation &call) {
  askFile(call);
  call.machine.fill(call.path, call[0], call.calculator().times(call[1], call[2]),
                    call.machine.fresh(Value::Arbitrary));
}

template <std::size_t first> void scan(Invocation &call) {
  for (std::size_t index = first; index < call.size(); ++index)
    readInto(call, index);
  // The ordinary value of an input is high, which here means that every item was read.
  call.result = call.host().input(0, {-1, static_cast<std::int64_t>(call.size() - first)});
  call.result.flags |= Value::MoreInput;
}

void extract(Invocation &call) {
  readInto(call, 1);
  call.host().unknownCalls.forgetThrough(call.path, call.argument(0), call[0], true);
  call.result = call[0];
}

void parseNumber(Invocation &call) {
  const std::optional<std::string> text = knownString(call, 0);
  std::int64_t number = 0;
  // One argument of the program gives one number, however often it is parsed.
  const Value at = call.machine.resolve(call[0]);
  const Object &source = call.machine.world.objects[at.object];
  const bool isFixed = source.space == Space::Unknown && !source.isSummary &&
                       call.typeOf(0).kind == ir::Type::Kind::Pointer &&
                       !call.path.memory.find(at.object);
  const std::uint64_t identity =
      isFixed ? mix(at.identity(), call.function.definition) : call.machine.world.freshIdentity();
  call.unknown();
  call.result = text && !llvm::StringRef(*text).getAsInteger(10, number)
                    ? Value::integer(number)
                    : Value::of(call.calculator().terms.atom(identity, Term::Input, {}, call.site));
}

/// Without arguments there are no options.
void nextOption(Invocation &call) {
  call.unknown();
  Terms &terms = call.calculator().terms;
  call.result = call.calculator().select(terms.within(call.machine.world.argumentCount, {1, 1}),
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

  table.add({"fread"}, readBlock);
  // The user chooses whether a variable is set.
  table.add({"getenv", "std::getenv", "secure_getenv"},
            [](Invocation &call) { call.result = call.host().input(0, {0, 1}); });
  table.add({"feof", "fgets", "fgetc", "getc", "getchar", "getline"}, askFile);
  table.add({"std::basic_ios", "std::ios_base"},
            {"operator bool", "operator!", "good", "eof", "fail"}, askFile);
  table.add({"rand", "std::rand", "random", "lrand48", "drand48",
             "std::uniform_int_distribution::operator()",
             "std::uniform_real_distribution::operator()", "std::normal_distribution::operator()",
             "std::mersenne_twister_engine::operator()"},
            [](Invocation &call) {
              call.unknown();
              call.result.flags |= Value::Arbitrary | Value::Random;
            });
  table.add({"getopt", "getopt_long", "getopt_long_only"}, nextOption);
}

} // namespace cuvet::engine
