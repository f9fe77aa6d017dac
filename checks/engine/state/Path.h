// The state of one path through the host program, or through one thread of a kernel.
#pragma once

#include "checks/engine/state/Attachment.h"
#include "checks/engine/state/Contents.h"
#include "checks/engine/state/Facts.h"
#include "checks/engine/state/Object.h"
#include "checks/ir/Program.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

#include <memory>

namespace cuvet::engine {

/// The contents of objects. Paths share them until one writes.
class Memory {
public:
  [[nodiscard]] const Contents *find(ObjectId object) const {
    const auto *found = objects.find(object);
    return found == objects.end() ? nullptr : found->second.get();
  }
  /// Faster if the object is at that position, as it mostly is in paths with a common past.
  [[nodiscard]] const Contents *find(ObjectId object, std::size_t likely) const {
    const bool isThere = likely < objects.size() && objects.begin()[likely].first == object;
    return isThere ? objects.begin()[likely].second.get() : find(object);
  }
  [[nodiscard]] Value read(ObjectId object, std::int64_t offset, ir::Scalar type) const {
    const Contents *contents = find(object);
    return contents ? contents->read(offset, type) : untouched(object).read(offset, type);
  }
  Contents &edit(ObjectId object) {
    std::shared_ptr<Contents> &contents = objects[object];
    if (!contents)
      contents = std::make_shared<Contents>(untouched(object));
    else if (contents.use_count() > 1)
      contents = std::make_shared<Contents>(*contents);
    return *contents;
  }
  /// The objects that pointers lead to from these, at any depth, and these themselves.
  [[nodiscard]] llvm::SmallSetVector<ObjectId, 8>
  reachedFrom(llvm::ArrayRef<ObjectId> starts) const {
    llvm::SmallSetVector<ObjectId, 8> reached(starts.begin(), starts.end());
    for (std::size_t next = 0; next < reached.size(); ++next)
      if (const Contents *contents = find(reached[next]))
        contents->forEachPointer([&](std::int64_t, const Value &to) { reached.insert(to.object); });
    return reached;
  }
  void assumeWritten(ObjectId object) {
    if (const Contents *contents = find(object); contents && contents->mayBeUnwritten)
      edit(object).assumeWritten();
  }
  /// From now on it is not known whether the object has been freed, unless it already has.
  void doubtRelease(ObjectId object) {
    if (const Contents *contents = find(object); contents && !contents->isReleased.isUnknown() &&
                                                 !contents->isReleased.sameAs(Value::integer(1)))
      edit(object).isReleased = Value::unknown(mix(object, 19), Value::Lost);
  }
  static Contents untouched(ObjectId object) { return Contents(Value::unknown(mix(object, 0))); }

  llvm::SmallMapVector<ObjectId, std::shared_ptr<Contents>, 4> objects;
};

struct Frame {
  const ir::Function *function = nullptr;
  std::uint32_t pc = 0;
  /// Where its registers start.
  std::uint32_t base = 0;
  /// Identifies the chain of calls that led here.
  std::uint64_t context = 0;
  std::uint32_t factsAtEntry = 0;
  /// The caller's instruction keeps the result that a model gave it.
  bool discardsResult = false;
  /// Its result would be another if some call failed.
  bool presumes = false;
  llvm::SmallVector<ObjectId, 2> locals;
};

struct LoopVisit {
  std::uint32_t depth = 0;
  std::uint32_t loop = 0;
  /// Tells this visit from every other.
  std::uint32_t serial = 0;
  std::uint32_t rounds = 0;
  std::uint32_t summarisedRounds = 0;
  /// The facts that summarising the loop keeps.
  std::uint32_t factsKept = 0;
  std::uint32_t milestonesAtEntry = 0;
  std::uint64_t stepsAtEntry = 0;
  /// How far apart the two sides of the loop's test were in the last round, how much nearer they
  /// had come, and how many more rounds that suggests.
  std::int64_t gap = 0;
  std::int64_t progress = 0;
  std::int64_t roundsLeft = 0;
  /// In a kernel: the frame's registers after the first round.
  std::shared_ptr<const std::vector<Value>> afterFirstRound;
  /// The path as the last round began, once the loop is being summarised.
  std::shared_ptr<const Path> before;
  /// For a summarised loop that reads its input to the end: the rounds after the exact ones.
  const Term *furtherRounds = nullptr;

