#include "checks/RunChecks.h"

#include "checks/Check.h"
#include "checks/engine/Analysis.h"
#include "checks/replay/Replays.h"

namespace cuvet {
namespace {

/// What a finding of the check makes faulty in its kernel's account.
std::optional<engine::Property> propertyOf(CheckId check) {
  using enum CheckId;
  if (llvm::is_contained({OutOfBounds, IndexOverflow, SharedMemorySize, HostPointerToKernel,
                          UnallocatedPointer, UseAfterFree},
                         check))
    return engine::Property::Bounds;
  if (llvm::is_contained({DataRace, SameAddressWrite, WarpSync, BarrierDivergence}, check))
    return engine::Property::Races;
  return std::nullopt;
}

} // namespace

CheckResult runChecks(const ir::Program &program, const std::set<CheckId> &enabled,
                      const StatedShape &stated, const std::string &solver,
                      llvm::raw_ostream *trace) {
  engine::World world(program);
  world.stated = stated;
  world.solver.path = solver;
  std::optional<engine::Trace> tracer;
  if (trace) {
    *trace << "checking " << program.subject << '\n';
    world.trace = &tracer.emplace(*trace, program);
    world.observers.push_back(world.trace);
  }
  Replays replays(world);
  world.observers.push_back(&replays);
  std::vector<Fault> faults;
  std::vector<std::unique_ptr<Check>> checks;
  const auto add = [&](CheckId id, auto create) {
    // What knows the order of streams also sees a free that comes too early in one.
    if (enabled.contains(id) ||
        (id == CheckId::MissingSync && enabled.contains(CheckId::UseAfterFree)))
      world.observers.push_back(
          checks.emplace_back(create(CheckContext{world, faults, replays, id})).get());
  };
#define CHECK(Class, name, group, where, summary) add(CheckId::Class, create##Class);
#include "checks/finding/Checks.def"
#undef CHECK

  CheckResult result{.focus = {program.subject}};
  engine::walkProgram(world, result.focus);
  std::erase_if(faults, [&](const Fault &fault) { return !enabled.contains(fault.finding.check); });
  for (const Fault &fault : faults)
    if (const auto property = propertyOf(fault.finding.check))
      world.accounts.blame(*property, fault.finding);
  result.kernels = world.accounts.close();
  result.findings = mergeByCause(std::move(faults));
  for (const auto &[site, reason] : world.gaps)
    result.gaps.push_back({program.sites[site].place, reason});
  return result;
}

} // namespace cuvet
