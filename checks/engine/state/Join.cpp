#include "checks/engine/state/Join.h"

#include "checks/engine/Invariant.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::engine {
namespace {

using Cell = Contents::Cell;

/// Visits the indices of the registers that are still needed.
template <typename Visitor> void forEachLiveRegister(const Path &path, Visitor visit) {
  for (const Frame &frame : path.frames)
    for (ir::Operand index = 0; index < frame.function->code[frame.pc].live; ++index)
      visit(frame.base + index);
}

ir::Scalar scalarOf(const Cell &cell) {
  return {cell.value.kind == Value::Kind::Real ? ir::Scalar::Kind::Real : ir::Scalar::Kind::Signed,
          cell.width};
}

const Cell *cellAt(const Contents &contents, const Cell &like) {
  const auto found = llvm::partition_point(
      contents.cells, [&](const Cell &cell) { return cell.offset < like.offset; });
  const bool matches = found != contents.cells.end() && found->offset == like.offset &&
                       found->length == like.length && found->width == like.width;
  return matches ? &*found : nullptr;
}

/// Combines two paths value by value. With a condition, that picks `path`'s side; without one,
/// whatever differs is lost.
class Joiner {
public:
  Joiner(Path &path, const Path &other, const std::optional<Fact> &choice, Objects &objects,
         Calculator &calculator, Induction induction = {})
      : path(path), other(other), choice(choice), objects(objects), calculator(calculator),
        induction(induction) {}

  bool run() {
    forEachLiveRegister(path, [&](std::size_t index) {
      path.registers[index] = join(path.registers[index], other.registers[index]);
    });
    for (const auto &[index, entry] : llvm::enumerate(other.memory.objects)) {
      const auto &[object, theirs] = entry;
      const Contents *mine = path.memory.find(object, index);
      if (mine == theirs.get())
        continue;
      if (mine || objects[object].space == Space::Unknown)
        joinContents(object, *theirs);
      else if (choice)
        path.memory.objects[object] = theirs;
    }
    // An object from out of sight exists on both paths, even if only one has written to it.
    for (const ObjectId object : llvm::to_vector(path.memory.objects.keys()))
      if (objects[object].space == Space::Unknown && !other.memory.find(object))
        joinContents(object, Memory::untouched(object));
    for (const ObjectId object : aliased)
      path.memory.edit(object).forgetNumbers(Value::unknown(mix(object, path.frame().pc)));
    // Whatever is done through a pointer that was lost is done out of sight.
    for (const ObjectId object : mislaid) {
      path.memory.assumeWritten(object);
      if (isCudaMemory(objects[object].space) || objects[object].space == Space::Handle)
        path.memory.doubtRelease(object);
    }
    return lostSomething;
  }

private:
  Value lose(const Value &mine, const Value &theirs) {
    lostSomething |= !theirs.isUnknown() || !theirs.has(Value::Lost);
    if (mine.object || theirs.object)
      mislaid.append({mine.object, theirs.object});
    // The place keeps apart the counters of nested loops that were lost at the same values.
    const auto place = mix(path.frame().context, path.frame().pc);
    Value result = Value::unknown(mix(mine.identity(), theirs.identity(), place), Value::Lost);
    result.unit = mine.unit;
    result = result.from(mine).from(theirs);
    if (mine.garbage == 0 || theirs.garbage == 0)
      result.garbage = 0;
    return result;
  }

  std::optional<Value> induce(const Value &now, const Value &before) {
    if (!induction.rounds || now.isUnknown() || before.isUnknown() ||
        now.kind == Value::Kind::Real || now.kind == Value::Kind::Function)
      return std::nullopt;
    const Value step = calculator.subtract(now, before);
    if (!step.isInteger())
      return std::nullopt;
    const Value moved = calculator.times(Value::of(induction.rounds), step.bits);
    if (induction.isFirst) {
      lostSomething = true;
      return calculator.add(now, moved);
    }
    return calculator.subtract(before, moved).isInteger() ? std::optional(before) : std::nullopt;
  }

