#include "tool/run/RunCommand.h"

#include "runtime/journal/KernelName.h"
#include "tool/project/Files.h"
#include "tool/run/Process.h"
#include "tool/run/symbols/Symbols.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

#include <fstream>

namespace cuvet::run {
namespace {

namespace fs = llvm::sys::fs;
namespace variables = runtime::environment;
using llvm::sys::Process;

/// For how long the default watches every launch. Watching must not use up a program's time-out.
std::uint64_t allowanceMilliseconds(const Options &options) {
  constexpr std::uint64_t usual = 5000;
  const std::uint64_t timeout = std::uint64_t{options.programSeconds} * 1000;
  return timeout ? std::min(usual, timeout / 4) : usual;
}

std::string disabledChecks(const Options &options) {
  std::string names;
  for (const CheckInfo &info : catalogue)
    if (!options.checks.contains(info.id))
      names += cuvet::join(info.name, ",");
  return names;
}

/// Puts `ours` beside what the variable has, before it if the user's is to win.
std::string extended(const char *variable, const std::string &ours, bool isFirst) {
  const std::string theirs = Process::GetEnv(variable).value_or("");
  return theirs.empty() ? ours : isFirst ? ours + ":" + theirs : theirs + ":" + ours;
}

/// The loader splits its list at spaces and colons, so an awkward path is reached through a link.
std::string preloadPath(const Machine &machine) {
  const auto isPlain = [](const std::string &path) {
    return path.find_first_of(" :") == std::string::npos;
  };
  std::string library = machine.shimFolder + "/libcuvet-heap.so";
  if (isPlain(library))
    return library;
  const std::string link = machine.scratch("libcuvet-heap.so");
  return isPlain(link) && !fs::create_link(library, link) ? link : "";
}

/// Keeps the events, with what the program's files said of them, for the tests to replay.
void record(const std::string &file, llvm::ArrayRef<ProcessLog> logs, ProcessEnd end) {
  std::ofstream out(file);
  for (const ProcessLog &log : logs) {
    out << std::ifstream(log.folder + "/" + runtime::eventsFile).rdbuf();
    for (const auto &[site, located] : log.located)
      writeRecord(out, located);
    for (const auto &[buffer, variable] : log.variables)
      writeRecord(out, variable);
  }
  writeRecord(out, end);
}

void noteWhatWasLeftOut(Observations &seen, const Options &options,
                        llvm::ArrayRef<ProcessLog> logs) {
  RunSummary &summary = seen.summary;
  const auto isRunning = [](const ProcessLog &log) {
    return log.all<runtime::Ended>().empty() &&
           llvm::any_of(log.all<runtime::Started>(), [](const runtime::Started &start) {
             return fs::exists(join("/proc/", start.process, "/exe"));
           });
  };
  if (llvm::any_of(logs, isRunning)) {
    summary.unchecked.emplace_back(
        "the program left a process running, which is not observed any further");
    seen.hasUntracedLaunches = true;
  }

  std::set<std::string> kernels;
  for (const Visit &visit : seen.visits)
    if (visit.ran > 0)
      kernels.insert(visit.kernel);
  if (runtime::arePatterns(options.kernels) && summary.patched == 0 && summary.processes > 0)
    summary.unchecked.push_back(
        "no kernel that ran matches '" + options.kernels + "'" +
        (kernels.empty() ? "" : "; these ran: " + llvm::join(kernels, ", ")));
}

} // namespace

llvm::Error checkInput(const Options &options) {
  if (options.input.empty())
    return llvm::Error::success();
  const std::error_code error = fs::is_directory(options.input)
                                    ? std::make_error_code(std::errc::is_a_directory)
                                    : fs::access(options.input, fs::AccessMode::Exist);
  return error ? llvm::createStringError("cannot read '" + options.input + "': " + error.message())
               : llvm::Error::success();
}

llvm::Expected<Observations> observe(const Options &options, const Machine &machine,
                                     const std::set<std::string> &suspects, bool keepsOutputFree) {
  const std::string journals = machine.scratch("journals");
  if (const std::error_code error = fs::create_directory(journals))
    return llvm::createStringError("cannot make '" + journals + "': " + error.message());
  Invocation invocation{
      .arguments = {options.program},
      .environment = {{"CUDA_INJECTION64_PATH", machine.shimFolder + "/libcuvet-shim.so"},
                      {variables::folder, journals},
                      {variables::sanitizer, machine.sanitizer},
                      {variables::kernels, options.kernels},
                      {variables::suspects, llvm::join(suspects, ",")},
                      {variables::disabled, disabledChecks(options)},
                      {variables::allowance, join(allowanceMilliseconds(options))},
                      {variables::shadowBytes, join(std::uint64_t{options.shadowMebibytes} << 20)}},
      .input = options.input,
      .sendsOutputToErrors = keepsOutputFree && options.output == "-",
      .seconds = options.programSeconds};
  llvm::append_range(invocation.arguments, options.programArguments);
  const bool isOnCpu = machine.device == Device::Cpu;
  if (!isOnCpu && options.kernels != "none")
    invocation.environment["PYTHONPATH"] =
        extended("PYTHONPATH", machine.shimFolder + "/pools", true);
  const std::string heap = isOnCpu ? "" : preloadPath(machine);
  if (!heap.empty()) {
    invocation.environment["LD_PRELOAD"] = extended("LD_PRELOAD", heap, false);
    // A program built with AddressSanitizer refuses to start behind a preloaded library.
    invocation.environment["ASAN_OPTIONS"] =
        extended("ASAN_OPTIONS", "verify_asan_link_order=0", true);
  }

  auto end = execute(invocation);
  if (!end)
    return end.takeError();
  std::vector<ProcessLog> logs = ProcessLog::readAll(journals);
  llvm::for_each(logs, symbolise);
  if (const auto file = Process::GetEnv(variables::record))
    record(*file, logs, *end);
  Observations seen = Observations::of(logs, *end);
  seen.summary.isOnCpu = isOnCpu;

  if (!machine.whyNoGpu.empty())
    seen.summary.notices.push_back("no GPU was used, because " +
                                   llvm::StringRef(machine.whyNoGpu).split(';').first.str());
  noteWhatWasLeftOut(seen, options, logs);
  if (heap.empty() && !isOnCpu)
    seen.summary.unchecked.emplace_back("the sizes of heap blocks, because the paths of both cuvet "
                                        "and TMPDIR have a space or a colon");
  std::erase_if(seen.findings, [&](const Finding &f) { return !options.checks.contains(f.check); });
  return seen;
}

} // namespace cuvet::run

llvm::Expected<cuvet::Report> cuvet::runProgram(const Options &options) {
  if (isCudaFile(options.program) && !llvm::sys::fs::can_execute(options.program))
    return llvm::createStringError(
        "'cuvet run' takes a built program; to build and run a source, use "
        "'cuvet confirm " +
        options.program + "'");
  if (llvm::Error error = run::checkInput(options))
    return error;
  auto machine = run::Machine::find(options.cudaPath, options.device.value_or(Device::Gpu));
  if (!machine)
    return machine.takeError();
  auto seen = run::observe(options, *machine, {}, false);
  if (!seen)
    return seen.takeError();
  return Report{.findings = std::move(seen->findings), .run = std::move(seen->summary)};
}
