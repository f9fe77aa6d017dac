#include "tool/check/AnalyseFile.h"

#include "tool/check/Configurations.h"
#include "tool/frontend/text/Tokens.h"
#include "tool/project/Files.h"
#include "tool/project/Words.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

using llvm::StringRef;

/// The note with its place, as seen from the file that it is about.
std::string spell(const Note &note, StringRef subject) {
  const auto [file, cell] = splitCellPath(note.place.path);
  std::vector<std::string> parts;
  if (file != subject && !file.empty())
    parts.push_back(llvm::sys::path::filename(file).str());
  if (cell != 0)
    parts.push_back(join("cell ", cell));
  if (note.place.line != 0)
    parts.push_back(join("line ", note.place.line));
  return parts.empty() ? note.message : llvm::join(parts, ", ") + ": " + note.message;
}

/// Takes the first build round the file that knows it or a file that includes it.
void findCommands(frontend::Setup &setup, const std::string &path, Project &project,
                  Outcome &outcome) {
  for (const std::string &place : frontend::CompileCommands::usualPlaces(project.folders())) {
    auto commands = frontend::CompileCommands::load(place);
    if (!commands) {
      outcome.remarks.push_back({{}, llvm::toString(commands.takeError()) + "; it was not used"});
      continue;
    }
    const auto isListed = [&](StringRef file) { return commands->lists(file); };
    if (isListed(path) ||
        (!definesMain(project.texts.at(path)) && llvm::any_of(project.includers(), isListed))) {
      setup.commands = std::move(*commands);
      return;
    }
  }
}

/// The cells that `cell` can include or call, those of its own folder first: of each name, the one
/// that was last written before it or else is first written after it.
std::vector<std::string> cellsRound(const Cell &cell, llvm::ArrayRef<Cell> cells,
                                    StringRef notebook) {
  auto nearest = llvm::to_vector(llvm::make_pointer_range(cells));
  std::ranges::sort(nearest, {}, [&](const Cell *other) {
    return std::pair(llvm::sys::path::parent_path(other->name) !=
                         llvm::sys::path::parent_path(cell.name),
                     other->number < cell.number ? cell.number - other->number : other->number);
  });
  std::vector<std::string> paths;
  llvm::StringSet<> names{cell.name};
  for (const Cell *other : nearest)
    if (isSource(other->name) && cell.canSee(*other) && names.insert(other->name).second)
      paths.push_back(cellPath(notebook, other->number, other->name));
  return paths;
}

/// A cell that is not compiled by itself has the flags of the one that includes it.
llvm::Expected<frontend::Flags> flagsFor(const Subject &subject, llvm::ArrayRef<Cell> cells,
                                         Project &project) {
  const auto flagsAt = [&](StringRef path) {
    const auto *cell = std::ranges::find(cells, splitCellPath(path).cell, &Cell::number);
    return cell == cells.end() ? std::nullopt : cell->flags;
  };
  std::optional<std::vector<std::string>> words = flagsAt(subject.parts.back());
  if (!words && llvm::any_of(cells, [](const Cell &cell) { return cell.flags.has_value(); }))
    if (const std::vector<std::string> includers = project.includers(); !includers.empty())
      words = flagsAt(includers.front());
  return frontend::Flags::read(words.value_or(std::vector<std::string>{}), "/");
}

/// Cells that append to each other are one file: the last is parsed, after the others.
Subject subjectOf(const Cell &cell, llvm::ArrayRef<Cell> cells, StringRef notebook) {
  Subject subject{cellPath(notebook, cell.number, cell.name)};
  const Cell *last = &cell;
  for (const Cell &other : cells)
    last = other.continues == last->number ? &other : last;
  unsigned wanted = last->number;
  for (const Cell &other : llvm::reverse(cells))
    if (other.number == wanted) {
      subject.parts.insert(subject.parts.begin(), cellPath(notebook, other.number, other.name));
      wanted = other.continues;
    }
  return subject;
}

llvm::Error analyseNotebook(const InputFile &file, const frontend::Setup &setup, Texts &texts,
                            Cache &cache, const Options &options, Outcome &outcome) {
  auto cells = texts.openNotebook(file.absolute);
  if (!cells)
    return cells.takeError();
  for (const Cell &cell : *cells) {
    const Subject subject = subjectOf(cell, *cells, file.absolute);
    if (!isSource(cell.name)) {
      if (hasKernel(cell.text))
        outcome.gaps.push_back({{subject.path},
                                "its kernel is inside Python or a shell command, where it is not "
                                "read; a cell that starts with '%%writefile NAME.cu' would be"});
    } else if (isCudaFile(cell.name) || frontend::holdsCuda(cell.text)) {
      Project project(texts, subject.path, file.folder, cellsRound(cell, *cells, file.absolute));
      frontend::Setup own = setup;
      if (llvm::Error error = flagsFor(subject, *cells, project).moveInto(own.flags)) {
        outcome.gaps.push_back(
            {{subject.path}, "its flags cannot be used: " + llvm::toString(std::move(error))});
      } else {
        own.flags.others.clear();
        own.flags.append(setup.flags);
      }
      if (llvm::Error error = analyseEachWay({subject, {project, own, options, cache}}, outcome))
        outcome.gaps.push_back({{subject.path}, llvm::toString(std::move(error))});
    }
  }
  return llvm::Error::success();
}

llvm::Error analyseSource(const InputFile &file, frontend::Setup setup, Texts &texts, Cache &cache,
                          const Options &options, Outcome &outcome) {
  if (llvm::Error error = texts.read(file.absolute).takeError())
    return error;
  Project project(texts, file.absolute, file.folder, file.programs);
  if (options.buildFolder.empty())
    findCommands(setup, file.absolute, project, outcome);
  return analyseEachWay({{file.absolute, {file.absolute}}, {project, setup, options, cache}},
                        outcome);
}

} // namespace

FileResult analyseFile(const InputFile &file, const frontend::Setup &setup, Texts &texts,
                       Cache &cache, const Options &options) {
  Outcome outcome;
  if (llvm::Error error = isNotebook(file.absolute)
                              ? analyseNotebook(file, setup, texts, cache, options, outcome)
                              : analyseSource(file, setup, texts, cache, options, outcome))
    return {file.absolute, FileStatus::Skipped, {llvm::toString(std::move(error))}};

  const auto spellAll = [&](llvm::ArrayRef<Note> notes) {
    std::vector<std::string> lines;
    for (const Note &note : notes)
      if (std::string line = spell(note, file.absolute);
          !note.isAnother && !llvm::is_contained(lines, line))
        lines.push_back(std::move(line));
    return lines;
  };
  sortAndDeduplicate(outcome.findings);
  sortAndDeduplicate(outcome.elsewhere);
  std::set<Note> losses;
  for (const Note &gap : outcome.gaps)
    if (!gap.place.path.empty())
      losses.insert({gap.place, gap.message});
  if (losses.empty())
    losses.insert(outcome.gaps.begin(), outcome.gaps.end());
  return {.path = file.absolute,
          .status = outcome.gaps.empty() ? FileStatus::Analysed : FileStatus::Partial,
          .reasons = spellAll(outcome.gaps),
          .remarks = spellAll(outcome.remarks),
          .losses = {losses.begin(), losses.end()},
          .findings = std::move(outcome.findings),
          .elsewhere = std::move(outcome.elsewhere)};
}

} // namespace cuvet