  /// A pointer out of sight, or one of two, is the same one wherever it is used.
  Value choosePointer(const Value &mine, const Value &theirs) {
    const auto isOutOfSight = [&](const Value &pointer) {
      return pointer.object ? objects[pointer.object].space == Space::Unknown &&
                                  !objects[pointer.object].isSummary
                            : pointer.isUnknown() && !pointer.has(Value::Unwritten);
    };
    if (!choice || !isOutOfSight(mine) || !isOutOfSight(theirs))
      return lose(mine, theirs);
    mislaid.append({mine.object, theirs.object});
    return Value::unknown(mix(choice->condition->hash, mine.identity(), theirs.identity()),
                          Value::Chosen | choice->flags)
        .from(mine)
        .from(theirs);
  }

  /// Two buffers of one kind, such as a pair that a loop swaps, become a summary of both.
  Value joinPointers(const Value &mine, const Value &theirs) {
    const Object &a = objects[mine.object];
    const Object &b = objects[theirs.object];
    const Contents *ofMine = path.memory.find(mine.object);
    const Contents *ofTheirs = other.memory.find(theirs.object);
    if (!mine.object || !theirs.object || a.space != b.space || !ofMine || !ofTheirs ||
        ofMine->isRegistered != ofTheirs->isRegistered || !mine.offset().sameAs(theirs.offset()))
      return choosePointer(mine, theirs);
    const bool sameExtent = a.stride == b.stride && ofMine->count && ofTheirs->count &&
                            ofMine->count->sameAs(*ofTheirs->count);
    if (!choice && b.isSummary && (sameExtent || !ofTheirs->count) &&
        path.memory.find(theirs.object))
      return theirs;
    lostSomething = true;
    aliased.append({mine.object, theirs.object});
    const std::optional<Value> count = sameExtent ? ofMine->count : std::nullopt;
    const ObjectId summary = summaryOf(mine.object, objects, path.memory).object;
    path.memory.edit(summary).count = count;
    return mine.into(summary);
  }

  Value join(const Value &mine, const Value &theirs) {
    if (mine.sameAs(theirs))
      return (theirs.has(Value::Unwritten) ? mine : mine.without(Value::Unwritten)).from(theirs);
    if (mine.object != theirs.object)
      return joinPointers(mine, theirs);
    if (const std::optional<Value> counted = induce(mine.offset(), theirs.offset()))
      return counted->into(mine.object);
    if (!choice || mine.kind == Value::Kind::Function || theirs.kind == Value::Kind::Function)
      return lose(mine.offset(), theirs.offset()).into(mine.object);
    Value result = calculator.select(choice->condition, mine.offset(), theirs.offset());
    result.flags |= choice->flags;
    result.marks |= choice->marks;
    return result.into(mine.object);
  }

