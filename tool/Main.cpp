// Picks the command, and turns its outcome into an exit status.
#include "tool/Explain.h"
#include "tool/check/CheckCommand.h"
#include "tool/confirm/ConfirmCommand.h"
#include "tool/cpu/Nvcc.h"
#include "tool/grade/GradeCommand.h"
#include "tool/grade/trial/Inside.h"
#include "tool/grade/trial/Job.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/report/Output.h"
#include "tool/run/RunCommand.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>

namespace {

using llvm::StringRef;

enum ExitStatus : std::uint8_t { Clean = 0, Findings = 1, Failure = 2 };

constexpr StringRef usage =
    R"(cuvet finds the mistakes in CUDA programs that compile cleanly and then print garbage.

Usage:
  cuvet check [OPTIONS] PATH... [-- COMPILER FLAGS]   check files, notebooks and folders; - is standard input
  cuvet run [OPTIONS] -- PROGRAM [ARGUMENTS]          watch a built program run
  cuvet confirm [OPTIONS] SOURCE... [-- ARGUMENTS]    check, build and run, and give each finding a verdict
  cuvet grade [OPTIONS] FOLDER_OR_ZIP --output DIR    write feedback for a class, and an overview
  cuvet nvcc --device cpu NVCC-ARGUMENTS              build for the CPU device, as in a makefile
  cuvet explain [CHECK]                                show a check's manual page, or list the checks
  cuvet --help | --version | --cmake-dir

Options:
  --format FORMAT       text (default), json, sarif, github or gitlab
  --fail-on LEVEL       exit with 1 for an 'error', also a 'warning' (default), or 'never'
  -o, --output FILE     write the report to FILE (default: standard output; for run, standard error)
  --enable LIST         turn on checks or groups, separated by commas, or 'all'; the group
                        'scale' and 'performance' have hints, off by default
  --disable LIST        turn them off; later options win
  --timeout SECONDS     check: skip a file that takes more processor time; run and confirm: stop the
                        program (default: 60, and for run none)
  --cuda-path FOLDER    the CUDA toolkit to use; for check, 'none' takes cuvet's own headers

Options of check, confirm and grade:
  -j, --jobs N          files to analyse at once (default: one for each processor)
  --no-cache            neither read nor write cached headers and results
  --strict              exit with 1 if a file is only partly analysed (not for grade)
  --show-kernels        list each kernel, with what is known of its bounds and races (not for grade)
  --require LEVEL       exit with 1 if a kernel is less than 'sampled', or 'proved' (not for grade)

Options of check:
  --fix                     mend the findings whose cure is certain; with --dry-run, print the diff
  --only-cuda               act as a hook: of named files that hold no CUDA, check only what they
                            break; and report what the uncommitted changes break in other files
  --write-baseline FILE     accept the present findings and partial files, and record them in FILE
  --baseline FILE           leave out what FILE records
  --diff REF                report only what is new since REF, as in origin/main, or touches a changed line
  --config FILE             use it, or 'none', instead of the .cuvet.yaml nearest above each file
  -p, --build-path FOLDER   take flags from its compile_commands.json, or 'none' (default: look for one)
  --stdin-filename FILE     check the standard input as if it were FILE
  --arch NAME               the GPU whose limits and __CUDA_ARCH__ apply, as in sm_86 (default: any)
  --grid X[,Y[,Z]], --block X[,Y[,Z]]   the launch of kernels whose own is out of sight
  --dump-ir, --trace        print the code as cuvet reads it, or the steps of its analysis

Options of run and confirm:
  --device gpu|cpu      where the kernels run (default: a GPU; to build sources, the CPU if there is none)
  --kernels WHICH       the launches to watch: 'auto' (default) is all until watching has taken 5 s, and
                        then the 'first' few of each kernel and shape; or 'all', 'none', or all those
                        of kernels that match patterns, as in 'scan*,reduce'
  --shadow-memory MIB   GPU memory for finding races (default: what is needed, up to half of the free)
  --stdin FILE          the program's input

Options of confirm:
  --binary PROGRAM      run this, instead of building the sources
  --reproducer FOLDER   keep the programs that show the findings of sources without a main
  -I FOLDER, -D NAME=VALUE, --std c++20   for the check and the build
  -l LIBRARY, -L FOLDER, --nvcc-flag FLAG   for the build

Options of grade, beside --device, --arch, --grid, --block, --kernels and -- COMPILER FLAGS:
  --starter FOLDER      the course's headers and harness, whose faults are not the students'
  --rubric FILE         points, deductions, tests, and how to build and run
  --hints-only          leave the cures out of the feedback
  --confirm             build and run each submission in a sandbox, as a rubric's tests do unasked;
                        --timeout is then the program's
  --no-sandbox          run them with your own rights, or with --drop-root as a user that owns nothing
  --single              the input is one submission, not a class
  --format gradescope, --format prairielearn   write one submission's results.json
  --shard K/N           grade every Nth submission, from the Kth
  --merge DIR...        join the shards' output folders into --output

The compiler flags of check are nvcc's or Clang's, such as -I FOLDER, -D NAME=VALUE and -arch=sm_90.
Exit status: 0 nothing to report, 1 findings, 2 cuvet could not do its job, as when it skipped a file.
)";

bool asksForHelp(StringRef argument) { return argument == "--help" || argument == "-h"; }

