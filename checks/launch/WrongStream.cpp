// Reports work in the default stream where a caller or a framework has chosen another, and work in
// a stream of another GPU.
#include "checks/PathCheck.h"
#include "checks/engine/models/Invocation.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cuvet {
namespace {

using namespace engine;

/// Among the arguments of a launch.
constexpr std::size_t streamPosition = 3;

class WrongStream final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void launched(Path &path, const Launch &launch) override {
    const std::string work = launch.name.empty() ? "this kernel" : "'" + launch.name + "'";
    judgeDevice(path, launch, work);
    if (launch.function.empty() && isDefault(path, streamPosition))
      judgeDefault(path, launch.site, work, launch.arguments,
                   "give the stream as the launch's fourth argument");
    else
      judgeSideStream(path, launch, work);
  }

  void transferred(Path &path, const Transfer &transfer) override {
    if (!transfer.stream ? !transfer.function.starts_with("cudaMemset")
                         : !isDefault(path, callAt(path).arguments.size() - 1))
      return;
    const auto pointers = llvm::map_to_vector(transfer.sides(), std::mem_fn(&Buffer::pointer));
    judgeDefault(path, transfer.site, transfer.function.str(), pointers,
                 transfer.stream ? "give the stream as the last argument"
                                 : "call cudaMemsetAsync, with the stream as its last argument");
  }

  /// An event that times or follows the work of the given stream must be recorded there.
  void callingLibrary(Invocation &call) override {
    if (llvm::StringRef(call.function.name).starts_with("cudaEventRecord") &&
        isDefault(call.path, 1) && usesItsStream(*call.path.frame().function))
      judgeDefault(call.path, call.site, call.function.name, {},
                   "give the stream as the second argument", false);
  }

  void programEnded() override {
    for (Finding &result : llvm::make_second_range(byFunction))
      report(std::move(result));
  }

private:
  static const ir::Call &callAt(const Path &path) {
    return path.frame().function->calls[path.instruction().index];
  }

  /// The source leaves the stream out, or writes 0.
  [[nodiscard]] bool isDefault(const Path &path, std::size_t position) const {
    if (position >= callAt(path).arguments.size())
      return false;
    const ir::Operand operand = callAt(path).arguments[position].value;
    return operand < 0 && program.constants[~operand].bits == 0;
  }

  [[nodiscard]] bool calls(const ir::Function &function, llvm::StringRef part) const {
    return llvm::any_of(function.calls, [&](const ir::Call &call) {
      return llvm::StringRef(program.functions[call.function].name).contains(part);
    });
  }

  /// The register of the one stream that the function is given.
  [[nodiscard]] std::optional<ir::Operand> streamOf(const ir::Function &function) const {
    llvm::SmallVector<ir::Operand> streams;
    for (const auto [index, parameter] : llvm::enumerate(function.parameters))
      if (program.types[parameter.type].name == "CUstream_st *" && !parameter.isIndirect)
        streams.push_back(ir::firstParameter + static_cast<ir::Operand>(index));
    return streams.size() == 1 ? std::optional(streams.front()) : std::nullopt;
  }

  /// It launches a kernel there.
  [[nodiscard]] bool usesItsStream(const ir::Function &function) const {
    return llvm::any_of(function.calls, [&](const ir::Call &call) {
      return call.kind == ir::Call::Kind::Launch &&
             call.arguments[streamPosition].value == streamOf(function);
    });
  }

  /// The name of that stream, if the default one does not wait for it or the function's other work
  /// is in it.
  [[nodiscard]] std::string streamGivenTo(const Path &path, const Frame &frame) const {
    const std::optional<ir::Operand> given = streamOf(*frame.function);
    if (!given)
      return "";
    const Value &stream = path.registers[frame.base + *given];
    const bool isApart = stream.object
                             ? world.objects[stream.object].isNonBlocking ||
                                   program.hasPerThreadStream || usesItsStream(*frame.function)
                             : !stream.isKnown();
    return isApart ? frame.function->parameters[*given - ir::firstParameter].name : "";
  }

