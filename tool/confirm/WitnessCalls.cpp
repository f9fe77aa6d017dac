// Judges the findings of code without a `main`, each by a program that is written for it.
#include "tool/confirm/Build.h"
#include "tool/confirm/Reproducer.h"
#include "tool/confirm/Trial.h"
#include "tool/confirm/Verdicts.h"
#include "tool/confirm/Witnesses.h"
#include "tool/project/Files.h"
#include "tool/project/Reproducers.h"
#include "tool/project/Words.h"
#include "tool/project/WriteWhole.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet::confirm {
namespace {

using llvm::Error;
using llvm::StringRef;

/// How a kept program begins, which tells it from a file of the user's.
constexpr StringRef opening = "A program that cuvet wrote, to show this finding:";

std::string quotedForShell(StringRef word) {
  if (llvm::all_of(word,
                   [](char c) { return llvm::isAlnum(c) || StringRef("+-./=_").contains(c); }))
    return word.str();
  return cuvet::join("'", llvm::join(llvm::split(word, '\''), "'\\''"), "'");
}

bool isOverrun(const Finding &finding) {
  return llvm::is_contained(
      {CheckId::OutOfBounds, CheckId::MemcpySize, CheckId::SharedMemorySize, CheckId::AllocSize},
      finding.check);
}

/// Takes out what a run says of the program's own doing. Returns whether it overran something whose
/// size it had only guessed, after which nothing else can be believed.
bool dropOwnFaults(run::Observations &seen, const Reproducer &program, const std::string &path) {
  bool hasGuessedWrong = false;
  const auto isOwn = [&](const Finding &observed) {
    const auto mentions = [&](unsigned line) {
      return llvm::any_of(observed.notes, [&](const Note &note) {
        return note.place.path == path && note.place.line == line;
      });
    };
    const bool isAboutItsBuffer = mentions(program.allocatingLine);
    if (!isOverrun(observed))
      return observed.place.path == path ||
             (isAboutItsBuffer && infoOf(observed.check).group != CheckGroup::Kernel);
    const bool isGuess = observed.place.path == path ||
                         (isAboutItsBuffer && llvm::none_of(program.exactLines, mentions));
    hasGuessedWrong |= isGuess;
    return isGuess;
  };
  std::erase_if(seen.findings, isOwn);
  std::erase_if(seen.evidence, isOwn);
  return hasGuessedWrong;
}

Finding unobservable(Finding finding, const std::string &reason) {
  finding.verdict = Verdict::NotObservable;
  finding.notes.push_back({finding.place, reason});
  return finding;
}

class Caller {
public:
  Caller(Report &report, const std::string &nvcc, llvm::ArrayRef<std::string> sources,
         Options given, const run::Machine &machine, RunSummary &summary)
      : report(report), nvcc(nvcc), sources(sources), options(std::move(given)), machine(machine),
        summary(summary) {
    options.programArguments.clear();
    // An overrun of a guessed buffer must be seen, whichever checks the user wants.
    options.checks.insert({CheckId::OutOfBounds, CheckId::MemcpySize, CheckId::SharedMemorySize});
    // The rest of a library may need files that the witness does not.
    if (machine.device == Device::Gpu)
      llvm::append_range(options.nvccFlags,
                         std::array{"-Xcompiler=-ffunction-sections", "-Xlinker=--gc-sections"});
  }

  llvm::Expected<Finding> judge(const Finding &finding) {
    if (const std::string reason = obstacleTo(finding); !reason.empty())
      return unobservable(finding, "no program was written for this, because " + reason);
    // Equal indices would make threads meet, and different ones would lead out of a small buffer.
    const Filling filling = isOverrun(finding) ? Filling::Zeros : Filling::Positions;
    auto judged = attempt(finding, filling);
    if (!judged)
      return judged;
    if (judged->verdict == Verdict::Confirmed && filling == Filling::Zeros &&
        write(finding, filling).hasIntegerData) {
      auto again = attempt(finding, Filling::Ones);
      if (!again)
        return again;
      if (again->verdict != Verdict::Confirmed)
        *judged = unobservable(finding, "the overrun showed when the buffers' integers were 0 but "
                                        "not when they were 1, so those data may be its cause");
    }
    if (!options.reproducerFolder.empty())
      if (Error error = keep(*judged, filling))
        return error;
    return judged;
  }

private:
  /// A header is compiled by itself if the file that includes it is a program.
  [[nodiscard]] std::string includedFor(const Replay &replay) const {
    return definesMain(report.texts.at(replay.unit)) && !llvm::is_contained(sources, replay.unit)
               ? replay.file
               : replay.unit;
  }

  [[nodiscard]] std::string obstacleTo(const Finding &finding) const {
    const Replay &replay = finding.replay;
    if (!canBeConfirmed(finding))
      return "running it would not show such a fault";
    if (replay.kind == Replay::Kind::None)
      return "no call is known that leads here";
    if (replay.kind == Replay::Kind::Program)
      return join("its sizes come from the program in '", report.shown(replay.unit),
                  "'; name that program's sources too");
    if (replay.obstacle.empty() && !isSafeForNvcc(includedFor(replay)))
      return "the source's path has a character that nvcc would misread";
    return replay.obstacle;
  }

  [[nodiscard]] std::vector<std::string> linkedFor(const Replay &replay) const {
    std::vector<std::string> linked = sources.vec();
    std::erase(linked, includedFor(replay));
    return linked;
  }

  [[nodiscard]] Reproducer write(const Finding &finding, Filling filling) const {
    return Reproducer::write(finding.replay, filling, includedFor(finding.replay), {});
  }

