// What every check is: an observer of the walks that reports findings.
#pragma once

#include "checks/Causes.h"
#include "checks/engine/World.h"

#include <llvm/Support/FormatVariadic.h>

namespace cuvet {

class Replays;

struct CheckContext {
  engine::World &world;
  std::vector<Fault> &faults;
  Replays &replays;
  CheckId id;
};

/// The calls that led to where a path is, innermost first.
using Callers = llvm::SmallVector<ir::SiteId, 3>;
Callers callersOf(const engine::Path &path);

class Check : public engine::Observer {
public:
  explicit Check(const CheckContext &context)
      : world(context.world), program(context.world.program), context(context) {}

  void kernelBegan(const engine::KernelRun &started) final { run = &started; }

protected:
  [[nodiscard]] Finding finding(Severity severity, ir::SiteId site, std::string message) const {
    return {context.id, severity, program.sites[site].place, std::move(message), {}, {}};
  }
  /// A fault of sizes, pointers or launches that names no parties has those of its notes.
  void report(Finding finding, About about = {});
  /// Makes the site one of the finding's parties.
  void addParty(Finding &finding, ir::SiteId site) const {
    finding.parties.push_back(program.sites[site].place);
  }
  /// Adds nothing for a site that is not in the user's code.
  /// With the message that it would have `alone`, the site is another place of the same fault.
  void addNote(Finding &finding, ir::SiteId site, std::string message,
               std::string alone = "") const;
  void addCallNotes(Finding &finding, const Callers &callers) const;
  void addCallNotes(Finding &finding, const engine::Path &path) const {
    addCallNotes(finding, callersOf(path));
  }
  /// Notes where each input is read, and the value that shows the fault.
  void addInputNotes(Finding &finding, const engine::Inputs &inputs) const;
  /// Says how to come to the running kernel with its sizes. The fault depends on where the
  /// `overrun` buffers end.
  void addReplay(Finding &finding, llvm::ArrayRef<engine::ObjectId> overrun = {}) const;
  /// Says how to come down a host path with a scenario's values.
  void addReplay(Finding &finding, const engine::Path &path,
                 const engine::Scenario &scenario) const;
  /// Notes where an object came from, as "`lead` allocated here with malloc".
  void addOriginNote(Finding &finding, engine::ObjectId object,
                     const std::string &lead = "the memory is") const {
    addNote(finding, world.objects[object].site, lead + " " + originOf(object));
  }
  /// Whether no other chain of calls leads to where a path is, so that a change there can be judged
  /// by this path alone.
  [[nodiscard]] bool isOnlyWayHere(const engine::Path &path) const;
  /// The cure for a size that counts elements, if their type can be spelt anywhere.
  [[nodiscard]] std::optional<Cure> scaling(ir::SiteId call, llvm::StringRef function,
                                            const ir::Type &element) const;
  /// The source text at a site.
  [[nodiscard]] const std::string &textAt(ir::SiteId site) const {
    return program.sites[site].text;
  }
  /// Where an object came from, as in "allocated here with malloc".
  [[nodiscard]] std::string originOf(engine::ObjectId object) const;
  /// How the running kernel's launch or its source names an object, in quotes.
  [[nodiscard]] std::string nameInKernel(engine::ObjectId object) const;
  /// The term for a number, or for a pointer's offset.
  [[nodiscard]] const engine::Term *termOf(const engine::Value &value) const {
    return world.calculator.termOf(value.offset());
  }

  engine::World &world;
  const ir::Program &program;
  /// Valid during a kernel's events.
  const engine::KernelRun *run = nullptr;

private:
  CheckContext context;
};

#define CHECK(Class, name, group, where, summary)                                                  \
  std::unique_ptr<Check> create##Class(const CheckContext &context);
#include "checks/finding/Checks.def"
#undef CHECK

} // namespace cuvet
