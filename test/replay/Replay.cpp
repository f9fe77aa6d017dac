// replay RECORDING [SOURCE]: feeds recorded events to the trackers, and prints the report that
// `cuvet run` would; or with a source, the one that `cuvet confirm --format json` would.
#include "runtime/track/Tracker.h"
#include "tool/check/CheckCommand.h"
#include "tool/confirm/Verdicts.h"
#include "tool/project/Files.h"
#include "tool/report/Output.h"
#include "tool/run/Machine.h"

#include <fstream>

namespace {

using namespace cuvet;
using run::ProcessLog;

template <typename Events> struct Recorded;
template <typename... Events> struct Recorded<std::variant<Events...>> {
  using Type = std::variant<Events..., run::Located, run::Variable, ProcessEnd>;
};

class Replayer {
public:
  explicit Replayer(std::string folder) : folder(std::move(folder)) {}

  template <typename Event> void operator()(const Event &event) { tracker->on(event); }

  void operator()(const runtime::Started &event) {
    journal = runtime::Journal::create(folder);
    tracker = std::make_unique<runtime::Tracker>(*journal);
    tracker->on(event);
    symbols.emplace_back();
  }

  void operator()(run::Located located) {
    for (run::SourceFrame &frame : located.frames)
      frame.path = frame.isUsers ? absolutePath(frame.path) : frame.path;
    symbols.back().located[located.site] = located;
  }

  void operator()(run::Variable variable) {
    variable.declaration.path = absolutePath(variable.declaration.path);
    symbols.back().variables[variable.buffer] = variable;
  }

  void operator()(const ProcessEnd &event) { end = event; }

  run::Observations finish() {
    std::vector<ProcessLog> logs = ProcessLog::readAll(folder);
    for (auto &&[log, known] : llvm::zip_equal(logs, symbols)) {
      log.located = std::move(known.located);
      log.variables = std::move(known.variables);
    }
    return run::Observations::of(logs, end);
  }

private:
  std::string folder;
  std::unique_ptr<runtime::Journal> journal;
  std::unique_ptr<runtime::Tracker> tracker;
  /// For each process, in order.
  std::vector<ProcessLog> symbols;
  ProcessEnd end;
};

} // namespace

int main(int argc, char **argv) {
  const llvm::ExitOnError check("replay: ");
  const auto workspace = check(run::Workspace::create());
  Replayer replay(*workspace / "");
  std::ifstream recording(argc > 1 ? argv[1] : "");
  if (!recording ||
      !readRecords(recording, std::type_identity<Recorded<runtime::Event>::Type>{}, replay))
    check(llvm::createStringError(
        "the recording is missing or out of date; see docs/contributing.md"));
  run::Observations seen = replay.finish();

  Options options;
  Report report;
  if (argc > 2) {
    options = check(Options::parse(CheckCommand, llvm::ArrayRef(argv, argc).drop_front()));
    options.format = Options::Format::Json;
    report = check(runCheck(options));
    confirm::merge(report, std::move(seen));
  } else {
    report = {.findings = std::move(seen.findings), .run = std::move(seen.summary)};
  }
  check(writeReport(report, options));
}
