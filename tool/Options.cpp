#include "tool/Options.h"

#include "checks/finding/Catalogue.h"
#include "checks/finding/DeviceLimits.h"
#include "checks/finding/Finding.h"

#include <llvm/Support/Threading.h>

namespace cuvet {
namespace {

using llvm::createStringError;
using llvm::Error;

Error settleGrading(Options &options) {
  GradeOptions &grade = options.grade;
  const bool isAutograder = grade.format != GradeOptions::Format::Pages;
  if (options.paths.empty())
    return createStringError(grade.merges ? "name the shards' output folders after --merge"
                                          : "name the class's folder or archive, as in 'cuvet "
                                            "grade submissions.zip --output graded'");
  if (options.paths.size() > 1 && !grade.merges)
    return createStringError(
        "'cuvet grade' takes one folder or archive, which holds all the submissions");
  if (options.output.empty() || (options.output == "-" && !isAutograder))
    return createStringError("name a folder for the results, as in '--output graded'");
  if (grade.dropsRoot && grade.needsSandbox)
    return createStringError("--drop-root goes with --no-sandbox");
  if (grade.merges && (grade.shards > 1 || grade.confirms || grade.hasHintsOnly || grade.isSingle ||
                       options.device || !grade.needsSandbox || !grade.rubric.empty() ||
                       !grade.starter.empty() || !options.choices.empty()))
    return createStringError(
        "--merge only joins what the shards wrote; give the other options to each shard");
  if (isAutograder && (grade.merges || grade.shards > 1))
    return createStringError("an autograder's format is for one submission, so it goes with "
                             "neither --shard nor --merge");
  grade.isSingle |= isAutograder;
  return Error::success();
}

Error checkTogether(const Options &options, Command command) {
  if (options.isDryRun && !options.wantsFixes)
    return createStringError("--dry-run goes with --fix");
  if (!options.standardInputName.empty() && (options.wantsFixes || !options.revision.empty()))
    return createStringError("--fix and --diff work on files, not on the standard input");
  if (!options.newBaselineFile.empty() && (options.wantsFixes || !options.revision.empty()))
    return createStringError("--write-baseline records all findings as they are, so it goes with "
                             "neither --fix nor --diff");
  if (options.dumpsIr &&
      (options.traces || options.wantsFixes || !options.newBaselineFile.empty() ||
       options.output != "-" || options.format != Options::Format::Text))
    return createStringError(
        "--dump-ir runs no check and prints to the standard output, so it goes with none of "
        "--trace, --fix, --write-baseline, --output and --format");
  if (options.showsStatistics && options.format != Options::Format::Text)
    return createStringError(
        "--statistics is a table for people, so it goes only with --format text");
  if (options.checks.empty())
    return createStringError("every check is disabled");
  if (const auto &block = options.stated.block;
      block && (*block)[0] * (*block)[1] * (*block)[2] > limits::threadsPerBlock)
    return createStringError("--block has more threads than a GPU allows, which is " +
                             llvm::Twine(limits::threadsPerBlock));
  if (command == RunCommand && llvm::none_of(catalogue, [&](const CheckInfo &check) {
        return options.checks.contains(check.id) &&
               check.where >= (options.device == Device::Cpu ? CheckInfo::Cpu : CheckInfo::Both);
      }))
    return createStringError(
        "the checks that are enabled are made only by 'cuvet check' and 'cuvet confirm'");
  return Error::success();
}

} // namespace

llvm::Expected<Options> Options::parse(Command command, llvm::ArrayRef<char *> arguments) {
  Options options;
  options.limits.jobs = llvm::hardware_concurrency().compute_thread_count();
  options.output = command == RunCommand ? "" : "-";
  options.programSeconds = command == RunCommand ? 0 : 60;
  options.configFile = command == CheckCommand || command == ServerCommand ? "" : "none";
  llvm::ArrayRef<char *> rest;
  if (Error error = readOptions(options, command, arguments).moveInto(rest))
    return error;
  if (options.wantsHelp)
    return options;
  if (command == GradeCommand)
    if (Error error = settleGrading(options))
      return error;
  if (command == RunCommand && rest.empty())
    return createStringError("name the program to run, as in 'cuvet run -- ./a.out'");
  if (command == ServerCommand && !options.paths.empty())
    return createStringError("'cuvet server' takes no files; the editor names them");
  if (command == CheckCommand && std::erase(options.paths, "-") > 0 &&
      options.standardInputName.empty())
    options.standardInputName = "stdin.cu";
  if (!options.standardInputName.empty())
    std::erase(options.paths, options.standardInputName);
  if (command == RunCommand)
    options.program = rest.consume_front();
  else if (command != ServerCommand && options.paths.empty() && options.standardInputName.empty())
    return createStringError(command == CheckCommand
                                 ? "name the files or folders to check, as in 'cuvet check src'"
                                 : "name the program's sources, as in 'cuvet confirm main.cu'");
  llvm::append_range((command & (RunCommand | ConfirmCommand)) != 0 ? options.programArguments
                                                                    : options.compilerFlags,
                     rest);
  options.checks = enabledChecks(options.choices);
  if (options.dumpsIr || options.traces) {
    options.limits.jobs = 1;
    options.limits.mayPrint = true;
  }
  // The diff takes the standard output.
  if (options.isDryRun && options.output == "-")
    options.output.clear();
  if (Error error = checkTogether(options, command))
    return error;
  return options;
}

} // namespace cuvet