  void joinContents(ObjectId object, const Contents &theirs) {
    // Built apart, because joining pointers adds objects to the memory.
    const Contents mine = path.memory.edit(object);
    Contents result = mine;
    const auto joinCell = [&](Cell cell, const Value &a, const Value &b) {
      cell.value = join(a, b);
      result.write(cell);
    };
    const auto loseCell = [&](const Cell &cell) {
      lostSomething |= !cell.value.isUnknown();
      const Value seed = Value::unknown(mix(cell.value.identity(), 2), Value::Lost);
      result.write({cell.offset, cell.length, 0, seed.from(cell.value)});
    };
    // Stretches go first, so that the scalars inside them survive.
    for (const auto &[from, to] : {std::pair(&mine, &theirs), std::pair(&theirs, &mine)})
      for (const Cell &cell : from->cells) {
        if (cell.isScalar() || (from == &theirs && !choice && mine.cells.empty()))
          continue;
        const Cell *twin = cellAt(*to, cell);
        if (!twin || !twin->value.sameAs(cell.value) ||
            ((twin->value.flags ^ cell.value.flags) & Value::Unwritten) != 0)
          loseCell(cell);
      }
    for (const Cell &cell : mine.cells)
      if (cell.isScalar()) {
        const Cell *twin = cellAt(theirs, cell);
        joinCell(cell, cell.value, twin ? twin->value : theirs.read(cell.offset, scalarOf(cell)));
      }
    for (const Cell &cell : theirs.cells)
      if (cell.isScalar() && !cellAt(mine, cell)) {
        if (choice)
          joinCell(cell, mine.read(cell.offset, scalarOf(cell)), cell.value);
        else
          lostSomething |= !cell.value.isUnknown();
      }

    if (choice && !mine.seed.sameAs(theirs.seed))
      result.seed = Value::unknown(mix(mine.seed.bits, theirs.seed.bits)).from(mine.seed);
    if (choice)
      llvm::erase_if(result.columns, [&](const Contents::Column &column) {
        const Value twin = theirs.read(column.phase, ir::pointerScalar);
        return objects[twin.object].space != objects[column.pointer.object].space;
      });
    result.count =
        mine.count && theirs.count ? std::optional(join(*mine.count, *theirs.count)) : std::nullopt;
    // The loop's exit must see that its rounds may have filled the rest.
    lostSomething |= (theirs.mayBeUnwritten && !mine.mayBeUnwritten) ||
                     (theirs.seed.garbage != 0 && mine.seed.garbage == 0);
    if (theirs.seed.garbage == 0)
      result.seed.garbage = 0;
    result.isRegistered |= theirs.isRegistered;
    result.isPartlyRegistered |= theirs.isPartlyRegistered;
    result.wasReset |= theirs.wasReset;
    if (!theirs.seed.has(Value::Unwritten))
      result.seed = result.seed.without(Value::Unwritten);
    result.isReleased = join(mine.isReleased, theirs.isReleased);
    result.releaseSite = mine.releaseSite ? mine.releaseSite : theirs.releaseSite;
    path.memory.edit(object) = std::move(result);
  }

  Path &path;
  const Path &other;
  std::optional<Fact> choice;
  Objects &objects;
  Calculator &calculator;
  Induction induction;
  llvm::SmallVector<ObjectId> aliased;
  llvm::SmallVector<ObjectId> mislaid;
  bool lostSomething = false;
};

Fact conjunction(llvm::ArrayRef<Fact> facts, Terms &terms) {
  Fact result{.reason = Fact::Reason::Merge};
  llvm::SmallVector<const Term *> conditions;
  for (const Fact &fact : facts) {
    conditions.push_back(fact.condition);
    result.flags |= fact.flags;
    result.marks |= fact.marks;
  }
  result.condition = terms.all(conditions);
  return result;
}

/// Leaves `path` with what holds on either path, and returns what tells it from the other.
std::optional<Fact> mergeFacts(Path &path, const Path &other, Terms &terms) {
  const auto [mine, theirs] =
      std::ranges::mismatch(path.facts, other.facts, [](const Fact &a, const Fact &b) {
        return a.condition == b.condition;
      });
  const llvm::ArrayRef<Fact> onlyMine(mine, path.facts.end());
  const llvm::ArrayRef<Fact> onlyTheirs(theirs, other.facts.end());
  std::optional<Fact> choice;
  Fact either;
  if (!onlyMine.empty() && !onlyTheirs.empty()) {
    choice = either = conjunction(onlyMine, terms);
    const Fact rival = conjunction(onlyTheirs, terms);
    either.condition = terms.either(either.condition, rival.condition);
    either.flags |= rival.flags;
    either.marks |= rival.marks;
    if (terms.negate(mine->condition) == theirs->condition) {
      choice = *mine;
      // `c or (not c and d)` is `c or d`, which later merges can cancel.
      if (onlyMine.size() == 1)
        either.condition =
            terms.either(mine->condition, conjunction(onlyTheirs.drop_front(), terms).condition);
      else if (onlyTheirs.size() == 1)
        either.condition =
            terms.either(theirs->condition, conjunction(onlyMine.drop_front(), terms).condition);
    }
  }
  path.facts.erase(mine, path.facts.end());
  for (LoopVisit &visit : path.loops)
    visit.factsKept = std::min<std::size_t>(visit.factsKept, path.facts.size());
  if (either.condition && !either.condition->isConstant())
    path.facts.push_back(either);
  return choice;
}

} // namespace

