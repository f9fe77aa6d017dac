#include "checks/Check.h"

#include "checks/pointers/Routes.h"
#include "checks/replay/Replays.h"

namespace cuvet {

void Check::report(Finding finding, About about) {
  // The others lie in their own line, whatever leads there.
  if (finding.parties.empty() && finding.check != CheckId::Leak &&
      !llvm::is_contained({CheckGroup::Status, CheckGroup::Kernel, CheckGroup::Performance},
                          infoOf(finding.check).group))
    for (const Note &note : finding.notes)
      finding.parties.push_back(note.place);
  if (finding.replay.kind == Replay::Kind::None && finding.severity != Severity::Hint &&
      infoOf(finding.check).group != CheckGroup::Status)
    finding.replay = context.replays.ofRoot();
  context.faults.push_back({std::move(finding), std::move(about)});
}

void Check::addNote(Finding &finding, ir::SiteId site, std::string message,
                    std::string alone) const {
  const Note note{program.sites[site].place, std::move(message), !alone.empty(), std::move(alone)};
  if (note.place.line != 0 && !llvm::is_contained(finding.notes, note))
    finding.notes.push_back(note);
}

Callers callersOf(const engine::Path &path) {
  constexpr std::size_t mostCallers = 3;
  Callers callers;
  // A launch that is out of sight has no frame.
  if (path.frames.empty())
    return callers;
  for (const engine::Frame &caller :
       llvm::reverse(llvm::ArrayRef(path.frames).drop_back().take_back(mostCallers)))
    callers.push_back(caller.function->code[caller.pc].site);
  return callers;
}

void Check::addCallNotes(Finding &finding, const Callers &callers) const {
  // The lambdas of a macro such as AT_DISPATCH are all called at its name.
  const Place *last = nullptr;
  for (const ir::SiteId caller : callers)
    if (const Place &place = program.sites[caller].place; !last || *last != place) {
      addNote(finding, caller, "reached through this call");
      last = &place;
    }
}

bool Check::isOnlyWayHere(const engine::Path &path) const {
  const auto fileOf = [&](const engine::Frame &frame) -> const std::string & {
    return program.sites[frame.function->site].place.path;
  };
  return fileOf(path.frames.front()) == fileOf(path.frame()) &&
         llvm::all_of(path.frames, [](const engine::Frame &frame) {
           return frame.function->uses <= 1 && !frame.function->isAddressTaken;
         });
}

std::optional<Cure> Check::scaling(ir::SiteId call, llvm::StringRef function,
                                   const ir::Type &element) const {
  if (element.kind != ir::Type::Kind::Scalar)
    return std::nullopt;
  return Cure{Cure::Kind::Scale, program.sites[call].place, function.str(), element.name};
}

std::string Check::nameInKernel(engine::ObjectId object) const {
  std::string name = program.variables[world.objects[object].variable].name;
  if (name.empty() || isPageable(world.objects[object].space))
    name = findRoutes(world, *run).lookup(object).name;
  if (const engine::Names::Buffer *callers = world.names.of(object); callers && name.empty())
    name = callers->text;
  return name.empty() ? "the buffer" : "'" + name + "'";
}

void Check::addInputNotes(Finding &finding, const engine::Inputs &inputs) const {
  for (const auto &[input, value] : inputs)
    if (const engine::Names::Size size = world.names.of(input); !size.text.empty())
      addNote(finding, size.site, join("when '", size.text, "' is ", value));
}

void Check::addReplay(Finding &finding, llvm::ArrayRef<engine::ObjectId> overrun) const {
  finding.replay = context.replays.of(*run, overrun);
}

void Check::addReplay(Finding &finding, const engine::Path &path,
                      const engine::Scenario &scenario) const {
  finding.replay = context.replays.of(path, scenario);
}

std::string Check::originOf(engine::ObjectId object) const {
  const engine::Object &described = world.objects[object];
  const ir::Variable &variable = program.variables[described.variable];
  if (variable.storage == ir::Variable::Storage::Literal)
    return "a string literal";
  if (described.variable && variable.name.empty())
    return "a temporary";
  if (described.variable)
    return llvm::formatv("declared here as '{0}'", program.types[variable.type].name);
  llvm::StringRef allocator = described.allocator;
  if (allocator.consume_front("operator ") || !allocator.contains("::") ||
      allocator.contains("make_") || described.isOfTensor)
    return llvm::formatv("allocated here with {0}", allocator);
  return llvm::formatv("the elements of this {0}", allocator);
}

} // namespace cuvet
