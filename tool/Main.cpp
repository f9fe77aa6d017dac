// Picks the command, and turns its outcome into an exit status.
#include "tool/Explain.h"
#include "tool/Help.h"
#include "tool/check/CheckCommand.h"
#include "tool/confirm/ConfirmCommand.h"
#include "tool/cpu/Nvcc.h"
#include "tool/grade/GradeCommand.h"
#include "tool/grade/trial/Inside.h"
#include "tool/grade/trial/Job.h"
#include "tool/nvcc/Command.h"
#include "tool/pages/ReportPage.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/report/Output.h"
#include "tool/run/RunCommand.h"
#include "tool/server/Server.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>

namespace {

using llvm::StringRef;

enum ExitStatus : std::uint8_t { Clean = 0, Findings = 1, Failure = 2 };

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
    return statusOf(cuvet::runHelp(arguments.front()));
  if (command == cuvet::GradeCommand) {
    auto isFailing = cuvet::runGrade(std::move(*options));
    if (!isFailing)
      return isFailing.takeError();
    return *isFailing ? Findings : Clean;
  }
  if (command == cuvet::ServerCommand)
    return cuvet::server::serve(*options) ? Clean : Findings;
  if (options->dumpsIr)
    return statusOf(cuvet::runDumpIr(*options));
  if (llvm::Error error = cuvet::checkOutput(*options))
    return error;
  if (llvm::Error error = cuvet::checkPage(*options))
    return error;
  auto report = command == cuvet::CheckCommand ? cuvet::runCheck(*options)
                : command == cuvet::RunCommand ? cuvet::runProgram(*options)
                                               : cuvet::runConfirm(*options);
  if (!report)
    return report.takeError();
  if (llvm::Error error = cuvet::writeReport(*report, *options))
    return error;
  if (llvm::Error error = cuvet::writePage(*report, *options))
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

llvm::Expected<ExitStatus> statusOfCompiler(llvm::Expected<int> status) {
  if (!status)
    return status.takeError();
  return static_cast<ExitStatus>(*status); // NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange)
}

/// Its errors are a compiler's, and are printed as they are.
llvm::Expected<ExitStatus> compile(llvm::ArrayRef<char *> arguments) {
  StringRef device = arguments.empty() ? "" : arguments.front();
  if (device == "--device" && arguments.size() > 1) {
    device = arguments[1];
    arguments = arguments.drop_front(2);
  } else if (device.consume_front("--device=")) {
    arguments = arguments.drop_front();
  } else {
    device = "gpu";
  }
  const std::vector<std::string> words(arguments.begin(), arguments.end());
  if (device == "gpu")
    return statusOfCompiler(cuvet::nvcc::buildWithChecks(words));
  if (device != "cpu")
    return llvm::createStringError("--device takes 'gpu' or 'cpu', not '" + device + "'");
  llvm::Error error = cuvet::cpu::standInForNvcc(words);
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
  if (command == cuvet::nvcc::ciccCommand)
    return statusOfCompiler(cuvet::nvcc::standInForCicc({arguments.begin() + 1, arguments.end()}));
  if (command == "server")
    return examine(cuvet::ServerCommand, arguments);
  if (command == cuvet::grade::trialCommand && arguments.size() == 2)
    return statusOf(cuvet::grade::runTrial(arguments.back()));
  if (command == "nvcc" && llvm::none_of(arguments, asksForHelp))
    return compile(arguments.drop_front());
  if (command == "help" || asksForHelp(command))
    return statusOf(cuvet::runHelp(arguments.size() > 1 ? arguments[1] : ""));
  if (llvm::any_of(arguments, asksForHelp))
    return statusOf(cuvet::runHelp(command));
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
