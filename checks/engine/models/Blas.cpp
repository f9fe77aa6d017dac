// The vectors and matrices of cuBLAS's routines, which are known by the names of their parameters.
#include "checks/engine/models/Libraries.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet::engine {
namespace {

using llvm::StringRef;

class Routine {
public:
  explicit Routine(Invocation &call) : call(call), lowered(StringRef(call.function.name).lower()) {
    for (std::size_t index = 0; index < call.size(); ++index)
      if (StringRef(call.typeOf(index).name).contains("cublasOperation_t"))
        operations.push_back(call[index]);
  }

  [[nodiscard]] std::optional<Value> operator[](StringRef parameter) const {
    const auto &parameters = call.function.parameters;
    const auto found = llvm::find_if(
        parameters, [&](const ir::Parameter &p) { return parameter.equals_insensitive(p.name); });
    return found == parameters.end() ? std::nullopt
                                     : std::optional(call[found - parameters.begin()]);
  }

  /// The names of the sizes that are an array's rows and columns as it is stored; a vector has only
  /// the first. Empty if they are not known.
  [[nodiscard]] std::string sidesOf(char array) const {
    const StringRef name = lowered;
    if (name.contains("gemm"))
      return array == 'c' ? "mn" : turned(array == 'a' ? "mk" : "kn", array - 'a');
    if (name.contains("geam"))
      return array == 'c' ? "mn" : turned("mn", array - 'a');
    if (name.contains("gemv") && array != 'a')
      return turned(array == 'x' ? "nm" : "mn", 0).substr(0, 1);
    if (name.contains("gemv") || name.contains("ger"))
      return array == 'a' ? "mn" : std::string(1, array == 'x' ? 'm' : 'n');
    return (*this)["m"] || (*this)["lda"] || array < 'x' ? "" : "n";
  }

private:
  [[nodiscard]] std::string turned(std::string sides, std::size_t operation) const {
    if (operation >= operations.size() || !operations[operation].isInteger())
      return "";
    if (operations[operation].bits != 0)
      std::ranges::reverse(sides);
    return sides;
  }

  Invocation &call;
  std::string lowered;
  llvm::SmallVector<Value, 2> operations;
};

} // namespace

/// An array is a pointer with a parameter such as `lda` or `incx` of its own; any other is a
/// scalar.
void describeBlas(Invocation &call, LibraryWork &work) {
  const Routine routine(call);
  Calculator &calculator = call.calculator();
  for (const StringRef size : {"m", "n", "k"})
    if (const auto value = routine[size])
      work.sizes.push_back(*value);
  const auto &parameters = call.function.parameters;
  for (const auto [position, parameter] : llvm::enumerate(parameters)) {
    const ir::Type &type = call.program().types[parameter.type];
    const auto stride = llvm::find_if(parameters, [&](const ir::Parameter &other) {
      return StringRef(other.name).equals_insensitive("ld" + parameter.name) ||
             other.name == "inc" + parameter.name;
    });
    if (type.kind != ir::Type::Kind::Pointer || stride == parameters.end() ||
        call.program().types[type.element].kind == ir::Type::Kind::Pointer)
      continue;
    LibraryWork::Operand &operand = work.operands.emplace_back(operandAt(call, position));
    const std::string sides = routine.sidesOf(llvm::toLower(parameter.name.front()));
    const auto rows = sides.empty() ? std::nullopt : routine[sides.substr(0, 1)];
    const auto last = sides.empty() ? std::nullopt : routine[sides.substr(sides.size() - 1)];
    if (!rows || !last)
      continue;
    const Value step = call[stride - parameters.begin()];
    const bool isMatrix = sides.size() == 2;
    operand.elements =
        calculator.add(calculator.times(calculator.subtract(*last, Value::integer(1)), step),
                       isMatrix ? *rows : Value::integer(1));
    if (isMatrix)
      operand.rowsAndLeading = {*rows, step};
  }
}

} // namespace cuvet::engine
