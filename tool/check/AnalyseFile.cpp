#include "tool/check/AnalyseFile.h"

#include "tool/check/AnalysePython.h"
#include "tool/check/CellUnits.h"
#include "tool/check/Configurations.h"
#include "tool/check/UnjudgedKernels.h"
#include "tool/frontend/text/Tokens.h"
#include "tool/project/Files.h"
#include "tool/project/PythonFiles.h"
#include "tool/project/Words.h"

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
    auto commands = frontend::CompileCommands::load(place, project.texts);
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

llvm::Error analyseNotebook(const InputFile &file, const frontend::Setup &setup, Texts &texts,
                            Cache &cache, const Options &options, Outcome &outcome) {
  auto cells = texts.openNotebook(file.absolute);
  if (!cells)
    return cells.takeError();
  for (const Cell &cell : *cells) {
    const Subject subject = subjectOf(cell, *cells, file.absolute);
    if (!isSource(cell.name)) {
      if (!isPython(cell) && hasKernel(cell.text))
        outcome.gaps.push_back(
            {{subject.path},
             "its kernel is inside a shell command or another language, where it is not "
             "read; a cell that starts with '%%writefile NAME.cu' would be"});
    } else if (isCudaFile(cell.name) || frontend::holdsCuda(cell.text)) {
      for (const CellUnit &unit : unitsOf(cell, *cells, file.absolute, texts)) {
        Project project(texts, subject.path, file.folder, unit.cells);
        frontend::Setup own = setup;
        if (llvm::Error error = unit.flags().moveInto(own.flags))
          outcome.gaps.push_back(
              {{subject.path}, "its flags cannot be used: " + llvm::toString(std::move(error))});
        else
          own.flags.append(setup.flags);
        if (llvm::Error error =
                analyseEachWay({subject, {project, own, options, cache}}, outcome)) {
          const std::string reason = llvm::toString(std::move(error));
          outcome.gaps.push_back({{subject.path}, reason});
          llvm::append_range(outcome.kernels.own, kernelsOfSkipped(subject.path, reason, texts));
        }
      }
    }
  }
  for (const Script &script : scriptsOf(*cells, file.absolute))
    analysePython(script, file, setup, texts, cache, options, outcome);
  return llvm::Error::success();
}

llvm::Error analyseSource(const InputFile &file, frontend::Setup setup, Texts &texts, Cache &cache,
                          const Options &options, Outcome &outcome) {
  if (llvm::Error error = texts.read(file.absolute).takeError())
    return error;
  if (isPython(file.absolute)) {
    Script script;
    script.append(file.absolute, texts.at(file.absolute));
    analysePython(script, file, setup, texts, cache, options, outcome);
    return llvm::Error::success();
  }
  Project project(texts, file.absolute, file.folder);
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
          .elsewhere = std::move(outcome.elsewhere),
          .kernels = std::move(outcome.kernels)};
}

} // namespace cuvet