llvm::Expected<ExitStatus> print(const llvm::Twine &text) {
  llvm::outs() << text;
  return Clean;
}

llvm::Expected<ExitStatus> statusOf(llvm::Error error) {
  if (error)
    return error;
  return Clean;
}

llvm::Expected<ExitStatus> examine(cuvet::Command command, llvm::ArrayRef<char *> arguments) {
  auto options = cuvet::Options::parse(command, arguments);
  if (!options)
    return options.takeError();
  if (options->wantsHelp)
    return print(usage);
  if (command == cuvet::GradeCommand) {
    auto isFailing = cuvet::runGrade(std::move(*options));
    if (!isFailing)
      return isFailing.takeError();
    return *isFailing ? Findings : Clean;
  }
  if (options->dumpsIr)
    return statusOf(cuvet::runDumpIr(*options));
  if (llvm::Error error = cuvet::checkOutput(*options))
    return error;
  auto report = command == cuvet::CheckCommand ? cuvet::runCheck(*options)
                : command == cuvet::RunCommand ? cuvet::runProgram(*options)
                                               : cuvet::runConfirm(*options);
  if (!report)
    return report.takeError();
  if (llvm::Error error = cuvet::writeReport(*report, *options))
    return error;
  const auto &run = report->run;
  if (run && !run->unsupported.empty())
    return Failure;
  if (llvm::any_of(report->findings,
                   [&](const cuvet::Finding &f) { return f.severity <= options->failsOn; }))
    return Findings;
  const auto hasFile = [&](cuvet::FileStatus status) {
    return llvm::any_of(report->files, [&](const cuvet::FileResult &file) {
      return file.status == status && !file.isAccepted;
    });
  };
  if (hasFile(cuvet::FileStatus::Skipped))
    return Failure;
  if (options->isStrict && hasFile(cuvet::FileStatus::Partial))
    return Findings;
  if (llvm::any_of(report->kernels,
                   [&](const cuvet::KernelAccount &kernel) { return report->fallsShort(kernel); }))
    return Findings;
  if (run && run->lacksMain)
    return Clean;
  // A run that was not seen, or not to its end, must not pass for a clean one.
  return run && (run->processes == 0 || run->end.kind != cuvet::ProcessEnd::Kind::Exited) ? Failure
                                                                                          : Clean;
}

/// Its errors are a compiler's, and are printed as they are.
llvm::Expected<ExitStatus> compile(llvm::ArrayRef<char *> arguments) {
  const std::vector<std::string> words(arguments.begin(), arguments.end());
  const std::size_t taken = words.size() > 1 && words[0] == "--device" && words[1] == "cpu" ? 2
                            : !words.empty() && words[0] == "--device=cpu"                  ? 1
                                                                                            : 0;
  if (taken == 0)
    return llvm::createStringError(
        "'cuvet nvcc' builds for the CPU device, so '--device cpu' comes first; "
        "for a GPU, build with 'nvcc -g -lineinfo'");
  llvm::Error error = cuvet::cpu::standInForNvcc({words.begin() + taken, words.end()});
  if (!error)
    return Clean;
  llvm::errs() << llvm::toString(std::move(error)) << '\n';
  return Failure;
}

llvm::Expected<ExitStatus> run(llvm::ArrayRef<char *> arguments) {
  if (arguments.empty())
    return llvm::createStringError(
        "name a command, as in 'cuvet check FILE.cu'; see 'cuvet --help'");
  const StringRef command = arguments.front();
  if (command == "check")
    return examine(cuvet::CheckCommand, arguments);
  if (command == "run")
    return examine(cuvet::RunCommand, arguments);
  if (command == "confirm")
    return examine(cuvet::ConfirmCommand, arguments);
  if (command == "grade")
    return examine(cuvet::GradeCommand, arguments);
  if (command == cuvet::grade::trialCommand && arguments.size() == 2)
    return statusOf(cuvet::grade::runTrial(arguments.back()));
  if (command == "nvcc" && llvm::none_of(arguments, asksForHelp))
    return compile(arguments.drop_front());
  if (command == "help" || llvm::any_of(arguments, asksForHelp))
    return print(usage);
  if (command == "--version")
    return print("cuvet " CUVET_VERSION " (Clang " LLVM_VERSION_STRING ")\n");
  if (command == "--cmake-dir")
    return print(cuvet::installedTree() + "/share/cmake/cuvet\n");
  if (cuvet::isCudaFile(command))
    return llvm::createStringError("name a command first, as in 'cuvet check " + command + "'");
  if (command != "explain")
    return llvm::createStringError("unknown " +
                                   llvm::Twine(command.starts_with("-") ? "option" : "command") +
                                   " '" + command + "'; see 'cuvet --help'");
  return statusOf(cuvet::runExplain(arguments.drop_front()));
}

} // namespace

int main(int argc, char **argv) {
  // A file that would pass its size limit is then an error like a full disk's.
  std::signal(SIGXFSZ, [](int) {});
  auto status = run(llvm::ArrayRef(argv, argc).drop_front());
  llvm::outs().flush();
  if (status && llvm::outs().has_error())
    status = llvm::createStringError("cannot write the report: " + llvm::outs().error().message());
  llvm::outs().clear_error();
  if (status)
    return *status;
  llvm::errs() << "cuvet: error: " << llvm::toString(status.takeError()) << '\n';
  return Failure;
}
