// Remembers what each launch and asynchronous copy touches until something waits for it, and
// reports whoever touches the same bytes meanwhile.
#include "checks/PathCheck.h"
#include "checks/lifetime/Footprint.h"
#include "checks/lifetime/StreamOrder.h"

namespace cuvet {
namespace {

using namespace engine;

class MissingSync final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void rootBegan(const Root &root) override { isInMain = root.function->isMain(); }

  void allocated(Path & /*path*/, ObjectId object, const Value & /*bytes*/) override {
    hasStreams |= world.objects[object].isStream();
  }

  void launched(Path & /*path*/, const Launch &launch) override {
    std::uint64_t key = launch.site;
    for (const Value &value : llvm::concat<const Value>(launch.shape, launch.arguments))
      key = mix(key, value.identity());
    current = numberOf(mix(key, launch.stream.identity()),
                       {launch.site, "the kernel '" + launch.name + "'", launch.kernel});
  }

  void accessed(const Access &access) override {
    // Without streams only the host can meet a kernel; and volatile memory is there to be watched.
    if (run->site && run->purpose == KernelRun::Purpose::Main &&
        run->shape != KernelRun::Shape::SecondGuess && access.kind != Access::Kind::Library &&
        !access.isVolatile &&
        (isWithinHostsReach(*run->host, access.address.object) ||
         (hasStreams && world.objects[access.address.object].space == Space::Device &&
          access.kind != Access::Kind::Atomic)) &&
        (access.guards.empty() || isWithinHostsReach(*run->host, access.address.object)))
      work(current).footprint.add(access.address, access.bytes, access.kind != Access::Kind::Load);
  }

  void kernelEnded() override {
    if (run->site && run->purpose == KernelRun::Purpose::Main)
      work(current).isWalked = true;
  }

  void printed(ir::SiteId site) override {
    if (run->site)
      work(current).print = site;
  }

  void launchReturned(Path &path, const Launch &launch) override {
    work(current).footprint.finish();
    if (!path.isCapturing)
      enqueue(path, current, launch.stream);
  }

  void transferred(Path &path, const Transfer &transfer) override {
    if (path.isCapturing)
      return;
    Work copy{transfer.site, transfer.function.str()};
    std::uint64_t key = mix(transfer.site, transfer.width.identity());
    for (const auto &[side, isWrite] :
         {std::pair(&transfer.destination, true), std::pair(&transfer.source, false)})
      if (*side && !isPageable(world, path, (*side)->pointer.object)) {
        // Of rows with gaps between them, the first stands for all.
        const Value &bytes = (*side)->pitch.value_or(transfer.width).sameAs(transfer.width) &&
                                     (*side)->span.isInteger()
                                 ? (*side)->span
                                 : transfer.width;
        copy.footprint.add((*side)->pointer, bytes.isInteger() ? bytes.bits : 1, isWrite);
        key = mix(key, (*side)->pointer.identity());
      }
    copy.footprint.finish();
    // A copy between GPUs takes its turn with all of their work, though the host goes on.
    if (!transfer.stream && transfer.function.contains("Peer"))
      return StreamOrder(world, path, path.edit(unfinished))
          .follow(StreamOrder::any, StreamOrder::any);
    const Value stream = transfer.stream.value_or(Value::integer(0));
    // Before it reads pageable memory, a blocking copy waits for its stream.
    if (StreamOrder order(world, path, path.edit(unfinished));
        !transfer.stream && isUpload(path, transfer)) {
      enqueue(path, numberOf(mix(key, 1), Work(copy)), stream);
      order.waitFor(0);
    }
    enqueue(path, numberOf(mix(key, stream.identity()), std::move(copy)), stream);
    if (StreamOrder order(world, path, path.edit(unfinished)); makesHostWait(path, transfer))
      order.waitFor(order.queueOf(stream));
  }

  void queued(Path &path, const LibraryWork &given) override {
    if (path.isCapturing)
      return;
    Work call{given.site, given.function.str()};
    std::uint64_t key = mix(given.site, given.stream.identity());
    for (const LibraryWork::Operand &operand : given.operands) {
      // Of columns with gaps between them, the first stands for all.
      const auto &matrix = operand.rowsAndLeading;
      const Value elements = matrix && !matrix->first.sameAs(matrix->second)
                                 ? matrix->first
                                 : operand.elements.value_or(Value{});
      const Value bytes =
          world.calculator.times(elements, std::max<std::int64_t>(operand.elementBytes, 1));
      if (!isPageable(world, path, operand.pointer.object))
        call.footprint.add(operand.pointer, bytes.isInteger() ? bytes.bits : 1, operand.isWritten);
      key = mix(key, operand.pointer.identity());
    }
    call.footprint.finish();
    enqueue(path, numberOf(key, std::move(call)), given.stream);
  }

