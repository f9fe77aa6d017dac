#include "tool/check/AnalyseFile.h"

#include "checks/RunChecks.h"
#include "tool/check/Companions.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

constexpr std::size_t mostErrorsShown = 3;

std::string reasonFor(const Note &note, const std::string &subject) {
  if (note.place.line == 0)
    return note.message;
  if (note.place.path == subject)
    return llvm::formatv("line {0}: {1}", note.place.line, note.message);
  return llvm::formatv("{0}:{1}: {2}", llvm::sys::path::filename(note.place.path), note.place.line,
                       note.message);
}

void addParseReasons(FileResult &result, const frontend::Unit &unit) {
  if (unit.errors.empty())
    return;
  // A missing header costs something only if what it declares is used.
  for (const std::string &header : llvm::ArrayRef(unit.missingHeaders).take_front(mostErrorsShown))
    result.reasons.push_back(llvm::formatv(
        "the header '{0}' was not found; name its folder with '-- -I FOLDER'", header));
  for (const Note &error : llvm::ArrayRef(unit.errors).take_front(mostErrorsShown))
    result.reasons.push_back(
        reasonFor({error.place, "does not parse: " + error.message}, result.path));
  if (unit.errors.size() > mostErrorsShown)
    result.reasons.push_back(
        llvm::formatv("parse errors not shown: {0}", unit.errors.size() - mostErrorsShown));
}

llvm::StringSet<> filesOf(const ir::Program &program) {
  llvm::StringSet<> files{program.sources.front()};
  for (const ir::Site &site : program.sites)
    files.insert(site.place.path);
  return files;
}

/// A header often makes sense only inside a file that includes it.
llvm::Expected<frontend::Unit> parseInContext(const std::string &path,
                                              llvm::ArrayRef<std::string> includers,
                                              const frontend::Setup &setup, Project &project) {
  const ir::Program empty{.subject = path};
  if (!includers.empty()) {
    auto unit = frontend::parse(includers.front(), empty, setup, project);
    if (!llvm::errorToBool(unit.takeError()) && filesOf(unit->program).contains(path))
      return std::move(*unit);
  }
  return frontend::parse(path, empty, setup, project);
}

} // namespace

FileResult analyseFile(const InputFile &file, const frontend::Setup &setup,
                       const std::set<std::string> &checks) {
  FileResult result{.path = file.absolute};
  Project project(file.absolute, file.folder);
  const auto includers =
      isHeader(file.absolute) ? includersOf(file.absolute, project) : std::vector<std::string>{};
  auto unit = parseInContext(file.absolute, includers, setup, project);
  if (!unit) {
    result.status = FileStatus::Skipped;
    result.reasons.push_back(llvm::toString(unit.takeError()));
    return result;
  }
  addParseReasons(result, *unit);

  // Findings are for this file and its headers, not for the files that are linked in to explain it.
  ir::Program &program = unit->program;
  const llvm::StringSet<> own = program.sources.front() == file.absolute
                                    ? filesOf(program)
                                    : llvm::StringSet<>{file.absolute};
  linkCompanions(program, setup, project);
  for (ir::Function &function : program.functions)
    if (includers.size() > 1 && !function.hasCallers &&
        program.sites[function.site].place.path == program.subject)
      function.doubt = "several files include this header, and only one was searched for callers";
  CheckResult checked = runChecks(program, checks);
  for (Finding &finding : checked.findings)
    if (own.contains(finding.place.path))
      result.findings.push_back(std::move(finding));
  sortAndDeduplicate(result.findings);

  llvm::append_range(checked.gaps, unit->gaps);
  llvm::sort(checked.gaps);
  for (const Note &gap : checked.gaps)
    if (const std::string reason = reasonFor(gap, result.path);
        own.contains(gap.place.path) && !llvm::is_contained(result.reasons, reason))
      result.reasons.push_back(reason);
  if (!result.reasons.empty())
    result.status = FileStatus::Partial;
  return result;
}

} // namespace cuvet
