#include "tool/check/UnjudgedKernels.h"

#include "tool/frontend/text/WrittenKernels.h"
#include "tool/project/Files.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet {
namespace {

using frontend::WrittenKernel;

KernelAccount undecided(std::string name, Place place, Note reason) {
  return {.name = std::move(name),
          .place = std::move(place),
          .bounds = Assurance::Undecided,
          .races = Assurance::Undecided,
          .reasons = {std::move(reason)}};
}

Note whyNotCompiled(const frontend::Unit &unit, const Place &place) {
  for (const frontend::LeftOut &branch : unit.leftOut)
    if (branch.place.path == place.path && branch.lines.first <= place.line &&
        place.line <= branch.lines.second)
      return {{place.path, branch.lines.first},
              "'" + branch.condition + "' leaves this kernel out"};
  return {place, "this kernel is never compiled: an '#if' leaves it out, or it is a template that "
                 "nothing instantiates"};
}

std::string wordAt(const Place &place, Texts &texts) {
  const std::vector<llvm::StringRef> lines = linesOf(texts.at(place.path));
  const llvm::StringRef line = place.line - 1 < lines.size() ? lines[place.line - 1] : "";
  return line.substr(place.column - 1)
      .take_while([](char character) { return llvm::isAlnum(character) || character == '_'; })
      .str();
}

} // namespace

std::vector<KernelAccount> findUnjudgedKernels(const frontend::Unit &unit,
                                               const std::set<std::string> &files,
                                               llvm::ArrayRef<KernelAccount> judged, Texts &texts) {
  // By lines, since the text and the parser disagree on the column of a name that a macro makes.
  std::set<std::pair<std::string, unsigned>> known;
  std::set<std::pair<Place, std::string>> walked;
  for (const KernelAccount &kernel : judged) {
    known.emplace(kernel.place.path, kernel.place.line);
    walked.emplace(kernel.place, kernel.name);
  }
  std::vector<KernelAccount> found;
  for (const ir::Function &function : unit.program.functions)
    if (const Place &place = unit.program.sites[function.site].place;
        function.isKernel && function.hasBody() && files.contains(place.path) &&
        walked.emplace(place, function.name).second) {
      known.emplace(place.path, place.line);
      found.push_back(undecided(function.name, place,
                                {place, "no launch of this kernel was followed; checking its own "
                                        "file would judge it without one"}));
    }

  std::vector<Note> lost = unit.lostKernels;
  for (const std::string &path : files)
    for (const WrittenKernel &kernel : frontend::findWrittenKernels(path, texts.at(path))) {
      const auto loss = llvm::find_if(lost, [&](const Note &note) {
        return note.place.path == path && kernel.firstLine <= note.place.line &&
               note.place.line <= kernel.place.line;
      });
      if (loss != lost.end()) {
        found.push_back(undecided(kernel.name, kernel.place, *loss));
        lost.erase(loss);
      } else if (!known.contains({path, kernel.place.line})) {
        found.push_back(undecided(kernel.name, kernel.place, whyNotCompiled(unit, kernel.place)));
      }
    }
  // A macro makes these, and lends them its name.
  for (const Note &loss : lost)
    if (files.contains(loss.place.path))
      found.push_back(undecided(wordAt(loss.place, texts), loss.place, loss));
  return found;
}

std::vector<KernelAccount> kernelsOfSkipped(const std::string &path, const std::string &reason,
                                            Texts &texts) {
  std::vector<std::string> sources;
  if (!isNotebook(path))
    sources.push_back(path);
  else if (const auto cells = llvm::expectedToOptional(texts.openNotebook(path)))
    for (const Cell &cell : *cells)
      if (isSource(cell.name))
        sources.push_back(cellPath(path, cell.number, cell.name));
  std::vector<KernelAccount> found;
  for (const std::string &source : sources)
    for (const WrittenKernel &kernel : frontend::findWrittenKernels(source, texts.at(source)))
      found.push_back(
          undecided(kernel.name, kernel.place, {{}, "its file was skipped: " + reason}));
  return found;
}

} // namespace cuvet
