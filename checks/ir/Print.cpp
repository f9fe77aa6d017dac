#include "checks/ir/Print.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

#include <bit>

namespace cuvet::ir {
namespace {

template <typename Enum, std::size_t count>
const char *pick(Enum value, const std::array<const char *, count> &names) {
  return names[static_cast<std::size_t>(value)];
}

/// As in "i32" or "f64".
std::string nameOf(Scalar scalar) {
  using enum Scalar::Kind;
  const char *name = pick(scalar.kind, std::array{"void", "bool", "i", "u", "f", "ptr"});
  return llvm::is_contained({Signed, Unsigned, Real}, scalar.kind) ? join(name, 8 * scalar.bytes)
                                                                   : name;
}

const char *nameOf(Arithmetic operation) {
  constexpr std::array names{"add",        "subtract",    "multiply", "divide",    "remainder",
                             "shift-left", "shift-right", "and",      "or",        "xor",
                             "minimum",    "maximum",     "power",    "ceiling",   "floor",
                             "round",      "square-root", "log2",     "to-real",   "to-integer",
                             "equal",      "not-equal",   "less",     "less-equal"};
  static_assert(names.size() == static_cast<std::size_t>(Arithmetic::LessEqual) + 1);
  return pick(operation, names);
}

/// A literal or a piece of source must not break the listing's lines.
std::string oneLine(llvm::StringRef text) {
  constexpr std::size_t mostBytes = 60;
  std::string line = text.take_front(mostBytes).str();
  std::ranges::replace_if(line, [](char character) { return !llvm::isPrint(character); }, '?');
  return text.size() > mostBytes ? line + "..." : line;
}

class Speller {
public:
  Speller(const Program &program, const Function &function)
      : program(program), function(function) {}

  [[nodiscard]] std::string instruction(const Instruction &at) const {
    return (at.result == noOperand ? "" : operand(at.result) + " = ") + operation(at);
  }

  [[nodiscard]] std::string heading() const {
    std::vector<std::string> parameters;
    for (const auto &[index, parameter] : llvm::enumerate(function.parameters))
      parameters.push_back(join("%", firstParameter + index, parameter.name.empty() ? "" : " ",
                                parameter.name, ": ", parameter.isIndirect ? "address of " : "",
                                program.types[parameter.type].name));
    return join(function.isKernel       ? "kernel "
                : function.isDeviceOnly ? "device function "
                                        : "function ",
                function.name, "(", llvm::join(parameters, ", "), ")");
  }

private:
  [[nodiscard]] std::string operand(Operand value) const {
    if (value == noOperand)
      return "none";
    if (value >= 0)
      return join("%", value);
    const Constant &constant = program.constants[~value];
    switch (constant.kind) {
    case Constant::Kind::Real:
      return llvm::formatv("{0:e}", std::bit_cast<double>(constant.bits));
    case Constant::Kind::Function:
      return "&" + program.functions[constant.bits].name;
    case Constant::Kind::Type:
      return "class " + program.types[constant.bits].name;
    case Constant::Kind::Integer:
      break;
    }
    return constant.unit == 0 ? join(constant.bits)
                              : join(constant.bits, " (sizeof ",
                                     program.types[program.units[constant.unit].type].name, ")");
  }

  [[nodiscard]] std::string variable(VariableId id) const {
    const Variable &named = program.variables[id];
    if (named.storage == Variable::Storage::Literal)
      return join("\"", oneLine(named.characters), "\"");
    return join(
        pick(named.storage, std::array{"", "static ", "", "__device__ ", "__constant__ ",
                                       "__managed__ ", "__shared__ ", "extern __shared__ "}),
        named.name.empty() ? "(temporary)" : named.name, ": ", program.types[named.type].name);
  }

  [[nodiscard]] std::string arguments(llvm::ArrayRef<Argument> list) const {
    return llvm::join(
        llvm::map_range(list, [&](const Argument &one) { return operand(one.value); }), ", ");
  }