  void releasing(Path &path, const Release &release) override {
    if (!release.stream)
      return;
    const StreamOrder order(world, path, path.edit(unfinished));
    Footprint all;
    all.add(release.pointer, Interval::infinity / 2, true);
    for (const Unfinished &earlier : llvm::reverse(path[unfinished].list))
      if (!order.precedes(earlier, order.queueOf(*release.stream)) &&
          all.clashWith(work(earlier.work).footprint))
        return suspect(path,
                       [&] {
                         Finding result =
                             finding(Severity::Error, release.site,
                                     join(release.function, " gives '", textAt(release.pointerSite),
                                          "' back while ", work(earlier.work).name,
                                          " may still be using it"));
                         result.check = CheckId::UseAfterFree;
                         addNote(result, work(earlier.work).site,
                                 "this is in another stream, and nothing waits for it");
                         result.help = "free it in the stream that uses it last, or make this "
                                       "stream wait with cudaStreamWaitEvent";
                         return result;
                       },
                       {{release.pointer.object}});
  }

  [[nodiscard]] bool isUpload(const Path &path, const Transfer &transfer) const {
    return transfer.source && isPageable(world, path, transfer.source->pointer.object);
  }

  /// Whatever its name says, a transfer within the GPU does not; and one that fills pageable
  /// memory, or stays on the host, does. One from pageable memory waits only until that has been
  /// read.
  [[nodiscard]] bool makesHostWait(const Path &path, const Transfer &transfer) const {
    const auto spaceOf = [&](const std::optional<Buffer> &side) {
      return side ? world.objects[side->pointer.object].space : Space::Device;
    };
    const Space target = spaceOf(transfer.destination);
    const Space source = spaceOf(transfer.source);
    if (!transfer.stream)
      return target != Space::Device || (source != Space::Device && !isUpload(path, transfer));
    const auto isOnHost = [](Space space) { return isPageable(space) || space == Space::Pinned; };
    return target == Space::Unknown || (isOnHost(target) && isOnHost(source)) ||
           (transfer.destination && isPageable(target) &&
            !isWithinHostsReach(path, transfer.destination->pointer.object));
  }

  void ordered(Path &path, const Ordering &ordering) override {
    StreamOrder order(world, path, path.edit(unfinished));
    const ObjectId source = order.queueOf(ordering.source);
    const ObjectId target = order.queueOf(ordering.target);
    switch (ordering.kind) {
    case Ordering::Kind::Everything:
      path.edit(unfinished).list.clear();
      break;
    case Ordering::Kind::Device:
      order.waitForDevice();
      break;
    case Ordering::Kind::Host:
      order.waitFor(source);
      break;
    case Ordering::Kind::Follows:
      if (target != 0 && target != StreamOrder::any && !world.objects[target].isStream() &&
          !path.isCapturing) {
        const ir::SiteId site = path.instruction().site;
        llvm::erase_if(path.edit(unfinished).list,
                       [&](const Unfinished &u) { return work(u.work).event == target; });
        order.start(numberOf(mix(target, site), {.site = site, .event = target}), source);
      }
      order.follow(source, target);
      break;
    case Ordering::Kind::Times:
      judgeTiming(path, source);
      break;
    }
  }

  void hostAccessed(Path &path, const HostAccess &access) override {
    if (!isWithinHostsReach(path, access.address.object))
      return;
    // A host that polls does its own waiting.
    if (access.isVolatile)
      path.edit(unfinished).list.clear();
    Footprint mine;
    if (!path[unfinished].list.empty())
      mine.add(access.address, access.bytes.isInteger() ? access.bytes.bits : 1, access.isWrite);
    for (const Unfinished &earlier : llvm::reverse(path[unfinished].list))
      if (const auto clash = mine.clashWith(work(earlier.work).footprint)) {
        suspect(path,
                [&] {
                  return describe(
                      access.site, access.function.empty() ? "the host" : access.function.str(),
                      access.function.empty() ? "'" + textAt(access.site) + "'" : "memory",
                      work(earlier.work), *clash,
                      "wait first, with cudaDeviceSynchronize, or with cudaStreamSynchronize on "
                      "that work's stream");
                },
                {{clash->object}});
        // One wait would cure this for all the buffers.
        path.edit(unfinished).list.clear();
        return;
      }
  }

  void pathEnded(Path &path, Ending ending) override {
    if (ending != Ending::Normal || !isInMain)
      return;
    const auto printing = llvm::find_if(
        path[unfinished].list, [&](const Unfinished &u) { return work(u.work).print != 0; });
    if (printing == path[unfinished].list.end() || mayWaitAtExit()) {
      acquit(path);
      return;
    }
    const Work &launch = work(printing->work);
    suspect(path,
            [&] {
              Finding result = finding(Severity::Warning, launch.site,
                                       join("the program ends without waiting for ", launch.name,
                                            ", so what it prints is lost"));
              addNote(result, launch.print, "the kernel prints here");
              result.help = "call cudaDeviceSynchronize before the program ends";
              return result;
            },
            {});
  }

private:
  struct Work {
    ir::SiteId site = 0;
    std::string name;
    const ir::Function *kernel = nullptr;
    Footprint footprint;
    ir::SiteId print = 0;
    /// If it is the recording of an event.
    ObjectId event = 0;
    /// A launch that is like an earlier one is not walked again, and so has no footprint.
    bool isWalked = false;
  };

