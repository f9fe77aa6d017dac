// Reports the accesses that lie outside their objects, unless a test that may know the bounds
// guards them.
#include "checks/KernelCheck.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cuvet {
namespace {

using namespace engine;

constexpr std::size_t mostDrawn = 3;

class OutOfBounds final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void strayed(const Access &access, std::int64_t extent) override {
    const ObjectId object = access.address.object;
    const Space space = world.objects[object].space;
    hasStrayed = space != Space::Thread;
    if ((space < Space::Pinned && !isGlobal(object)) || access.bytes <= 0 ||
        !failsWithAnyShape(access) || !fitsExample(object) ||
        (access.thread->hasWaited && access.address.marks != 0))
      return;
    // An input that makes an int wrap is past a size-limit.
    if (!run->inputs.empty() && run->threads() > INT32_MAX)
      return;
    const Stray stray{access.site,    access.caller,
                      access.address, access.bytes,
                      extent,         *access.thread,
                      access.kind,    access.guards.empty() ? 0 : access.guards.back().site};
    if (!access.mayBeKeptInBounds())
      keep(stray);
    else if (const auto way = wayTo(access))
      guarded.try_emplace(*way, stray);
  }

  void accessed(const Access &access) override {
    if (!std::exchange(hasStrayed, false) && access.address.kind == Value::Kind::Integer)
      if (const auto way = wayTo(access))
        goodWays.insert(*way);
  }

  void kernelEnded() override {
    // Tests that two threads pass alike do not keep the one out, if they let the other in.
    for (const auto &[way, stray] : std::exchange(guarded, {}))
      if (goodWays.contains(way))
        keep(stray);
    goodWays.clear();
    // A first guess at the shape must learn of every site.
    for (const auto &where : llvm::make_first_range(neighbours))
      isBorneOut(mix(where.second, 1));
    // Buffers in global memory that one run overruns have one cause, as a rule.
    llvm::MapVector<ObjectId, llvm::SmallVector<const Stray *>> faults;
    for (const auto &[object, stray] : strays)
      if (isBorneOut(stray.site))
        faults[isGlobal(object) ? 0 : object].push_back(&stray);
    for (auto &[key, group] : faults) {
      std::ranges::stable_partition(
          group, [](const Stray *stray) { return stray->kind != Access::Kind::Load; });
      About about{.site = run->site};
      for (const Stray *stray : group)
        about.objects.push_back(stray->address.object);
      Finding result = describe(group);
      for (const auto &[where, nearest] : neighbours)
        if (llvm::is_contained(about.objects, where.first) && isBorneOut(mix(where.second, 1)))
          result.absorb(describe(&nearest.begin()->second));
      // Each launch has a finding of its own, but other sizes only repeat one.
      about.likeness = mix(run->kernel->site, world.objects[key].site);
      if (!reported.insert(about.likeness).second && run->purpose == KernelRun::Purpose::Main)
        about.likeness = 0;
      report(std::move(result), std::move(about));
    }
    strays.clear();
    neighbours.clear();
  }

private:
  struct Stray {
    ir::SiteId site = 0;
    ir::SiteId caller = 0;
    Value address;
    std::int64_t bytes = 0;
    std::int64_t extent = 0;
    Thread thread;
    Access::Kind kind = Access::Kind::Load;
    /// A test of data that it lies behind.
    ir::SiteId test = 0;

    [[nodiscard]] std::int64_t distance() const {
      return address.bits < 0 ? -(address.bits + 1) : address.bits - extent;
    }
  };

  /// Tells apart the tests that lead to an access. Nothing if those may know the bounds even where
  /// all threads come to the same answer: a buffer's length may go with a size or a mode, but a
  /// block's shared memory seldom does, and no length goes with a flag in memory.
  [[nodiscard]] std::optional<std::uint64_t> wayTo(const Access &access) const {
    const bool isShared = world.objects[access.address.object].space == Space::Shared;
    std::uint64_t way = mix(access.site, access.address.object);
    for (const Fact &guard : access.guards) {
      if ((guard.flags & (Value::Lost | Value::Blurred | Value::Relayed)) != 0 ||
          (guard.condition->origins & Term::Lost) != 0 || (!isShared && guard.marks == 0))
        return std::nullopt;
      way = mix(way, guard.condition->hash);
    }
    return access.guards.empty() || access.address.marks != 0 ? std::nullopt : std::optional(way);
  }

  void keep(const Stray &stray) {
    const ObjectId object = stray.address.object;
    const auto [entry, isNew] = strays.try_emplace(object, stray);
    Stray &kept = entry->second;
    auto &nearest = neighbours[{object, stray.site}];
    nearest.try_emplace(stray.distance(), stray);
    if (nearest.size() > mostDrawn)
      nearest.erase(std::prev(nearest.end()));
    // A store does more harm, and the access nearest to the object shows best where the index goes
    // wrong.
    const bool isClearer = kept.site == stray.site ? stray.distance() < kept.distance()
                                                   : kept.kind == Access::Kind::Load &&
                                                         stray.kind == Access::Kind::Store;
    if (!isNew && ((kept.test == 0) == (stray.test == 0) ? isClearer : stray.test == 0))
      kept = stray;
  }

  /// Where the user chooses the shape freely, a stray must show with an ordinary one and with the
  /// least.
  bool failsWithAnyShape(const Access &access) {
    const std::pair key(run->site, access.site);
    if (run->hasFreeShape && run->purpose == KernelRun::Purpose::Main)
      withOrdinaryShape.insert(key);
    return !run->hasFreeShape || (run->isLeastShape && withOrdinaryShape.contains(key));
  }

