#include "tool/grade/Grader.h"

#include "tool/check/Inputs.h"
#include "tool/confirm/Verdicts.h"
#include "tool/frontend/text/Tokens.h"
#include "tool/grade/Charges.h"
#include "tool/grade/Concerns.h"
#include "tool/grade/Outcomes.h"
#include "tool/grade/Sizes.h"
#include "tool/grade/Unfinished.h"
#include "tool/grade/intake/Sections.h"
#include "tool/grade/intake/Uploads.h"
#include "tool/grade/obstacles/Survey.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Files.h"
#include "tool/project/Words.h"
#include "tool/work/Workers.h"

#include <llvm/Support/Path.h>

namespace cuvet::grade {
namespace {

using llvm::StringRef;

constexpr std::size_t mostFilesChecked = 200;
constexpr std::size_t mostFilesNamed = 5;

/// What takes time to learn of a submission.
struct Evidence {
  /// A record with other fields is made anew.
  static constexpr const char *format = "3";

  std::string digest;
  std::vector<FileResult> files;
  std::vector<Finding> findings;
  std::vector<KernelAccount> kernels;
  std::vector<Obstacle> obstacles;
  Trial trial;
  CUVET_FIELDS(digest, files, findings, kernels, obstacles, trial)

  [[nodiscard]] bool isAnySkipped() const {
    return llvm::is_contained(llvm::map_range(files, std::mem_fn(&FileResult::status)),
                              FileStatus::Skipped);
  }

  /// Otherwise the machine may have been the cause, and another try may do better.
  [[nodiscard]] bool isSettled() const {
    return !trial.wasDisturbed && !isAnySkipped() && surveyFailure.empty();
  }

  std::string surveyFailure;
};

llvm::Expected<Evidence> examine(const Grader &grader, Bench &bench,
                                 llvm::ArrayRef<std::string> subjects, const std::string &scratch,
                                 const std::string &record) {
  const std::string digest = Evidence::format + grader.digest + bench.digest();
  if (const auto kept = grader.options.useCache ? readSealed(record) : std::nullopt;
      kept && StringRef(*kept).starts_with(fieldsAsText(digest)))
    return fieldsFromText<Evidence>(*kept);
  Options options = grader.options;
  options.limits.jobs = options.grade.isSingle ? options.limits.jobs : 1;
  auto report = bench.check(subjects, options);
  if (!report)
    return report.takeError();
  if (llvm::Error error = checkWithArguments(*report, bench, subjects, options, grader.rubric))
    return error;
  Evidence evidence{digest, std::move(report->files), std::move(report->findings),
                    std::move(report->kernels)};
  if (!evidence.isAnySkipped())
    evidence.surveyFailure =
        llvm::toString(surveyObstacles(bench, options).moveInto(evidence.obstacles));
  if (grader.trials) {
    // It may have to wait for the GPU.
    liftTimeLimit();
    evidence.trial = grader.trials->run(bench, evidence.findings, scratch);
  }
  if (!record.empty() && evidence.isSettled())
    writeSealed(record, fieldsAsText(evidence));
  return evidence;
}

/// The student's files with CUDA, and the starter's programs, which lead to them.
std::vector<std::string> subjectsOf(Bench &bench) {
  std::vector<std::string> subjects;
  for (const std::string &file : bench.all)
    if ((bench.own.contains(file) || (isSource(file) && definesMain(bench.textAt(file)))) &&
        seemsCuda(join(bench.root, "/", file)))
      subjects.push_back(file);
  return subjects;
}

/// Whether the student has written anything that there is to check. A file that cannot be read may
/// be.
bool hasWork(Bench &bench, const Starter &starter, llvm::ArrayRef<std::string> subjects) {
  return llvm::any_of(bench.own, [&](const std::string &file) {
    const std::vector<Bench::Source> sources = bench.sourcesIn(file);
    if (llvm::is_contained(subjects, file) &&
        (sources.empty() ||
         llvm::errorToBool(Texts().read(join(bench.root, "/", file)).takeError())))
      return true;
    return !subjects.empty() && llvm::any_of(sources, [&](const Bench::Source &source) {
      const bool isCuda = frontend::holdsCuda(source.text) ||
                          (!starter.files.empty() &&
                           (starter.files.contains(file) || source.text.contains("__device__")));
      return isCuda && !llvm::all_of(Outline(source.text).pieces, [&](const Outline::Piece &piece) {
               return starter.has(piece);
             });
    });
  });
}

std::string lackOf(const Inventory &inventory, const Starter &starter) {
  if (inventory.files.empty())
    return "it has no files, or only hidden ones";
  const auto names = llvm::to_vector_of<StringRef>(llvm::make_first_range(inventory.files));
  return join("there is no CUDA code ", starter.files.empty() ? "" : "beyond the starter's ",
              "in '", llvm::join(llvm::ArrayRef(names).take_front(mostFilesNamed), "', '"), "'",
              names.size() > mostFilesNamed ? " or its other files" : "");
}

/// A notebook often keeps the first try, above the cell that mends it.
void dropRewrittenCells(Evidence &evidence, Bench &bench, std::vector<std::string> &notes) {
  constexpr double nearlyAll = 0.8;
  for (const std::string &file : bench.own) {
    const std::vector<Bench::Source> cells = bench.sourcesIn(file);
    for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
      const StringRef name = llvm::sys::path::filename(cell->path);
      const auto later = std::find_if(cell + 1, cells.end(), [&](const Bench::Source &other) {
        return name != unnamedCell && llvm::sys::path::filename(other.path) == name &&
               shareKept(cell->text, other.text) >= nearlyAll &&
               keepsKernels(cell->text, other.text);
      });
      const auto isThere = [&](const auto &fault) { return fault.place.path == cell->path; };
      if (later != cells.end())
        std::erase_if(evidence.kernels, isThere);
      if (later != cells.end() && std::erase_if(evidence.findings, isThere) +
                                          std::erase_if(evidence.trial.observed, isThere) +
                                          std::erase_if(evidence.obstacles, isThere) >
                                      0)
        notes.push_back(join(spellPlace({cell->path}), " is not counted, since cell ",
                             splitCellPath(later->path).cell, " writes a new version of '", name,
                             "'"));
    }
  }
}

std::vector<KernelAccount> ownKernels(const Evidence &evidence, Bench &bench,
                                      const Starter &starter) {
  std::vector<KernelAccount> kernels = evidence.kernels;
  for (const Finding &observed : evidence.trial.observed)
    confirm::markFaulty(kernels, observed);
  std::map<std::string, Outline> outlines;
  std::erase_if(kernels, [&](const KernelAccount &kernel) {
    const std::string &path = kernel.place.path;
    if (!bench.own.contains(splitCellPath(path).file.str()))
      return true;
    const Outline &outline = outlines.try_emplace(path, bench.textAt(path)).first->second;
    const auto line = outline.lines.find(kernel.place.line);
    return line != outline.lines.end() && starter.has(outline.pieces[line->second.piece]);
  });
  return kernels;
}

/// A source of any name can be included.
void gatherTexts(Result &result, Bench &bench) {
  for (const std::string &file : bench.own)
    for (const Bench::Source &source : bench.sourcesIn(file))
      if (!source.text.empty())
        result.texts[source.path] = source.text;
  for (const Charge &charge : result.charges)
    if (const std::string &path = charge.finding.place.path;
        bench.own.contains(splitCellPath(path).file.str()))
      result.texts.try_emplace(path, bench.textAt(path));
  for (const auto &[path, text] : result.texts)
    reviewSource(result, {path, text});
}

} // namespace

