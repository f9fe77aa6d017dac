#include "checks/Check.h"

namespace cuvet {

void Check::addNote(Finding &finding, ir::SiteId site, std::string message) const {
  const Note note{program.sites[site].place, std::move(message)};
  if (note.place.line != 0 && !llvm::is_contained(finding.notes, note))
    finding.notes.push_back(note);
}

void Check::addCallNotes(Finding &finding, const engine::Path &path) const {
  constexpr std::size_t mostNotes = 3;
  for (std::size_t depth = path.frames.size(), noted = 0; depth > 1 && noted < mostNotes;
       --depth, ++noted) {
    const engine::Frame &caller = path.frames[depth - 2];
    addNote(finding, caller.function->code[caller.pc].site, "reached through this call");
  }
}

void Check::addInputNotes(Finding &finding, const engine::Inputs &inputs) const {
  for (const auto &[input, value] : inputs)
    addNote(
        finding, input->site,
        llvm::formatv("when '{0}' is {1}", llvm::StringRef(textAt(input->site)).ltrim('&'), value));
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
      allocator.contains("make_"))
    return llvm::formatv("allocated here with {0}", allocator);
  return llvm::formatv("the elements of this {0}", allocator);
}

} // namespace cuvet
