// What every check is: an observer of the walks that reports findings.
#pragma once

#include "checks/engine/walk/World.h"
#include "checks/finding/Finding.h"

#include <llvm/Support/FormatVariadic.h>

namespace cuvet {

struct CheckContext {
  engine::World &world;
  std::vector<Finding> &findings;
  llvm::StringRef name;
};

class Check : public engine::Observer {
public:
  explicit Check(const CheckContext &context)
      : world(context.world), program(context.world.program), context(context) {}

protected:
  [[nodiscard]] Finding finding(Severity severity, ir::SiteId site, std::string message) const {
    return {context.name.str(), severity, program.sites[site].place, std::move(message), {}, {}};
  }
  void report(Finding finding) { context.findings.push_back(std::move(finding)); }
  /// Adds nothing for a site that is not in the user's code.
  void addNote(Finding &finding, ir::SiteId site, std::string message) const;
  /// Notes the calls that led to where the path is, innermost first.
  void addCallNotes(Finding &finding, const engine::Path &path) const;
  /// Notes where each input is read, and the value that shows the fault.
  void addInputNotes(Finding &finding, const engine::Inputs &inputs) const;
  /// The source text at a site.
  [[nodiscard]] const std::string &textAt(ir::SiteId site) const {
    return program.sites[site].text;
  }
  /// Where an object came from, as in "allocated here with malloc".
  [[nodiscard]] std::string originOf(engine::ObjectId object) const;

  engine::World &world;
  const ir::Program &program;

private:
  CheckContext context;
};

#define CHECK(Class, name, group, summary)                                                         \
  std::unique_ptr<Check> create##Class(const CheckContext &context);
#include "checks/finding/Checks.def"
#undef CHECK

} // namespace cuvet
