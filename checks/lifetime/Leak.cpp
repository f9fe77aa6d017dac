// Reports CUDA memory and streams that are still there at every normal end of the program, together
// for each function that allocates them.
#include "checks/Check.h"

namespace cuvet {
namespace {

using namespace engine;

class Leak final : public Check {
public:
  using Check::Check;

  void allocated(Path &path, ObjectId object, const Value & /*bytes*/) override {
    if (!isCudaMemory(world.objects[object].space) && !world.objects[object].isStream() &&
        !world.objects[object].isArray())
      return;
    // A test that the walk cannot decide may be what lets this place allocate only once.
    const bool mayBeGuarded = llvm::any_of(path.facts, [](const Fact &fact) {
      return fact.reason == Fact::Reason::Branch && (fact.condition->origins & Term::Lost) != 0;
    });
    if (mayBeGuarded)
      records.remove_if([&](const auto &entry) {
        return world.objects[entry.first].site == world.objects[object].site;
      });
    records[object] = {path.frame().function, callersOf(path)};
  }

  /// An allocation in a loop may just have overwritten the only pointer to its predecessor.
  void calledRuntime(Path &path, const RuntimeCall &call) override {
    if (records.empty() || world.objects[records.back().first].site != call.site)
      return;
    const ObjectId earlier =
        std::exchange(latest[mix(path.frame().context, call.site)], records.back().first);
    const Contents *contents = path.memory.find(earlier);
    const bool isExact =
        llvm::all_of(path.loops, [](const LoopVisit &visit) { return visit.rounds <= 1; });
    if (contents && isExact && contents->isReleased.sameAs(Value::integer(0)) &&
        records.contains(earlier) && !path.heldObjects(world.objects).contains(earlier))
      records[earlier].isLost = true;
  }

  void pathEnded(Path &path, Ending ending) override {
    if (ending != Ending::Normal || records.empty())
      return;
    // A static's destructor, an exit handler or a later call may free what it leads to.
    llvm::SmallVector<ObjectId> statics;
    for (const ObjectId id : path.memory.objects.keys())
      if (const Object &object = world.objects[id];
          object.space == Space::Unknown || (object.variable && object.space != Space::Stack))
        statics.push_back(id);
    const auto kept = path.memory.reachedFrom(statics);
    // A callee's `exit` cuts a function short of its own clean-up, whatever the status.
    const auto isCutShort = [&](const Record &record) {
      return !path.frames.empty() &&
             llvm::is_contained(
                 llvm::map_range(llvm::drop_end(path.frames), std::mem_fn(&Frame::function)),
                 record.function);
    };
    for (auto &[object, record] : records)
      if (const Contents *contents = path.memory.find(object); contents && !isCutShort(record)) {
        const bool isLeft =
            contents->isReleased.sameAs(Value::integer(0)) && !kept.contains(object);
        (isLeft ? record.isLeft : record.mayBeFreed) = true;
      }
  }

  void rootEnded(bool complete) override {
    llvm::MapVector<ir::SiteId, llvm::SmallVector<ObjectId, 2>> byFunction;
    for (const auto &[object, record] : records)
      if (record.isLost || (complete && record.isLeft && !record.mayBeFreed))
        byFunction[record.function->site].push_back(object);
    for (const auto &[function, objects] : byFunction)
      report(describe(objects), {objects});
    records.clear();
  }

private:
  struct Record {
    const ir::Function *function = nullptr;
    Callers callers;
    bool isLeft = false;
    bool mayBeFreed = false;
    bool isLost = false;
  };

  static std::string spell(const Object &object) {
    return object.isStream() ? "this stream is never destroyed"
                             : join("the memory from this ", object.allocator, " is never freed");
  }

  [[nodiscard]] Finding describe(llvm::ArrayRef<ObjectId> objects) const {
    const Object &first = world.objects[objects.front()];
    Finding result = finding(Severity::Warning, first.site, spell(first));
    for (const ObjectId object : objects) {
      if (world.objects[object].site != first.site)
        addNote(result, world.objects[object].site, spell(world.objects[object]) + " either",
                spell(world.objects[object]));
      addCallNotes(result, records.find(object)->second.callers);
    }

    result.help =
        join("call ", first.cudaReleaser(),
             " after its last use, before its variable is overwritten or goes out of scope");
    if (first.space == Space::Handle)
      result.sign = Sign::None;
    return result;
  }

  llvm::MapVector<ObjectId, Record> records;
  /// The last object from each place.
  llvm::DenseMap<std::uint64_t, ObjectId> latest;
};

} // namespace

std::unique_ptr<Check> createLeak(const CheckContext &context) {
  return std::make_unique<Leak>(context);
}

} // namespace cuvet
