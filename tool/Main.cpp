// Picks the command, and turns its outcome into an exit status.
#include "tool/Explain.h"
#include "tool/check/CheckCommand.h"
#include "tool/project/Project.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/raw_ostream.h>

namespace {

using llvm::StringRef;

enum ExitStatus : std::uint8_t { Clean = 0, Findings = 1, Failure = 2 };

constexpr StringRef usage =
    R"(cuvet finds the mistakes in CUDA programs that compile cleanly and then print garbage.

Usage:
  cuvet check [OPTIONS] PATH... [-- COMPILER FLAGS]   check files, and the .cu and .cuh files in folders
  cuvet explain [CHECK]                               show a check's manual page, or list the checks
  cuvet --help | --version

Options of check:
  --format text|json    the form of the report (default: text)
  -o, --output FILE     write the report to FILE
  --enable LIST         turn on checks or groups, separated by commas, or 'all'
  --disable LIST        turn them off; later options win
  -j, --jobs N          files to analyse at once (default: one for each processor)
  --timeout SECONDS     skip a file that takes longer than this (default: 60)
  --cuda-path FOLDER    the CUDA toolkit whose headers to use, or 'none' for cuvet's own
  --no-cache            neither read nor write precompiled headers

Compiler flags are Clang's, such as -I FOLDER, -D NAME=VALUE and -std=c++20.
Exit status: 0 nothing to report, 1 findings, 2 cuvet could not do its job.
)";

bool asksForHelp(StringRef argument) { return argument == "--help" || argument == "-h"; }

llvm::Expected<ExitStatus> print(const llvm::Twine &text) {
  llvm::outs() << text;
  return Clean;
}

llvm::Expected<ExitStatus> check(llvm::ArrayRef<char *> arguments) {
  auto options = cuvet::CheckOptions::parse(arguments);
  if (!options)
    return options.takeError();
  if (options->wantsHelp)
    return print(usage);
  auto hasFindings = cuvet::runCheck(*options);
  if (!hasFindings)
    return hasFindings.takeError();
  return *hasFindings ? Findings : Clean;
}

llvm::Expected<ExitStatus> run(llvm::ArrayRef<char *> arguments) {
  if (arguments.empty())
    return llvm::createStringError(
        "name a command, as in 'cuvet check FILE.cu'; see 'cuvet --help'");
  const StringRef command = arguments.front();
  if (command == "check")
    return check(arguments);
  if (command == "help" || llvm::any_of(arguments, asksForHelp))
    return print(usage);
  if (command == "--version")
    return print("cuvet " CUVET_VERSION " (Clang " LLVM_VERSION_STRING ")\n");
  if (cuvet::isCudaFile(command))
    return llvm::createStringError("name a command first, as in 'cuvet check " + command + "'");
  if (command != "explain")
    return llvm::createStringError("unknown " +
                                   llvm::Twine(command.starts_with("-") ? "option" : "command") +
                                   " '" + command + "'; see 'cuvet --help'");
  if (llvm::Error error = cuvet::runExplain(arguments.drop_front()))
    return error;
  return Clean;
}

} // namespace

int main(int argc, char **argv) {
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