  void judgeDefault(const Path &path, ir::SiteId site, const std::string &work,
                    llvm::ArrayRef<Value> arguments, const char *help, bool mayWait = true) {
    const auto owner = llvm::find_if(llvm::reverse(path.frames),
                                     [](const Frame &frame) { return !frame.function->isLambda; });
    // Code that waits keeps an order of its own.
    if (owner == path.frames.rend() || calls(*owner->function, "WaitEvent") ||
        (mayWait &&
         (calls(*owner->function, "ynchronize") || calls(*path.frame().function, "ynchronize"))))
      return;
    const std::string given = streamGivenTo(path, *owner);
    if ((given.empty() && !hasTensor(path, arguments)) ||
        !reported.insert(program.sites[site].place).second)
      return;
    const std::string message =
        join(work, " runs in the default stream, ",
             given.empty() ? "and not in PyTorch's current one"
                           : join("though '", owner->function->name, "' is given '", given, "'"));
    const auto [entry, isNew] = byFunction.try_emplace(program.sites[owner->function->site].place,
                                                       finding(Severity::Warning, site, message));
    if (!isNew)
      return addNote(entry->second, site, "so does this", message);
    entry->second.help =
        given.empty()
            ? join(help, ": at::cuda::getCurrentCUDAStream(). Otherwise nothing orders this work "
                         "with PyTorch's, once a caller uses a stream or a graph")
            : join(help, "; otherwise nothing orders this work with the caller's");
  }

  void judgeSideStream(const Path &path, const Launch &launch, const std::string &work) {
    const auto anyCalls = [&](llvm::StringRef part) {
      return llvm::any_of(path.frames,
                          [&](const Frame &frame) { return calls(*frame.function, part); });
    };
    // With one of these, the program keeps an order of its own or may launch in another stream.
    if (!anyCalls("getStreamFromPool") ||
        llvm::any_of(std::array{"urrentCUDAStream", "ynchronize", "Event", "Guard"}, anyCalls) ||
        llvm::any_of(program.functions,
                     [](const ir::Function &f) { return f.name == "cudaStreamWaitEvent"; }) ||
        !hasTensor(path, launch.arguments) ||
        !reported.insert(program.sites[launch.site].place).second)
      return;
    Finding result = finding(
        Severity::Warning, launch.site,
        join(
            work,
            " runs in a stream from PyTorch's pool, and nothing orders that with the current one"));
    result.help = "launch it in at::cuda::getCurrentCUDAStream(), or let each of the two streams "
                  "wait for the other with an event";
    report(std::move(result));
  }

  [[nodiscard]] bool hasTensor(const Path &path, llvm::ArrayRef<Value> arguments) const {
    return llvm::any_of(
        path.memory.reachedFrom(llvm::map_to_vector(arguments, std::mem_fn(&Value::object))),
        [&](ObjectId id) { return world.objects[id].isOfTensor; });
  }

  void judgeDevice(const Path &path, const Launch &launch, const std::string &work) {
    const Object &stream = world.objects[launch.stream.object];
    const Value device = world.deviceOf(path);
    if (!stream.device || stream.isSummary || !device.isInteger() || device.bits == *stream.device)
      return;
    suspect(path,
            [&] {
              Finding result = finding(Severity::Error, launch.site,
                                       join(work, " never starts: GPU ", device.bits,
                                            " is the current one, but its stream belongs to GPU ",
                                            stream.device.value_or(0)));
              addNote(result, stream.site,
                      "a stream belongs to the GPU that is current when it is created, as here");
              result.help =
                  "call cudaSetDevice before the stream is created, and again before the launch";
              return result;
            },
            {.site = launch.site});
  }

  std::map<Place, Finding> byFunction;
  std::set<Place> reported;
};

} // namespace

std::unique_ptr<Check> createWrongStream(const CheckContext &context) {
  return std::make_unique<WrongStream>(context);
}

} // namespace cuvet