bool haveLikeAttachments(const Path &a, const Path &b) {
  invariant(a.attachments.size() == b.attachments.size(), "paths that meet are of one walk");
  return llvm::all_of(llvm::zip(a.attachments, b.attachments), [&](const auto &both) {
    const auto &[mine, theirs] = both;
    return mine == theirs || mine->isAlike(*theirs, a.hasReturned || b.hasReturned);
  });
}

bool haveLikePointers(const Path &a, const Path &b, const Objects &objects) {
  bool alike = a.isCapturing == b.isCapturing;
  const auto matters = [&](const Value &value) {
    const Object &object = objects[value.object];
    return value.kind == Value::Kind::Function ||
           (object.space != Space::Unknown && !object.isConst);
  };
  const auto compare = [&](const Value &x, const Value &y) {
    const bool differs = x.object != y.object || (!x.object && !x.sameAs(y));
    alike &= !differs || (!matters(x) && !matters(y));
  };
  forEachLiveRegister(a, [&](std::size_t i) { compare(a.registers[i], b.registers[i]); });
  for (const auto &[index, entry] : llvm::enumerate(a.memory.objects)) {
    const auto &[object, mine] = entry;
    if (!alike)
      return false;
    const Contents *theirs = b.memory.find(object, index);
    if (!theirs || theirs == mine.get())
      continue;
    alike = mine->isRegistered == theirs->isRegistered;
    mine->forEachPointer([&](std::int64_t offset, const Value &pointer) {
      compare(pointer, theirs->read(offset, ir::pointerScalar));
    });
    theirs->forEachPointer([&](std::int64_t offset, const Value &pointer) {
      compare(pointer, mine->read(offset, ir::pointerScalar));
    });
  }
  return alike;
}

void merge(Path &path, const Path &other, Objects &objects, Calculator &calculator) {
  invariant(path.frames.size() == other.frames.size() && path.frame().pc == other.frame().pc,
            "paths merge at one instruction");
  std::optional<Fact> choice = mergeFacts(path, other, calculator.terms);
  if (!choice) {
    const Value lost = Value::unknown(mix(path.frame().context, path.frame().pc, 1), Value::Lost);
    choice = {.condition = calculator.conditionOf(lost), .flags = Value::Lost};
  }
  Joiner(path, other, choice, objects, calculator).run();
  for (auto [mine, theirs] : llvm::zip(path.frames, other.frames)) {
    mine.presumes |= theirs.presumes;
    for (const ObjectId local : theirs.locals)
      if (!llvm::is_contained(mine.locals, local))
        mine.locals.push_back(local);
  }
  path.hasRegisteredUnseen |= other.hasRegisteredUnseen;
  path.hasReturned |= other.hasReturned;
  for (auto [mine, theirs] : llvm::zip(path.attachments, other.attachments))
    if (mine != theirs)
      mine = mine->mergedWith(*theirs);
}

bool widen(Path &path, const Path &before, Objects &objects, Calculator &calculator,
           Induction induction) {
  bool lostSomething = Joiner(path, before, std::nullopt, objects, calculator, induction).run();
  for (const auto &[now, earlier] : llvm::zip(path.attachments, before.attachments))
    lostSomething |= now->hasChangedSince(*earlier);
  return lostSomething;
}

Value summaryOf(ObjectId object, Objects &objects, Memory &memory) {
  Object summary = objects[object];
  summary.isSummary = true;
  const ObjectId id = objects.add(summary);
  const Contents *contents = memory.find(object);
  const bool isRegistered = contents && contents->isRegistered;
  memory.edit(id).isRegistered = isRegistered;
  return Value::pointer(id);
}

} // namespace cuvet::engine
