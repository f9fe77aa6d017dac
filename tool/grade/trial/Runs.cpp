#include "tool/grade/trial/Runs.h"

#include "tool/confirm/Verdicts.h"
#include "tool/run/Process.h"
#include "tool/run/RunCommand.h"

#include <llvm/Support/FileSystem.h>

#include <fstream>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cuvet::grade {
namespace {

/// Sends a stream to a new file, which has no name that a program could find.
void capture(int stream, const run::Machine &machine) {
  const std::string name = machine.scratch("output");
  const int file = open(name.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_APPEND, S_IRUSR | S_IWUSR);
  unlink(name.c_str());
  dup2(file, stream);
  close(file);
}

std::string captured(int stream, std::uint64_t mostBytes) {
  struct stat status{};
  fstat(stream, &status);
  std::string text(std::min<std::uint64_t>(status.st_size, mostBytes), '\0');
  text.resize(std::max<ssize_t>(pread(stream, text.data(), text.size(), 0), 0));
  return text;
}

void addOnce(std::vector<std::string> &texts, std::string text) {
  if (!llvm::is_contained(texts, text))
    texts.push_back(std::move(text));
}

std::optional<run::Observations> runOnce(Reply &reply, const Job &job, const run::Machine &machine,
                                         const std::string &program, const TestInput &input) {
  const Options options{.checks = {job.checks.begin(), job.checks.end()},
                        .program = program,
                        .programArguments = input.arguments,
                        .input = machine.scratch("input"),
                        .kernels = job.kernels,
                        .programSeconds = input.seconds,
                        .shadowMebibytes =
                            job.isOnCpu() ? cpuMemory::forChecks * job.run.mebibytes : 0};
  std::ofstream(options.input, std::ios::binary) << input.text;
  Trial &trial = reply.trial;
  auto seen = run::observe(options, machine, confirm::suspectsIn(reply.findings), false);
  run::killChildren();
  if (!seen) {
    trial.problems.push_back(llvm::toString(seen.takeError()));
    return std::nullopt;
  }
  const RunSummary &summary = seen->summary;
  trial.hasRun = true;
  trial.wasObserved |= summary.processes > 0;
  trial.wasDisturbed |= wasInterrupted(summary.end);
  if (trial.end.kind == ProcessEnd::Kind::Exited && trial.end.number == 0)
    trial.end = summary.end;
  // A GPU's run is watched only in part, but the CPU device leaves out nothing unless it must.
  const bool isAmiss = job.isOnCpu() && summary.end.kind == ProcessEnd::Kind::Exited;
  if (summary.processes > 0)
    for (const std::string &gap : summary.unchecked)
      addOnce(isAmiss ? trial.problems : trial.notes, "not checked: " + gap);
  return std::move(*seen);
}

std::vector<Finding> judge(std::vector<Finding> findings, run::Observations seen) {
  Report report{.findings = std::move(findings)};
  confirm::merge(report, std::move(seen));
  return std::move(report.findings);
}

/// The job's findings come first, and then those that only a run showed.
void keep(Reply &reply, std::vector<Finding> findings) {
  reply.trial.observed.assign(findings.begin() + std::ssize(reply.findings), findings.end());
  findings.resize(reply.findings.size());
  reply.findings = std::move(findings);
}

/// Of several runs' verdicts, the one that tells the most stands.
bool tellsMore(Verdict verdict, Verdict other) {
  constexpr std::array order{Verdict::Confirmed, Verdict::NotObservable, Verdict::NotReproduced,
                             Verdict::NotReached, Verdict::Untried};
  return llvm::find(order, verdict) < llvm::find(order, other);
}

} // namespace

void runPrograms(Reply &reply, const Job &job, const run::Machine &machine,
                 llvm::ArrayRef<std::string> programs) {
  capture(STDOUT_FILENO, machine);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  // The programs write to one set of journals, so the last look at those sees them all.
  std::optional<run::Observations> seen;
  for (const std::string &program : programs)
    if (auto latest = runOnce(reply, job, machine, program, job.run.input))
      seen = std::move(latest);
  reply.trial.output = captured(STDOUT_FILENO, 2 * mostTextKept);
  if (!seen)
    return;
  for (const std::string &lack : seen->summary.unsupported)
    reply.trial.problems.push_back("it needs a GPU: " + lack);
  keep(reply, judge(reply.findings, std::move(*seen)));
}

void runTests(Reply &reply, const Job &job, const run::Machine &machine,
              const std::string &program) {
  std::vector<Finding> known = reply.findings;
  for (const TestInput &input : job.tests) {
    std::ignore = llvm::sys::fs::remove_directories(machine.scratch("journals"));
    capture(STDOUT_FILENO, machine);
    capture(STDERR_FILENO, machine);
    auto seen = runOnce(reply, job, machine, program, input);
    if (!seen)
      break;
    TestRun run{.end = seen->summary.end,
                .output = captured(STDOUT_FILENO, job.mostOutput + 1),
                .errors = captured(STDERR_FILENO, 2 * mostTextKept),
                .unsupported = seen->summary.unsupported};
    run.isWhole = run.output.size() <= job.mostOutput;
    const std::size_t earlier = known.size();
    for (auto &&[index, finding] : llvm::enumerate(judge(known, std::move(*seen)))) {
      const bool isFromSource = index < reply.findings.size();
      if (isFromSource || finding.verdict == Verdict::Confirmed)
        run.sightings.push_back({finding.check, finding.place, finding.verdict});
      // A finding without a line is matched by no verdict.
      const auto isSame = [&](const Finding &other) {
        return other.check == finding.check && other.place == finding.place;
      };
      if (index >= earlier && llvm::none_of(known, isSame))
        known.push_back(std::move(finding));
      else if (isFromSource && tellsMore(finding.verdict, known[index].verdict))
        known[index] = std::move(finding);
    }
    reply.trial.tests.push_back(std::move(run));
  }
  keep(reply, std::move(known));
}

} // namespace cuvet::grade
