#include "tool/check/AnalyseUnit.h"

#include "checks/ir/Arguments.h"
#include "checks/ir/Link.h"
#include "checks/ir/Print.h"
#include "tool/check/ParseLoss.h"
#include "tool/check/RelatedUnits.h"
#include "tool/check/UnjudgedKernels.h"
#include "tool/filter/Faults.h"
#include "tool/fix/Cures.h"
#include "tool/project/Files.h"
#include "tool/project/PythonFiles.h"
#include "tool/project/Words.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet {
namespace {

using Unit = SharedWork::Unit;

constexpr std::size_t mostIncludersTried = 3;

/// A header or a fragment often makes sense only inside a file that includes it.
llvm::Expected<Unit> parseInContext(const UnitAnalyser &job,
                                    const frontend::Configuration &configuration,
                                    std::size_t &includerCount) {
  const std::string &path = job.subject.path;
  const auto parse = [&](const std::string &source) {
    return job.work.parse(source, configuration);
  };
  const bool isCompiled = !isHeader(path) && (job.work.setup.commands.lists(path) ||
                                              definesMain(job.work.project.texts.at(path)));
  if (isCompiled || isEmbedded(path) || job.subject.parts.size() > 1)
    return parse(job.subject.parts.back());

  const std::vector<std::string> includers = job.work.project.includers();
  std::optional<Unit> best;
  const auto isBetter = [&](const Unit &unit) {
    return !best || unit.errors.size() < best->errors.size();
  };
  const auto isSubjectSound = [&](const Unit &unit) {
    return llvm::none_of(unit.errors, [&](const Note &error) { return error.place.path == path; });
  };
  for (const std::string &includer : llvm::ArrayRef(includers).take_front(mostIncludersTried)) {
    auto unit = llvm::expectedToOptional(parse(includer));
    if (unit && unit->files.contains(path) && isBetter(*unit))
      best = std::move(unit);
    if (best && (best->errors.empty() || (isSubjectSound(*best) && best->gaps.empty())))
      break;
  }
  includerCount = includers.size();
  if (best && isSubjectSound(*best))
    return std::move(*best);
  auto alone = parse(path);
  if (alone && best && !isBetter(*alone))
    return std::move(*best);
  return alone;
}

void dumpIr(const ir::Program &program, const frontend::Configuration &configuration) {
  llvm::raw_ostream &out = llvm::outs();
  if (!configuration.description.empty())
    out << "; " << configuration.description << "\n\n";
  for (const ir::Function &function : program.functions)
    if (function.hasBody() && program.isInSubject(function)) {
      ir::print(out, program, function);
      out << '\n';
    }
  // A worker leaves without flushing.
  out.flush();
}

} // namespace

llvm::Expected<UnitAnalyser::Result>
UnitAnalyser::analyse(const frontend::Configuration &configuration) const {
  frontend::Configuration own = configuration;
  for (const std::string &part : llvm::drop_end(subject.parts))
    own.flags.preprocessor.insert(own.flags.preprocessor.end(), {"-include", part});
  std::size_t includerCount = 0;
  auto unit = parseInContext(*this, own, includerCount);
  if (!unit)
    return unit.takeError();

  // Findings are for this file and its headers. Of the files that are linked in to explain it,
  // only those count that it has a part in.
  ir::Program &program = unit->program;
  const std::set<std::string> files =
      program.sources.front() == subject.path ? unit->files : std::set{subject.path};
  // Python compiles each string by itself.
  if (isEmbedded(subject.path))
    ir::link(program);
  else
    linkRelatedUnits(*unit, work, configuration);
  for (ir::Function &function : program.functions)
    if (includerCount > 1 && !function.hasCallers && program.isInSubject(function))
      function.doubt = "several files include this one, and only one was searched for callers";
  if (!work.options.statedArguments.empty())
    ir::giveArguments(program, work.options.statedArguments);
  if (work.options.dumpsIr)
    dumpIr(program, configuration);
  CheckResult checked = work.options.dumpsIr ? CheckResult{} : work.runChecks(*unit);

  Result result{.leftOut = unit->leftOut,
                .isRefused = llvm::is_contained(
                    llvm::map_range(unit->errors, std::mem_fn(&Unit::Error::kind)),
                    Unit::Error::Kind::Refusal)};
  addFixes(checked.findings, {work.project.texts, unit->files, work.options.roles});
  for (Finding &finding : checked.findings)
    (files.contains(finding.place.path) || hasPartIn(finding, subject.path)
         ? result.outcome.findings
         : result.outcome.elsewhere)
        .push_back(std::move(finding));
  FileKernels &kernels = result.outcome.kernels;
  for (KernelAccount &kernel : checked.kernels)
    (files.contains(kernel.place.path) ? kernels.own : kernels.linked).push_back(std::move(kernel));
  kernels.unjudged = findUnjudgedKernels(*unit, files, kernels.own, work.project.texts);
  llvm::append_range(unit->gaps, checked.gaps);
  std::erase_if(unit->gaps, [&](const Note &gap) { return !files.contains(gap.place.path); });
  assessParseLoss(*unit, work.options.suggestsFlags, result.outcome);
  return result;
}

} // namespace cuvet
