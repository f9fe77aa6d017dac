// Compares each copy's cudaMemcpyKind with where its two buffers are.
#include "checks/PathCheck.h"

namespace cuvet {
namespace {

using namespace engine;

/// By their numbers: the source is on the device if bit 1 is set, and the destination if bit 0 is.
constexpr std::array kindNames{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                               "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

class MemcpyDirection final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void launched(Path & /*path*/, const Launch &launch) override {
    for (const Value &argument : launch.arguments)
      givenToKernels.insert(argument.object);
  }

  void transferred(Path &path, const Transfer &transfer) override {
    if (transfer.fill)
      judgeFill(path, transfer);
    if (!transfer.kind || !transfer.kind->isInteger() ||
        static_cast<std::uint64_t>(transfer.kind->bits) >= kindNames.size())
      return;
    const auto given = static_cast<unsigned>(transfer.kind->bits);
    const unsigned fitting =
        unsigned{isOnDevice(path, transfer.destination).value_or((given & 1U) != 0)} |
        (unsigned{isOnDevice(path, transfer.source).value_or((given & 2U) != 0)} << 1U);
    if (given == fitting) {
      acquit(path);
      return;
    }
    About about{.site = transfer.site};
    for (const Buffer *side : transfer.sides())
      about.objects.append({side->pointer.object, pointerIn(path, *side)});
    suspect(path, [&] { return describe(path, transfer, given, fitting); }, about);
  }

private:
  void judgeFill(const Path &path, const Transfer &transfer) {
    if (!transfer.destination || isOnDevice(path, transfer.destination).value_or(true) ||
        transfer.width.sameAs(Value::integer(0))) {
      acquit(path);
      return;
    }
    const Buffer &target = *transfer.destination;
    const ObjectId meant = pointerIn(path, target);
    suspect(path,
            [&] {
              Finding result = finding(Severity::Error, transfer.site,
                                       join(transfer.function, " fills device memory, but '",
                                            target.name, "' is host memory"));
              addOriginNote(result, target.pointer.object, "it is");
              result.help = isCudaMemory(world.objects[meant].space)
                                ? "pass the pointer itself, without '&'"
                                : "pass the device's buffer, or use memset for this one";
              return result;
            },
            {{target.pointer.object, meant}, transfer.site});
  }

  /// Gives nothing for memory that suits either side.
  [[nodiscard]] std::optional<bool> isOnDevice(const Path &path,
                                               const std::optional<Buffer> &side) const {
    if (!side || side->isSymbol)
      return true;
    const Object &object = world.objects[side->pointer.object];
    if (object.variable && !program.variables[object.variable].isDefined)
      return std::nullopt;
    if (object.space == Space::Device && !side->pointer.has(Value::Shadow))
      return true;
    return isPageable(world, path, side->pointer.object) ? std::optional(false) : std::nullopt;
  }

  /// The object that a buffer spelt `&pointer` was meant to be.
  static ObjectId pointerIn(const Path &path, const Buffer &side) {
    const bool isAddress =
        llvm::StringRef(side.name).contains('&') && side.pointer.kind == Value::Kind::Integer;
    return isAddress
               ? path.memory.read(side.pointer.object, side.pointer.bits, ir::pointerScalar).object
               : 0;
  }

  /// A copy that is told the opposite direction may have its pointers swapped instead. It has not
  /// if it fills a new device buffer, or fetches one that a kernel had.
  [[nodiscard]] bool arePointersMeant(const Path &path, const Transfer &transfer,
                                      bool isUpload) const {
    const std::optional<Buffer> &onDevice = isUpload ? transfer.destination : transfer.source;
    if (!onDevice)
      return false;
    const Contents *contents = path.memory.find(onDevice->pointer.object);
    const bool wasGiven = givenToKernels.contains(onDevice->pointer.object);
    return contents && (isUpload ? contents->isAllUnwritten() && !wasGiven
                                 : !contents->isAllUnwritten() && wasGiven);
  }

  [[nodiscard]] Finding describe(const Path &path, const Transfer &transfer, unsigned given,
                                 unsigned fitting) const {
    // The runtime finds out by itself that "host" memory is on the device, but not the reverse.
    const bool isRejected = (given & ~fitting) != 0 ||
                            (transfer.destination && transfer.destination->isSymbol) ||
                            (transfer.source && transfer.source->isSymbol);
    Finding result = finding(isRejected ? Severity::Error : Severity::Warning, transfer.site,
                             join(transfer.function, " is told ", kindNames[given], ", but"));
    const bool isReversed = (given ^ fitting) == 3 && (given == 1 || given == 2);
    result.help =
        join(isReversed ? "the destination comes first: swap the pointers, or else use " : "use ",
             kindNames[fitting]);
    // With both buffers on one side, one of them is more likely the wrong one.
    bool isCertain = (fitting == 1 || fitting == 2) && isOnlyWayHere(path) &&
                     (!isReversed || arePointersMeant(path, transfer, fitting == 1));
    const char *joint = " ";
    for (const auto &[side, bit] :
         {std::pair(&transfer.destination, 1U), std::pair(&transfer.source, 2U)}) {
      if (((given ^ fitting) & bit) == 0)
        continue;
      const std::string name = *side ? "'" + (*side)->name + "'" : "array";
      result.message +=
          join(std::exchange(joint, " and "), bit == 1 ? "the destination " : "the source ", name,
               " is ", (fitting & bit) != 0 ? "device" : "host", " memory");
      if (!*side)
        continue;
      addOriginNote(result, (*side)->pointer.object, name + " is");
      if (world.objects[pointerIn(path, **side)].space == Space::Device) {
        result.help = name + " is where the host keeps the pointer: leave out the '&'";
        isCertain = false;
      }
    }
    if (isCertain)
      result.cures.push_back(
          {Cure::Kind::Replace, result.place, kindNames[given], kindNames[fitting]});
    return result;
  }

  llvm::DenseSet<ObjectId> givenToKernels;
};

} // namespace

std::unique_ptr<Check> createMemcpyDirection(const CheckContext &context) {
  return std::make_unique<MemcpyDirection>(context);
}

} // namespace cuvet
