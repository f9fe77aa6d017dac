#include "checks/PathCheck.h"

namespace cuvet {

using namespace engine;

namespace {

std::uint64_t keyOf(const Path &path, unsigned part) {
  return mix(path.frame().context, path.frame().pc, part);
}

} // namespace

void PathCheck::acquit(const Path &path, unsigned part) {
  if (!path.frames.empty())
    acquitted.insert(keyOf(path, part));
}

void PathCheck::suspect(const Path &path, llvm::function_ref<Finding()> describe, About about,
                        unsigned part) {
  if (path.frames.empty())
    return;
  const std::uint64_t key = keyOf(path, part);
  const auto *earlier = suspicions.find(key);
  if (earlier != suspicions.end() && earlier->second.isReachedByInputs)
    return;
  const auto scenario = Scenario::meeting(path.facts);
  if (!scenario)
    return;
  const Scenario inputs = scenario->inputs();
  const bool isReached = llvm::all_of(
      path.facts, [&](const Fact &fact) { return inputs.evaluate(fact.condition) == 1; });
  if (earlier != suspicions.end() && !isReached)
    return;
  Finding result = describe();
  addCallNotes(result, path);
  suspicions[key] = {{std::move(result), std::move(about)}, isReached, path.facts.empty()};
}

void PathCheck::rootEnded(bool /*complete*/) {
  ++roots;
  for (auto &[key, suspicion] : suspicions) {
    auto &[result, about] = suspicion.fault;
    if (acquitted.contains(key) && !suspicion.isReachedByInputs)
      continue;
    if (acquitted.contains(key) && !suspicion.isUnconditional)
      result.severity = Severity::Warning;
    if (acquitted.contains(key))
      result.cures.clear();
    if (!about.objects.empty())
      about.likeness = mix(roots, about.objects.front());
    report(std::move(result), std::move(about));
  }
  suspicions.clear();
  acquitted.clear();
}

bool isFreed(const Path &path, ObjectId object) {
  const Contents *contents = path.memory.find(object);
  if (!contents)
    return false;
  const Value &freed = contents->isReleased;
  return freed.isSymbolic() ? rangeOf(freed.term(), path.facts).low == 1
                            : freed.sameAs(Value::integer(1));
}

bool isInDestructor(const ir::Program &program, ir::SiteId call) {
  return llvm::any_of(program.functions, [&](const ir::Function &function) {
    return function.name.ends_with("(delete)") &&
           llvm::is_contained(llvm::map_range(function.code, std::mem_fn(&ir::Instruction::site)),
                              call);
  });
}

bool isPageable(const World &world, const Path &path, ObjectId object) {
  const Contents *contents = path.memory.find(object);
  return isPageable(world.objects[object].space) && !path.hasRegisteredUnseen &&
         !(contents && contents->isRegistered);
}

} // namespace cuvet
