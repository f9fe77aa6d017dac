#include "tool/fix/FixAll.h"

#include "tool/fix/Save.h"
#include "tool/fix/SourceText.h"

namespace cuvet {
namespace {

using llvm::Error;

/// One fix can uncover another, as a larger buffer does a short copy.
constexpr unsigned mostRounds = 8;

/// A file and a check.
using Kind = std::pair<std::string, CheckId>;

std::size_t countOf(const Report &report, const Kind &kind) {
  std::size_t count = 0;
  for (const Finding &finding : report.findings)
    if (finding.place.path == kind.first && finding.check == kind.second)
      count += finding.places();
  return count;
}

const FileResult &resultFor(const Report &report, const std::string &path) {
  return *std::ranges::find(report.files, path, &FileResult::path);
}

class Fixer {
public:
  Fixer(Report report, Recheck recheck) : current(std::move(report)), recheck(recheck) {}

  Error run() {
    for (unsigned round = 0; round < mostRounds; ++round) {
      std::map<Kind, unsigned> tried;
      const Texts texts = withFixes(tried);
      if (tried.empty())
        break;
      auto next = recheck(texts);
      if (!next)
        return next.takeError();
      if (!judge(*next, tried))
        continue;
      for (const auto &[kind, count] : tried)
        fixed[kind.first] += count;
      current = std::move(*next);
    }
    return Error::success();
  }

  /// Takes the offer of a fix from the findings whose fixes proved wrong, and says so.
  void explainRefusals(Report &report) const {
    for (Finding &finding : report.findings)
      if (refused.contains({finding.place.path, finding.check}))
        finding.fix.clear();
    for (const auto &[path, check] : refused)
      std::ranges::find(report.files, path, &FileResult::path)
          ->remarks.push_back(join("its ", nameOf(check),
                                   " findings were not fixed, since a check of the "
                                   "fixed text did not bear that out"));
  }

  Report current;
  std::map<std::string, unsigned> fixed;

private:
  Texts withFixes(std::map<Kind, unsigned> &tried) {
    std::map<std::string, std::vector<Edit>> edits;
    for (const Finding &finding : current.findings) {
      const Kind kind{finding.place.path, finding.check};
      if (finding.fix.empty() || refused.contains(kind))
        continue;
      ++tried[kind];
      llvm::append_range(edits[kind.first], finding.fix);
    }
    Texts texts = current.texts;
    for (const auto &[path, list] : edits)
      texts.hold(path, SourceText(path, current.texts.at(path)).edited(list));
    return texts;
  }

  /// Each fix must remove its finding, and leave no less of the file understood.
  bool judge(const Report &next, const std::map<Kind, unsigned> &tried) {
    const std::size_t before = refused.size();
    for (const auto &[kind, count] : tried) {
      const FileResult &was = resultFor(current, kind.first);
      const FileResult &is = resultFor(next, kind.first);
      if (is.status > was.status || is.reasons.size() > was.reasons.size() ||
          countOf(next, kind) + count > countOf(current, kind))
        refused.insert(kind);
    }
    return refused.size() == before;
  }

  Recheck recheck;
  std::set<Kind> refused;
};

} // namespace

void withdrawFixesOfIncludedFiles(Report &report) {
  for (Finding &finding : report.findings)
    if (!report.spellings.contains(finding.place.path))
      finding.fix.clear();
}

llvm::Expected<Report> fixAll(Report report, bool isDryRun, Recheck recheck) {
  Fixer fixer(report, recheck);
  if (Error error = fixer.run())
    return error;
  std::vector<Change> changes;
  for (const std::string &path : llvm::make_first_range(fixer.fixed))
    changes.push_back(
        {path, report.shown(path), report.texts.at(path), fixer.current.texts.at(path)});
  if (Error error = isDryRun ? printDiff(changes) : save(changes))
    return error;
  if (!isDryRun) {
    report = fixer.current;
    report.fixed = fixer.fixed;
  }
  fixer.explainRefusals(report);
  return report;
}

} // namespace cuvet