  llvm::Expected<Finding> attempt(const Finding &finding, Filling filling) {
    const Reproducer program = write(finding, filling);
    const auto [entry, isNew] = outcomes.try_emplace(fieldsAsText(program.text, finding.kernel));
    Outcome &outcome = entry->second;
    if (isNew)
      if (Error error = buildAndRun(finding, program).moveInto(outcome))
        return error;
    if (!outcome.failure.empty())
      return unobservable(finding, outcome.failure);
    Finding judged = judgedBy(finding, outcome.seen, program.summary);
    if (const std::vector<std::string> &unset = finding.replay.unset;
        judged.verdict != Verdict::Confirmed && !unset.empty())
      return unobservable(judged, join("no argument is known to set the witness's '",
                                       llvm::join(unset, "' or '"), "'"));
    return judged;
  }

  struct Outcome {
    run::Observations seen;
    /// Why it says nothing of the finding.
    std::string failure;
  };

  llvm::Expected<Outcome> buildAndRun(const Finding &finding, const Reproducer &program) {
    const std::string path = machine.scratch("cuvet-witness.cu");
    if (Error error = writeWhole(path, [&](llvm::raw_ostream &out) { out << program.text; }))
      return llvm::createFileError(path, std::move(error));
    std::vector<std::string> files = linkedFor(finding.replay);
    files.insert(files.begin(), path);
    auto built = build(nvcc, files, options, machine);
    if (!built)
      return Outcome{.failure = "the program that cuvet wrote for this did not build: " +
                                firstCause(llvm::toString(built.takeError()))};
    for (const std::string &notice : built->notices)
      if (!llvm::is_contained(summary.notices, notice))
        summary.notices.push_back(notice);
    options.program = built->program;
    Outcome outcome;
    if (Error error = runTrial(options, "", finding, machine, summary).moveInto(outcome.seen))
      return error;
    if (dropOwnFaults(outcome.seen, program, path))
      outcome.failure = join("ran ", program.summary,
                             "; but it overran memory whose size cuvet had guessed, which says "
                             "nothing of this finding");
    return outcome;
  }

  Error keep(Finding &finding, Filling filling) {
    const std::string folder = canonicalPath(options.reproducerFolder);
    const auto fromFolder = [&](const std::string &file) {
      return relativePath(canonicalPath(file), folder);
    };
    const std::string stem = cuvet::join(llvm::sys::path::stem(finding.place.path), "-",
                                         finding.place.line, "-", nameOf(finding.check));
    const auto isTaken = [&](const std::string &name) {
      const std::string path = join(folder, "/", name);
      return kept.contains(name) || (llvm::sys::fs::exists(path) &&
                                     !Texts().at(path).starts_with(cuvet::join("// ", opening)));
    };
    std::string name = cuvet::join(stem, reproducerSuffix);
    for (unsigned number = 2; isTaken(name); ++number)
      name = cuvet::join(stem, "-", number, reproducerSuffix);
    kept.insert(name);

    std::vector<std::string> command{"nvcc", "-g", "-lineinfo", "-o", "witness", "./" + name};
    for (const std::string &source : linkedFor(finding.replay))
      command.push_back(fromFolder(source));
    for (StringRef flag : options.compilerFlags)
      command.push_back(flag.consume_front("-I") ? "-I" + fromFolder(flag.str()) : flag.str());
    llvm::append_range(command, options.nvccFlags);
    const std::string include = fromFolder(includedFor(finding.replay));
    if (!isSafeForNvcc(include))
      return llvm::createStringError("a program in '" + options.reproducerFolder +
                                     "' cannot include '" + include + "'; rename that");
    const std::vector<std::string> comment{
        opening.str(),
        join("  ", fromFolder(finding.place.path), ":", finding.place.line, ": ", finding.message,
             " [", nameOf(finding.check), "]"),
        join("It runs ", write(finding, filling).summary, "."),
        join("Verdict: ", nameOf(finding.verdict), "."),
        "",
        "Build it in this folder, and run it under a checker, since the fault may pass unseen:",
        "  " + llvm::join(llvm::map_range(command, quotedForShell), " "),
        "  cuvet run -- ./witness"};
    const std::string path = join(folder, "/", name);
    if (Error error = writeWhole(path, [&](llvm::raw_ostream &out) {
          out << Reproducer::write(finding.replay, filling, include, comment).text;
        }))
      return llvm::createFileError(path, std::move(error));
    finding.notes.push_back(
        {finding.place, join("the program is kept as '", shortPath(path), "'")});
    return Error::success();
  }

  Report &report;
  const std::string &nvcc;
  llvm::ArrayRef<std::string> sources;
  Options options;
  const run::Machine &machine;
  RunSummary &summary;
  /// By the program's text and the kernel that was watched.
  std::map<std::string, Outcome> outcomes;
  std::set<std::string> kept;
};

} // namespace

Error runWitnessCalls(Report &report, const std::string &nvcc, llvm::ArrayRef<std::string> sources,
                      const Options &options, const run::Machine &machine) {
  if (!options.reproducerFolder.empty())
    if (const std::error_code error = llvm::sys::fs::create_directories(options.reproducerFolder))
      return llvm::createStringError("cannot make the folder '" + options.reproducerFolder +
                                     "': " + error.message());
  RunSummary summary{.isOnCpu = machine.device == Device::Cpu, .lacksMain = true};
  Caller caller(report, nvcc, sources, options, machine, summary);
  for (Finding &finding : report.findings)
    if (Error error = caller.judge(finding).moveInto(finding))
      return error;
  report.run = std::move(summary);
  return Error::success();
}

} // namespace cuvet::confirm