  std::uint32_t numberOf(std::uint64_t key, Work &&fresh) {
    return works.try_emplace(key, std::move(fresh)).first - works.begin();
  }
  static bool isUnwalked(const Work &work) { return work.kernel && !work.isWalked; }
  Work &work(std::uint32_t number) { return works.begin()[number].second; }

  [[nodiscard]] bool isWithinHostsReach(const Path &path, ObjectId object) const {
    const Object &described = world.objects[object];
    if (described.isSummary || !isPageable(described.space))
      return !described.isSummary &&
             (described.space == Space::Pinned || described.space == Space::Managed);
    const Contents *contents = path.memory.find(object);
    return contents && contents->isRegistered;
  }

  /// Exit handlers, and the destructors of statics and of Thrust's vectors, are not walked.
  [[nodiscard]] bool mayWaitAtExit() const {
    return llvm::any_of(program.functions,
                        [](const ir::Function &f) {
                          return f.name.ends_with("atexit") || f.name.starts_with("thrust::");
                        }) ||
           llvm::any_of(program.variables, [&](const ir::Variable &v) {
             return v.storage == ir::Variable::Storage::Static &&
                    (program.definitionOf(program.types[v.type].destructor).traits &
                     ir::CallsCuda) != 0;
           });
  }

  void enqueue(Path &path, std::uint32_t number, const Value &stream) {
    StreamOrder order(world, path, path.edit(unfinished));
    const ObjectId queue = order.queueOf(stream);
    const Work &mine = work(number);
    for (const Unfinished &earlier : llvm::reverse(path[unfinished].list)) {
      const auto clash = order.precedes(earlier, queue)
                             ? std::nullopt
                             : mine.footprint.clashWith(work(earlier.work).footprint);
      for (const ir::Function *kernel : {mine.kernel, work(earlier.work).kernel})
        if (kernel && clash)
          world.accounts.lower(*kernel, Property::Races, Assurance::Undecided, mine.site,
                               "work in another stream may use the same memory meanwhile");
        else if (kernel && !order.precedes(earlier, queue) &&
                 (isUnwalked(mine) || isUnwalked(work(earlier.work))))
          world.accounts.lower(*kernel, Property::Races, Assurance::Sampled, mine.site,
                               "not all its runs were compared with the work in other streams");
      // Work that is repeated in several streams for the sake of timing writes the same each time.
      if (!clash ||
          (clash->isWrittenByMe && clash->isWrittenByOther &&
           (mine.site == work(earlier.work).site || mine.name == work(earlier.work).name)))
        continue;
      suspect(path,
              [&] {
                return describe(
                    mine.site, mine.name, "memory", work(earlier.work), *clash,
                    "the two are in different streams: put them in one, or record an event after "
                    "the first, not before it, and make the second wait with cudaStreamWaitEvent");
              },
              {{clash->object}});
      order.waitFor(StreamOrder::any);
      break;
    }
    order.start(number, queue);
  }

  void judgeTiming(const Path &path, ObjectId event) {
    const auto record = llvm::find_if(path[unfinished].list, [&](const Unfinished &u) {
      return event != 0 && work(u.work).event == event;
    });
    if (record != path[unfinished].list.end())
      suspect(path,
              [&] {
                Finding result =
                    finding(Severity::Warning, path.instruction().site,
                            "cudaEventElapsedTime is called before its second event is known to "
                            "have happened, so it can fail and give no time");
                addNote(result, work(record->work).site,
                        "this only puts the event in its stream's queue");
                result.help = "call cudaEventSynchronize on that event first";
                return result;
              },
              {{event}});
  }

  [[nodiscard]] Finding describe(ir::SiteId site, const std::string &who, const std::string &what,
                                 const Work &earlier, const Footprint::Clash &clash,
                                 std::string help) const {
    Finding result = finding(Severity::Error, site,
                             join(who, clash.isWrittenByMe ? " writes " : " reads ", what,
                                  " while ", earlier.name, " may still be ",
                                  clash.isWrittenByOther ? "writing" : "reading", " it"));
    addNote(result, earlier.site, "this only starts the work, and nothing waits for it");
    addOriginNote(result, clash.object);
    result.help = std::move(help);
    return result;
  }

  llvm::MapVector<std::uint64_t, Work, llvm::DenseMap<std::uint64_t, unsigned>,
                  std::vector<std::pair<std::uint64_t, Work>>>
      works;
  Slot<UnfinishedWork> unfinished = world.attach<UnfinishedWork>();
  /// The launch being walked.
  std::uint32_t current = 0;
  bool hasStreams = false;
  bool isInMain = false;
};

} // namespace

std::unique_ptr<Check> createMissingSync(const CheckContext &context) {
  return std::make_unique<MissingSync>(context);
}

} // namespace cuvet