  /// A guess at the sizes proves something only if both the grid and the buffer were computed from
  /// it.
  [[nodiscard]] bool fitsExample(ObjectId object) const {
    if (run->purpose != KernelRun::Purpose::Example)
      return true;
    const auto extent = world.extentOf(run->host->memory, object);
    return extent && !extent->isKnown() && !run->launch->shape[0].isKnown();
  }

  [[nodiscard]] std::string helpFor(const Stray &stray) const {
    const Object &object = world.objects[stray.address.object];
    constexpr std::int64_t wrapped = std::int64_t{1} << 31U;
    if (stray.extent == 0 && object.space != Space::Shared)
      return "the buffer is empty at the launch: give it its size before taking the pointer";
    if (stray.address.bits / stray.bytes >= wrapped)
      return "an unsigned index wraps round instead of going below 0: test it before subtracting, "
             "as in 'if (i > 0)'";
    if (stray.address.bits < 0 && stray.address.marks != 0)
      return "the data can make the index negative: test that too";
    if (stray.address.bits < 0)
      return "the first elements have no neighbour before them: test the index before subtracting "
             "from it";
    if (object.space == Space::Shared && stray.address.marks == 0)
      return "size the array for the block that is launched, with its halo, and check the index at "
             "the block's last thread";
    if (!isGlobal(stray.address.object) || stray.address.marks != 0)
      return "make the array larger, or keep the index below its length";
    const bool isGivenBytes = llvm::any_of(run->launch->arguments, [](const Value &argument) {
      return !argument.object && argument.unit != 0;
    });
    if (isGivenBytes)
      return "the kernel is given a size in bytes: pass the number of elements instead";
    return "keep the index below the length, as with 'if (i < n)'; check that n counts these very "
           "elements, and that an offset such as 'i + 1' has its own test";
  }

  /// The sizes may come from a program that none of the other places is in.
  void addRootNote(Finding &result) const {
    if (run->host->frames.size() < 2)
      return;
    const Frame &root = run->host->frames.front();
    const ir::SiteId call = root.function->code[root.pc].site;
    const std::string &path = program.sites[call].place.path;
    if (!call ||
        llvm::is_contained(llvm::map_range(result.parties, std::mem_fn(&Place::path)), path))
      return;
    addNote(result, call, "reached through this call");
    addParty(result, call);
  }

  [[nodiscard]] Finding describe(llvm::ArrayRef<const Stray *> group) const {
    const Stray &stray = *group.front();
    const ObjectId object = stray.address.object;
    const std::string name = nameInKernel(object);
    Finding result = finding(
        severityIf(run->sizeInputs.empty() && stray.test == 0), stray.site,
        join("'", textAt(stray.site), "' ", stray.kind == Access::Kind::Load ? "reads " : "writes ",
             stray.address.bits < 0 ? "before the start of " : "past the end of ", name));
    addNote(result, stray.caller, "reached through this call");
    addLaunchNote(
        result, join(spellThread(stray.thread), " uses element ", stray.address.bits / stray.bytes,
                     stray.extent < stray.bytes
                         ? ", and there is none"
                         : join(", and the last is element ", (stray.extent / stray.bytes) - 1)));
    addNote(result, stray.test, "it happens whenever that thread's data pass this test");
    addOriginNote(result, object, name + " is");
    if (run->lengths.contains(object))
      addNote(result, run->site,
              join("a caller cannot know how far the grid is rounded up, so ", name,
                   " is taken to hold ",
                   stray.extent % stray.bytes == 0 ? counted(stray.extent / stray.bytes, "element")
                                                   : join(counted(stray.extent, "byte"),
                                                          ", and this access has ", stray.bytes)));
    addParty(result, world.objects[object].site);
    if (isGlobal(object)) {
      addParty(result, run->site);
      addRootNote(result);
    }
    for (const Stray *other : group.drop_front().take_front(3))
      if (program.sites[other->site].place.line != result.place.line)
        addNote(result, other->site,
                join("this goes outside ", nameInKernel(other->address.object), " too"));
    addReplay(result, llvm::map_to_vector(
                          group, [](const Stray *member) { return member->address.object; }));
    result.help = helpFor(stray);
    result.touches = {name, "element", stray.extent / stray.bytes};
    for (const Stray &other : llvm::make_second_range(neighbours.at({object, stray.site})))
      if (other.bytes == stray.bytes && (other.address.bits < 0) == (stray.address.bits < 0))
        result.touches.list.push_back(
            {spellThread(other.thread) + (other.kind == Access::Kind::Load ? " reads" : " writes"),
             llvm::divideFloorSigned(other.address.bits, other.bytes)});
    // The shim sees neither of these.
    if (const Space space = world.objects[object].space;
        space == Space::Thread || space == Space::Constant)
      result.sign = Sign::None;
    return result;
  }

  llvm::MapVector<ObjectId, Stray> strays;
  /// The first stray behind each row of tests that may keep it in bounds.
  llvm::MapVector<std::uint64_t, Stray> guarded;
  llvm::DenseSet<std::uint64_t> goodWays;
  bool hasStrayed = false;
  /// For each object and site, the few strays that are nearest to the object, by their distance.
  std::map<std::pair<ObjectId, ir::SiteId>, std::map<std::int64_t, Stray>> neighbours;
  llvm::DenseSet<std::uint64_t> reported;
  /// By the launch and the access.
  llvm::DenseSet<std::pair<ir::SiteId, ir::SiteId>> withOrdinaryShape;
};

} // namespace

std::unique_ptr<Check> createOutOfBounds(const CheckContext &context) {
  return std::make_unique<OutOfBounds>(context);
}

} // namespace cuvet
