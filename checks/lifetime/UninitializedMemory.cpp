// Reports values that nothing has written, once a thread acts on them or the host reads them back.
#include "checks/KernelCheck.h"

namespace cuvet {
namespace {

using namespace engine;

class UninitializedMemory final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void accessed(const Access &access) override {
    const ObjectId object = access.address.object;
    if (isShared(access.address))
      watchBins(access);
    if (access.kind != Access::Kind::Store && access.kind != Access::Kind::Library)
      return;
    if (access.address.kind != Value::Kind::Integer || access.kind == Access::Kind::Library) {
      storedAnywhere.insert(object);
      return;
    }
    const Contents *contents = run->host->memory.find(object);
    if (!contents || contents->mayBeUnwritten)
      stores.try_emplace(
          keyOf(access.address, *access.thread),
          Store{access.thread->blockNumber, access.thread->number, access.thread->blockPhase});
  }

  void usedUnwritten(const UnwrittenRead &read, ir::SiteId site, bool steers) override {
    constexpr std::size_t mostKept = 64;
    if (auto &kept = uses[{read.site, read.address.object}]; kept.size() < mostKept)
      kept.push_back({read, site, steers});
  }

  void kernelEnded() override {
    // A launch that is being recorded runs later, when its buffers may have been filled.
    if (run->host->isCapturing)
      uses.remove_if(
          [&](const auto &entry) { return isCudaMemory(world.objects[entry.first.second].space); });
    if (run->isComplete && run->sawEverything && !run->hasFreeShape && !run->isForOneObject())
      for (const auto &[key, kept] : uses)
        if (const auto use = llvm::find_if(kept, [&](const Use &u) { return isReal(u.read); });
            use != kept.end() && isBorneOut(use->read.site))
          reportInKernel(*use);
    uses.clear();
    stores.clear();
    storedAnywhere.clear();
    bins.clear();
  }

  void transferred(Path &path, const Transfer &transfer) override {
    if (!transfer.source || !transfer.destination)
      return;
    if (transfer.destination->extent && !transfer.destination->extent->sameAs(transfer.width))
      partialCopies[transfer.destination->pointer.object] = transfer.site;
    const Contents *contents = path.memory.find(transfer.source->pointer.object);
    if (contents && contents->mayBeUnwritten)
      copies[transfer.destination->pointer.object] = {transfer.source->pointer.object,
                                                      transfer.site, transfer.destination->pointer,
                                                      transfer.destination->span};
  }

  void hostAccessed(Path &path, const HostAccess &access) override {
    const ObjectId object = access.address.object;
    if (access.isWrite || !access.function.empty() || access.address.kind != Value::Kind::Integer ||
        path.instruction().op != ir::Op::Load)
      return;
    const auto copy = copies.find(object);
    const bool isCopied = copy != copies.end() && copy->second.covers(access.address.bits);
    const ObjectId origin = isCopied ? copy->second.source : object;
    const Space space = world.objects[origin].space;
    // A read that the data steer may keep to the part that was written.
    const bool isSteered = llvm::any_of(path.facts, [](const Fact &fact) {
      return (fact.condition->origins & (Term::Opaque | Term::Lost)) != 0;
    });
    if ((space != Space::Managed && (!isCopied || space != Space::Device)) || isSteered ||
        !path.memory.read(object, access.address.bits, path.instruction().scalar)
             .has(Value::Unwritten) ||
        !blamed.insert({origin, access.site}).second)
      return;
    Finding result = finding(
        Severity::Warning, access.site,
        join("the host reads '", textAt(access.site), "', which no kernel or copy has written"));
    if (isCopied)
      addNote(result, copy->second.site, "this copy brings back whatever the buffer held");
    addNote(result, world.objects[origin].site,
            join("byte ", access.address.bits, " of this allocation is never written"));
    addCallNotes(result, path);
    result.help = "check that the kernel is given this buffer and writes all of it, or clear it "
                  "first with cudaMemset";
    result.sign = Sign::None;
    report(std::move(result), {.objects = {origin, object}, .likeness = origin});
  }

private:
  struct Store {
    std::int64_t block = 0;
    std::int32_t thread = 0;
    std::uint32_t phase = 0;
  };
  struct Bins {
    bool isCounted = false;
    /// The sizes of the plain stores, as bits.
    std::int64_t widths = 0;
  };

  struct Use {
    UnwrittenRead read;
    ir::SiteId site = 0;
    bool steers = false;
  };
  struct Copy {
    ObjectId source = 0;
    ir::SiteId site = 0;
    Value start;
    Value span;

    [[nodiscard]] bool covers(std::int64_t offset) const {
      return start.kind == Value::Kind::Integer && offset >= start.bits &&
             (!span.isInteger() || offset - start.bits < span.bits);
    }
  };

  [[nodiscard]] bool isShared(const Value &address) const {
    return world.objects[address.object].space == Space::Shared;
  }
  [[nodiscard]] std::uint64_t keyOf(const Value &address, const Thread &thread) const {
    return mix(address.identity(), isShared(address) ? thread.blockNumber : 0);
  }

