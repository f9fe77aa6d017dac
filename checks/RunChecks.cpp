#include "checks/RunChecks.h"

#include "checks/Check.h"
#include "checks/engine/Analysis.h"
#include "checks/kernel/RaceFinder.h"

namespace cuvet {

CheckResult runChecks(const ir::Program &program, const std::set<CheckId> &enabled,
                      const StatedShape &stated, llvm::raw_ostream *trace) {
  if (trace)
    *trace << "checking " << program.subject << '\n';
  engine::World world(program);
  world.stated = stated;
  std::vector<Fault> faults;
  RaceFinder races(world);
  std::vector<std::unique_ptr<Check>> checks;
  const auto add = [&](CheckId id, auto create) {
    if (enabled.contains(id))
      world.observers.push_back(
          checks.emplace_back(create(CheckContext{world, faults, races, id})).get());
  };
#define CHECK(Class, name, group, where, summary) add(CheckId::Class, create##Class);
#include "checks/finding/Checks.def"
#undef CHECK

  CheckResult result{.focus = {program.subject}};
  engine::walkProgram(world, result.focus);
  result.findings = mergeByCause(std::move(faults));
  for (const auto &[site, reason] : world.gaps)
    result.gaps.push_back({program.sites[site].place, reason});
  return result;
}

} // namespace cuvet