Result Grader::grade(const Submission &submission, const std::string &scratch,
                     const std::string &record) const {
  Result result{.submission = submission, .points = rubric.points};
  const auto giveUp = [&](Status status, std::string cause) {
    result.status = status;
    result.concerns.push_back(std::move(cause));
    return result;
  };
  const Uploads uploads = Uploads::sort(submission.parts, starter.files);
  result.notes = uploads.notes;
  Inventory inventory = Inventory::of(uploads.parts, losses, scratch + "/archives");
  if (!inventory.refusal.empty())
    return giveUp(Status::Refused, inventory.refusal);
  result.digest = inventory.digest();
  arrange(inventory, starter.files);
  if (const auto sign = rubric.allowed.severalPrograms
                            ? std::nullopt
                            : signOfSeveralStudents(submission, inventory, starter.files))
    return giveUp(Status::Refused, *sign);
  llvm::append_range(result.notes, inventory.notes);
  result.concerns = inventory.damage;
  result.status = inventory.damage.empty() ? Status::Analysed : Status::Partial;

  auto bench = Bench::lay(scratch + "/submission", inventory.files, starter.files);
  if (!bench)
    return giveUp(Status::Failed, llvm::toString(bench.takeError()));
  const std::vector<std::string> subjects = subjectsOf(*bench);
  if (subjects.size() > mostFilesChecked)
    return giveUp(Status::Refused,
                  join("it has more than the limit of ", mostFilesChecked, " files with CUDA"));
  if (!hasWork(*bench, starter, subjects)) {
    result.status = Status::Corrupt;
    llvm::append_range(result.concerns, strayCode(*bench));
    return result.concerns.empty() ? giveUp(Status::Empty, lackOf(inventory, starter)) : result;
  }

  auto evidence = examine(*this, *bench, subjects, scratch, record);
  if (!evidence)
    return giveUp(Status::Failed, llvm::toString(evidence.takeError()));
  result.files = std::move(evidence->files);
  dropRewrittenCells(*evidence, *bench, result.notes);
  result.charges =
      chargesFor(evidence->findings, evidence->trial.observed, *bench, starter, rubric);
  result.kernels = ownKernels(*evidence, *bench, starter);
  if (trials) {
    result.trial = std::move(evidence->trial);
    judgeTests(result, rubric);
  }
  reviewOutcome(result, *bench);
  reviewObstacles(result, evidence->obstacles, *bench, starter, rubric);
  if (!evidence->surveyFailure.empty())
    result.concerns.push_back("cuvet " + evidence->surveyFailure);
  llvm::append_range(result.concerns, strayCode(*bench));
  if (result.status == Status::Analysed)
    llvm::append_range(result.concerns, idleKernels(*bench));
  reviewUploads(result, uploads.doubts);
  gatherTexts(result, *bench);
  if (rubric.points && result.wasAnalysed())
    result.left = deduct(result, rubric);
  return result;
}

} // namespace cuvet::grade
