// Reports calls of the CUDA runtime that it is sure to reject.
#include "checks/PathCheck.h"
#include "checks/engine/models/Invocation.h"

namespace cuvet {
namespace {

using namespace engine;

class CallFailed final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void callingLibrary(Invocation &call) override {
    llvm::StringRef name = call.function.name;
    if (!name.consume_front("cuda") && !name.consume_front("cu"))
      return;
    std::optional<Finding> result =
        name.starts_with("Event") ? judgeEvents(call, name) : judgeCapture(call, name);
    if (name == "SetDevice" && call[0].isInteger() && call[0].bits < 0)
      result = fails(call, "no GPU has a number below zero", "number the GPUs from 0");
    if (result)
      suspect(call.path, [&] { return *result; }, {.site = call.site});
    else if (name.starts_with("Event") || name.starts_with("Stream") || isForbiddenInCapture(name))
      acquit(call.path);
  }

private:
  [[nodiscard]] Finding fails(const Invocation &call, llvm::StringRef why, std::string help) const {
    Finding result = finding(Severity::Error, call.site, join(call.function.name, " fails: ", why));
    result.help = std::move(help);
    return result;
  }

  /// Whether an event has been recorded, or a stream is being captured.
  [[nodiscard]] std::optional<bool> stateOf(const Path &path, const Value &handle) const {
    const Object &object = world.objects[handle.object];
    const Value state = path.memory.read(handle.object, 0, ir::intScalar);
    return object.space == Space::Handle && !object.isSummary && state.isInteger()
               ? std::optional(state.bits != 0)
               : std::nullopt;
  }

  [[nodiscard]] std::optional<Finding> judgeEvents(const Invocation &call,
                                                   llvm::StringRef name) const {
    for (const std::size_t position : {1, 2}) {
      if (!name.starts_with("EventElapsedTime"))
        break;
      const Object &event = world.objects[call[position].object];
      const std::string spelt = "'" + textAt(call.argument(position).site) + "'";
      if (!event.lacksTiming && stateOf(call.path, call[position]) != false)
        continue;
      Finding result =
          event.lacksTiming
              ? fails(call, spelt + " keeps no time", "create it without cudaEventDisableTiming")
              : fails(
                    call, spelt + " was never recorded",
                    "call cudaEventRecord on one event before the work, and on the other after it");
      addNote(result, event.site, "it is created here");
      return result;
    }
    return std::nullopt;
  }

  /// In the default mode of a capture. It would wait for what is only being recorded.
  static bool isForbiddenInCapture(llvm::StringRef name) {
    return llvm::is_contained({"DeviceSynchronize", "CtxSynchronize"}, name);
  }

  [[nodiscard]] std::optional<Finding> judgeCapture(const Invocation &call,
                                                    llvm::StringRef name) const {
    constexpr const char *waitLater = "while a stream is captured its work is only recorded: wait "
                                      "after the graph has been launched";
    const std::optional<bool> isCaptured =
        name.starts_with("Stream") ? stateOf(call.path, call[0]) : std::nullopt;
    if ((name == "StreamSynchronize" || name == "StreamQuery") && isCaptured == true)
      return fails(call, "the stream is being captured", waitLater);
    if (isForbiddenInCapture(name) &&
        llvm::any_of(call.path.memory.objects.keys(), [&](ObjectId id) {
          return world.objects[id].isStream() && stateOf(call.path, Value::pointer(id)) == true;
        }))
      return fails(call, "a stream is being captured", waitLater);
    if (name == "StreamBeginCapture" && isCaptured == true)
      return fails(call, "the stream is already being captured",
                   "end the first capture with cudaStreamEndCapture");
    if (name == "StreamBeginCapture" && call[0].sameAs(Value::integer(0)) &&
        !program.hasPerThreadStream)
      return fails(call, "the default stream cannot be captured",
                   "capture a stream from cudaStreamCreate");
    if (name == "StreamEndCapture" && isCaptured == false)
      return fails(call, "this stream's capture was never begun",
                   "end the capture in the stream that began it");
    return std::nullopt;
  }
};

} // namespace

std::unique_ptr<Check> createCallFailed(const CheckContext &context) {
  return std::make_unique<CallFailed>(context);
}

} // namespace cuvet