  [[nodiscard]] std::string call(const Call &made) const {
    constexpr std::size_t shapeArguments = 4;
    const std::string callee =
        made.callee == noOperand ? program.functions[made.function].name : operand(made.callee);
    const llvm::ArrayRef<Argument> all = made.arguments;
    if (made.kind == Call::Kind::Launch)
      return join("launch ", callee, "<<<", arguments(all.take_front(shapeArguments)), ">>>(",
                  arguments(all.drop_front(std::min(shapeArguments, all.size()))), ")");
    return join(made.kind == Call::Kind::Virtual ? "call virtual " : "call ", callee, "(",
                arguments(all), ")",
                made.slot == noOperand ? "" : join(" into [", operand(made.slot), "]"));
  }

  [[nodiscard]] std::string operation(const Instruction &at) const {
    std::string a = operand(at.a);
    const std::string b = operand(at.b);
    const std::string type = join(at.isVolatile ? "volatile " : "", nameOf(at.scalar));
    switch (at.op) {
    case Op::Move:
      return a;
    case Op::Compute:
      return join(nameOf(at.arithmetic), " ", type, " ", a, at.b == noOperand ? "" : ", " + b);
    case Op::Convert:
      return join("convert ", nameOf(at.source), " ", a, " to ", type);
    case Op::Offset:
      return join("offset ", a, " by ", b, " * ", at.number);
    case Op::Local:
      return join("local ", variable(at.index),
                  at.a == noOperand ? "" : join(", ", a, " elements"));
    case Op::Global:
      return "global " + variable(at.index);
    case Op::Builtin:
      return join(pick(at.index, std::array{"threadIdx", "blockIdx", "blockDim", "gridDim"}),
                  pick(at.number, std::array{".x", ".y", ".z"}));
    case Op::Load:
      return join("load ", type, " [", a, "]");
    case Op::Store:
      return join("store ", type, " [", a, "], ", b);
    case Op::Copy:
      return join("copy ", program.types[at.index].name, " [", a, "], [", b, "]");
    case Op::Zero:
      return join("zero [", a, "], ", counted(at.number, "byte"));
    case Op::Unknown:
      return "unknown";
    case Op::Unset:
      return "unset";
    case Op::Jump:
      return join("jump ", at.target, at.number == 1 ? " (return)" : "");
    case Op::Branch:
      return join("branch ", a, " ? ", at.target, " : ", at.otherwise,
                  at.index == 0 ? "" : join(" (loop ", at.index, ")"));
    case Op::EnterLoop:
      return join("enter loop ", at.index);
    case Op::RepeatLoop:
      return join("repeat loop ", at.index, " from ", function.loops[at.index].head);
    case Op::Call:
      return call(function.calls[at.index]);
    case Op::Return:
      break;
    }
    return "return";
  }

  const Program &program;
  const Function &function;
};

} // namespace

std::string spell(const Program &program, const Function &function,
                  const Instruction &instruction) {
  return Speller(program, function).instruction(instruction);
}

void print(llvm::raw_ostream &out, const Program &program, const Function &function) {
  const Speller speller(program, function);
  const Place &place = program.sites[function.site].place;
  out << speller.heading() << " at " << llvm::sys::path::filename(place.path) << ':' << place.line
      << '\n';
  SiteId previous = 0;
  for (const auto &[index, instruction] : llvm::enumerate(function.code)) {
    std::string line = llvm::formatv("{0,5}{1} {2}", index, instruction.isJoin ? ">" : " ",
                                     speller.instruction(instruction));
    if (instruction.site != 0 && std::exchange(previous, instruction.site) != instruction.site) {
      const Site &site = program.sites[instruction.site];
      line = llvm::formatv("{0,-56} ; line {1}: {2}", line, site.place.line, oneLine(site.text));
    }
    out << line << '\n';
  }
}

} // namespace cuvet::ir