  /// Atomics at places that the data pick only build on what is there, so a slot that is read
  /// afterwards needed a plain store before.
  void watchBins(const Access &access) {
    Bins &array = bins[access.address.object];
    const bool isPlaced = access.address.kind == Value::Kind::Integer;
    if (access.kind == Access::Kind::Atomic)
      array.isCounted |= !isPlaced;
    else if (access.isWrite())
      array.widths |= access.bytes;
    else if (array.isCounted && isPlaced && array.widths == access.bytes && run->hasWholeBlocks &&
             access.guards.empty() && access.kind == Access::Kind::Load &&
             !stores.contains(keyOf(access.address, *access.thread)))
      usedUnwritten({access.site, access.address, access.bytes, *access.thread}, access.site,
                    false);
  }

  /// If another thread may have stored there first, the fault is a race, if it is one at all.
  [[nodiscard]] bool isReal(const UnwrittenRead &read) {
    const ObjectId object = read.address.object;
    if (!object)
      return true;
    if (storedAnywhere.contains(object) || isPageable(world.objects[object].space) ||
        (isShared(read.address) && !isBlockGiven()))
      return false;
    if (read.address.kind != Value::Kind::Integer)
      return !isShared(read.address) || !hasStoresTo(read);
    const auto extent = world.extentIn(*run, object);
    if (read.address.bits < 0 || (extent && read.address.bits >= *extent))
      return false;
    const auto found = stores.find(keyOf(read.address, read.thread));
    if (found == stores.end())
      return true;
    const Store &store = found->second;
    return store.block == read.thread.blockNumber && !read.isAtomic &&
           (store.thread == read.thread.number || store.phase > read.thread.blockPhase);
  }

  [[nodiscard]] bool hasStoresTo(const UnwrittenRead &read) const {
    return stores.contains(keyOf(Value::pointer(read.address.object), read.thread));
  }

  void reportInKernel(const Use &use) {
    const UnwrittenRead &read = use.read;
    const ObjectId object = read.address.object;
    if (object && !blamed.insert({object, read.site}).second)
      return;
    const bool isGlobal = object && !isShared(read.address);
    Finding result =
        finding(severityIf(isGlobal && run->sizeInputs.empty() && run->host->facts.empty()),
                object ? read.site : use.site, "");
    About about{.objects = {object}, .site = run->site, .likeness = object};
    std::string witness = spellThread(read.thread);
    if (!object) {
      result.message =
          join("the variable '", textAt(read.site), "' is used before it is given a value");
      addNote(result, read.site, "it is declared here without one");
      witness += " has not set it";
      result.help = "give it a value where it is declared, such as 0 for a sum";
      result.sign = Sign::None;
    } else {
      result.message = read.isAtomic
                           ? join("this atomic builds on ", nameInKernel(object),
                                  ", which was never given a starting value")
                           : join("'", textAt(read.site), "' reads ", isGlobal ? "" : "shared ",
                                  "memory that nothing has written");
      witness +=
          read.address.kind == Value::Kind::Integer
              ? join(" reads element ", read.address.bits / std::max<std::int64_t>(read.bytes, 1),
                     " of ", nameInKernel(object))
              : " reads it";
      if (program.sites[use.site].place.line != program.sites[read.site].place.line)
        addNote(result, use.site,
                use.steers ? "the value is tested here" : "the value ends up here");
      result.help =
          isGlobal ? "new memory holds leftovers, not zeros: clear it with cudaMemset, or copy "
                     "starting values into all of it"
                   : "shared memory starts with leftovers: let the threads fill every slot that is "
                     "read, with a neutral value where there is no data, before the barrier";
    }
    addLaunchNote(result, witness);
    addParty(result, object ? world.objects[object].site : read.site);
    if (isGlobal)
      addOriginNote(result, object);
    if (const auto copy = copies.find(object);
        copy != copies.end() && copy->second.covers(read.address.bits)) {
      addNote(result, copy->second.site,
              "this copy fills it from memory that was not written either");
      about.objects.push_back(copy->second.source);
      result.help = "give the host's buffer its values before it is copied";
      result.sign = Sign::None;
    } else {
      addNote(result, partialCopies.lookup(object), "this copy fills only another part of it");
    }
    report(std::move(result), std::move(about));
  }

  llvm::MapVector<std::pair<ir::SiteId, ObjectId>, std::vector<Use>> uses;
  /// The first plain store to each address.
  llvm::DenseMap<std::uint64_t, Store> stores;
  llvm::DenseSet<ObjectId> storedAnywhere;
  llvm::DenseMap<ObjectId, Bins> bins;
  /// By destination: the last copy that may have carried unwritten bytes.
  llvm::DenseMap<ObjectId, Copy> copies;
  llvm::DenseMap<ObjectId, ir::SiteId> partialCopies;
  llvm::DenseSet<std::pair<ObjectId, ir::SiteId>> blamed;
};

} // namespace

std::unique_ptr<Check> createUninitializedMemory(const CheckContext &context) {
  return std::make_unique<UninitializedMemory>(context);
}

} // namespace cuvet
