// Reports a tensor whose elements are taken to lie, or to be, otherwise than the code in sight has
// made them.
#include "checks/PathCheck.h"
#include "checks/engine/host/Tensors.h"

namespace cuvet {
namespace {

using namespace engine;

/// The ScalarTypes that are plain numbers, by their numbers.
constexpr std::array<llvm::StringLiteral, 8> typeNames{"uint8", "int8",    "int16",   "int32",
                                                       "int64", "float16", "float32", "float64"};

std::string nameOfType(std::int64_t type) {
  return type < std::ssize(typeNames) ? typeNames[type].str() : "another type";
}

class TensorLayout final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void tookTensorData(Path &path, const TensorData &data) override {
    taken[data.memory] = data;
    const Tensors::Tensor &tensor = world.tensors->of(data.tensor);
    const std::optional<std::int64_t> type = world.tensors->numberOn(path, tensor.type);
    if (!type || !data.wantedType || type == data.wantedType)
      return acquit(path);
    suspect(path,
            [&] {
              Finding result =
                  finding(tensor.type.isInteger() ? Severity::Error : Severity::Warning, data.site,
                          join("'", textAt(data.site), "' asks for ",
                               nameOfType(data.wantedType.value_or(0)), ", but the tensor ",
                               tensor.type.isInteger() ? "holds " : "can hold ", nameOfType(*type),
                               ", so PyTorch throws"));
              addOriginNote(result, data.memory, "it is");
              result.help =
                  "give the tensor the type that is asked for, or ask for the one that it has";
              return result;
            },
            {{data.memory}});
  }

  void launched(Path &path, const Launch &launch) override {
    for (const auto [position, argument] : llvm::enumerate(launch.arguments)) {
      const auto found = taken.find(argument.object);
      if (found == taken.end() || found->second.isForAccessor)
        continue;
      const TensorData &data = found->second;
      const bool isDeclared = launch.kernel && position < launch.kernel->parameters.size();
      std::optional<Finding> result = judgeOrder(path, data, launch);
      if (!result && isDeclared)
        result = judgeCast(path, data, launch.kernel->parameters[position]);
      if (result)
        suspect(path, [&] { return *result; }, {{data.memory}}, position);
      else
        acquit(path, position);
    }
  }

private:
  [[nodiscard]] std::optional<Finding> judgeOrder(const Path &path, const TensorData &data,
                                                  const Launch &launch) const {
    const Tensors::Tensor &tensor = world.tensors->of(data.tensor);
    if (!tensor.stridedAt || tensor.usesStrides ||
        world.tensors->numberOn(path, tensor.isDense) == 1)
      return std::nullopt;
    Finding result = finding(Severity::Warning, data.site,
                             join("'", launch.name, "' is given '", textAt(data.site),
                                  "' without its strides, but that tensor is not contiguous"));
    addNote(result, tensor.stridedAt, "this makes a view, and moves no element");
    result.help = "call .contiguous() on the view, or let the kernel use its strides";
    return result;
  }

  /// Small elements are often moved several at a time, so only ints and wider ones count.
  [[nodiscard]] std::optional<Finding> judgeCast(const Path &path, const TensorData &data,
                                                 const ir::Parameter &parameter) const {
    const Value &known = world.tensors->of(data.tensor).type;
    const std::int64_t type = world.tensors->numberOn(path, known).value_or(0);
    const ir::Type &element = program.types[program.types[parameter.type].element];
    if (data.wantedType || !known.isInteger() || type >= std::ssize(typeNames) ||
        element.kind != ir::Type::Kind::Scalar ||
        std::min(element.size, bytesOfElement(type)) < ir::intScalar.bytes ||
        element.size == bytesOfElement(type))
      return std::nullopt;
    Finding result = finding(Severity::Warning, data.site,
                             join("a tensor of ", nameOfType(type), " is read as '", element.name,
                                  "' through '", parameter.name, "'"));
    addOriginNote(result, data.memory, "it is");
    result.help = join("use data_ptr<", element.name,
                       ">(), which checks the type, and make the tensor with that type");
    return result;
  }

  /// The last time for each memory, which several views may share.
  llvm::DenseMap<ObjectId, TensorData> taken;
};

} // namespace

std::unique_ptr<Check> createTensorLayout(const CheckContext &context) {
  return std::make_unique<TensorLayout>(context);
}

} // namespace cuvet