  /// The current round runs on forgotten values, and so stands for all the later ones.
  [[nodiscard]] bool isWidened() const { return summarisedRounds > 1; }
};

struct Path {
  llvm::SmallVector<Frame, 2> frames;
  std::vector<Value> registers;
  Memory memory;
  Facts facts;
  llvm::SmallVector<LoopVisit, 1> loops;
  llvm::SmallVector<std::shared_ptr<Attachment>, 2> attachments;
  /// For a path that left a loop early, which a later round will supersede: the visit and round.
  std::uint32_t leftLoop = 0;
  std::uint32_t leftInRound = 0;
  /// Host memory has been page-locked through a pointer that the walk could not place.
  bool hasRegisteredUnseen = false;
  /// Launches are being recorded into a graph rather than run.
  bool isCapturing = false;
  /// It has come to a `return` statement of its root function.
  bool hasReturned = false;

  [[nodiscard]] Frame &frame() { return frames.back(); }
  [[nodiscard]] const Frame &frame() const { return frames.back(); }
  [[nodiscard]] const ir::Instruction &instruction() const {
    return frame().function->code[frame().pc];
  }
  /// The objects that the program can still come to.
  [[nodiscard]] llvm::SmallSetVector<ObjectId, 8> heldObjects(const Objects &objects) const {
    llvm::SmallVector<ObjectId> starts;
    for (const Frame &active : frames)
      for (ir::Operand index = 0; index < active.function->code[active.pc].live; ++index)
        starts.push_back(registers[active.base + index].object);
    for (const ObjectId id : memory.objects.keys())
      if ((objects[id].variable && !objects[id].isTemporary) || objects[id].space == Space::Unknown)
        starts.push_back(id);
    return memory.reachedFrom(starts);
  }
  Frame popFrame() {
    Frame left = frames.pop_back_val();
    if (!left.locals.empty())
      memory.objects.remove_if(
          [&](const auto &entry) { return llvm::is_contained(left.locals, entry.first); });
    llvm::erase_if(loops, [&](const LoopVisit &visit) { return visit.depth > frames.size(); });
    registers.resize(left.base);
    return left;
  }
  [[nodiscard]] bool isInside(const LoopVisit &visit) const {
    const Frame &holder = frames[visit.depth - 1];
    const ir::Loop &loop = holder.function->loops[visit.loop];
    return loop.head <= holder.pc && holder.pc < loop.exit;
  }
  /// The test of a loop of the current function, or else its first site.
  [[nodiscard]] ir::SiteId testOf(const LoopVisit &visit) const {
    const ir::Loop &loop = frame().function->loops[visit.loop];
    ir::SiteId first = 0;
    for (const ir::Instruction &in :
         llvm::ArrayRef(frame().function->code).slice(loop.head, loop.exit - loop.head)) {
      if (in.op == ir::Op::Branch && in.index == visit.loop)
        return in.site;
      first = first ? first : in.site;
    }
    return first;
  }
  /// The site of the current instruction, or else of the next that has one, or else of a call that
  /// led here.
  [[nodiscard]] ir::SiteId nextSite() const {
    for (const Frame &active : llvm::reverse(frames))
      for (const ir::Instruction &in : llvm::drop_begin(active.function->code, active.pc))
        if (in.site)
          return in.site;
    return 0;
  }
  /// The call in the first function that the path is in; 0 if it is in none.
  [[nodiscard]] ir::SiteId outermostCall() const {
    return frames.size() > 1 ? frames.front().function->code[frames.front().pc].site : 0;
  }
  [[nodiscard]] bool isInLoop() const {
    return llvm::any_of(loops, [&](const LoopVisit &visit) { return isInside(visit); });
  }

  template <typename State> [[nodiscard]] const State &operator[](Slot<State> slot) const {
    return static_cast<const State &>(*attachments[slot.index]);
  }
  template <typename State> State &edit(Slot<State> slot) {
    std::shared_ptr<Attachment> &held = attachments[slot.index];
    if (held.use_count() > 1)
      held = std::make_shared<State>((*this)[slot]);
    return static_cast<State &>(*held);
  }
  [[nodiscard]] bool isPending() const {
    return llvm::any_of(attachments, std::mem_fn(&Attachment::isPending));
  }
  /// The path may be here by a turn that the walk could not really tell is possible.
  void doubt() {
    for (std::shared_ptr<Attachment> &held : attachments)
      if (std::shared_ptr<Attachment> doubted = held->doubted())
        held = std::move(doubted);
  }
};

} // namespace cuvet::engine
