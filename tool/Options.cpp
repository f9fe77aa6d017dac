#include "tool/Options.h"

#include "checks/finding/Catalogue.h"
#include "checks/finding/DeviceLimits.h"
#include "checks/finding/Finding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Threading.h>

#include <getopt.h>

namespace cuvet {
namespace {

using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr unsigned everyCommand = CheckCommand | RunCommand | ConfirmCommand | GradeCommand;
constexpr unsigned readingCommands = CheckCommand | ConfirmCommand | GradeCommand;
constexpr unsigned runningCommands = RunCommand | ConfirmCommand;

struct LongOption {
  const char *name;
  int code;
  unsigned commands;
  int value = required_argument;
};

constexpr std::array longOptions{
    LongOption{"format", 'f', everyCommand},
    LongOption{"output", 'o', everyCommand},
    LongOption{"enable", 'e', everyCommand},
    LongOption{"disable", 'd', everyCommand},
    LongOption{"timeout", 't', everyCommand},
    LongOption{"cuda-path", 'c', everyCommand},
    LongOption{"fail-on", 'F', everyCommand},
    LongOption{"help", 'h', everyCommand, no_argument},
    LongOption{"jobs", 'j', readingCommands},
    LongOption{"no-cache", 'n', readingCommands, no_argument},
    LongOption{"strict", 'S', CheckCommand | ConfirmCommand, no_argument},
    LongOption{"grid", 'g', CheckCommand | GradeCommand},
    LongOption{"block", 'B', CheckCommand | GradeCommand},
    LongOption{"arch", 'a', CheckCommand | GradeCommand},
    LongOption{"build-path", 'p', CheckCommand},
    LongOption{"stdin-filename", 'N', CheckCommand},
    LongOption{"config", 'C', CheckCommand},
    LongOption{"baseline", 'K', CheckCommand},
    LongOption{"write-baseline", 'W', CheckCommand},
    LongOption{"diff", 'r', CheckCommand},
    LongOption{"fix", 'X', CheckCommand, no_argument},
    LongOption{"only-cuda", 'O', CheckCommand, no_argument},
    LongOption{"dry-run", 'y', CheckCommand, no_argument},
    LongOption{"kernels", 'k', runningCommands | GradeCommand},
    LongOption{"shadow-memory", 'm', runningCommands},
    LongOption{"stdin", 'i', runningCommands},
    LongOption{"binary", 'b', ConfirmCommand},
    LongOption{"std", 's', ConfirmCommand},
    LongOption{"nvcc-flag", 'x', ConfirmCommand},
    LongOption{"starter", 'T', GradeCommand},
    LongOption{"rubric", 'R', GradeCommand},
    LongOption{"shard", 'P', GradeCommand},
    LongOption{"merge", 'M', GradeCommand, no_argument},
    LongOption{"single", 'E', GradeCommand, no_argument},
    LongOption{"hints-only", 'H', GradeCommand, no_argument},
    LongOption{"confirm", 'G', GradeCommand, no_argument},
    LongOption{"no-sandbox", 'U', GradeCommand, no_argument}};

Error readCount(unsigned &count, StringRef option, StringRef value) {
  if (value.getAsInteger(10, count) || count == 0)
    return createStringError(option + " takes a whole number above 0, not '" + value + "'");
  return Error::success();
}

/// An unset variable in a script must not switch the option off.
Error readName(std::string &name, StringRef option, StringRef value) {
  if (value.empty() || value.starts_with("-"))
    return createStringError("the option '" + option + "' needs a value");
  name = value.str();
  return Error::success();
}

template <typename Format>
Error readFormat(Format &format, StringRef value, llvm::ArrayRef<StringRef> names) {
  const auto *found = llvm::find(names, value);
  if (found == names.end())
    return createStringError("unknown format '" + value + "'; the formats are " +
                             llvm::join(names, ", "));
  format = static_cast<Format>(found - names.begin());
  return Error::success();
}

Error readShape(std::optional<Triple> &shape, StringRef option, StringRef value,
                const Triple &most) {
  llvm::SmallVector<StringRef> parts;
  value.split(parts, value.contains('x') ? 'x' : ',');
  shape = Triple{1, 1, 1};
  for (const auto [axis, part] : llvm::enumerate(parts)) {
    if (axis >= shape->size() || part.trim().getAsInteger(10, (*shape)[axis]) || (*shape)[axis] < 1)
      return createStringError(
          option + " takes one to three whole numbers above 0, as in 256 or 16,16, not '" + value +
          "'");
    if ((*shape)[axis] > most[axis])
      return createStringError(option + " " + value + " is more than a GPU allows, which is " +
                               llvm::Twine(most[axis]) + " in " + llvm::Twine("xyz"[axis]));
  }
  return Error::success();
}

Error readShard(GradeOptions &grade, StringRef value) {
  const auto [shard, shards] = value.split('/');
  if (shard.getAsInteger(10, grade.shard) || shards.getAsInteger(10, grade.shards) ||
      grade.shard < 1 || grade.shard > grade.shards)
    return createStringError("--shard takes K/N, with K from 1 to N, not '" + value + "'");
  return Error::success();
}

Error apply(Options &options, Command command, int code, StringRef value, StringRef written) {
  switch (code) {
  case 1:
    options.paths.push_back(value.str());
    break;
  case 'f':
    return command == GradeCommand
               ? readFormat(options.grade.format, value, {"pages", "gradescope", "prairielearn"})
               : readFormat(options.format, value, {"text", "json", "sarif", "github", "gitlab"});
  case 'T':
    return readName(options.grade.starter, "--starter", value);
  case 'R':
    return readName(options.grade.rubric, "--rubric", value);
  case 'P':
    return readShard(options.grade, value);
  case 'M':
    options.grade.merges = true;
    break;
  case 'E':
    options.grade.isSingle = true;
    break;
  case 'H':
    options.grade.hasHintsOnly = true;
    break;
  case 'G':
    options.grade.confirms = true;
    break;
  case 'U':
    options.grade.needsSandbox = false;
    break;
  case 'F':
    if (!llvm::is_contained({"error", "warning", "never"}, value))
      return createStringError("--fail-on takes error, warning or never, not '" + value + "'");
    options.failsOn = value == "error" ? Severity::Error : Severity::Warning;
    if (value == "never")
      options.failsOn.reset();
    break;
  case 'C':
    return readName(options.configFile, "--config", value);
  case 'K':
    return readName(options.baselineFile, "--baseline", value);
  case 'W':
    return readName(options.newBaselineFile, "--write-baseline", value);
  case 'r':
    return readName(options.revision, "--diff", value);
  case 'X':
    options.wantsFixes = true;
    break;
  case 'y':
    options.isDryRun = true;
    break;
  case 'o':
    options.output = value.str();
    break;
  case 'e':
  case 'd':
    return choose(options.choices, value, code == 'e');
  case 'j':
    return readCount(options.limits.jobs, "--jobs", value);
  case 't':
    return readCount(command == CheckCommand ? options.limits.seconds : options.programSeconds,
                     "--timeout", value);
  case 'm':
    return readCount(options.shadowMebibytes, "--shadow-memory", value);
  case 'g':
    return readShape(options.stated.grid, "--grid", value,
                     {limits::gridWidth, limits::gridHeight, limits::gridHeight});
  case 'B':
    return readShape(options.stated.block, "--block", value,
                     {limits::threadsPerBlock, limits::threadsPerBlock, limits::blockDepth});
  case 'a':
    return architectureFlag("--arch", value).moveInto(options.compilerFlags.emplace_back());
  case 'k':
    if (value.trim().empty())
      return createStringError("--kernels takes first, all, none or a kernel's name");
    options.kernels = value.str();
    break;
  case 'i':
    options.input = value.str();
    break;
  case 'b':
    options.program = value.str();
    break;
  case 's':
    options.compilerFlags.push_back("-std=" + value.str());
    break;
  case 'I':
  case 'D':
    options.compilerFlags.push_back(std::string{'-', static_cast<char>(code)} + value.str());
    break;
  case 'l':
  case 'L':
    options.nvccFlags.push_back(std::string{'-', static_cast<char>(code)} + value.str());
    break;
  case 'x':
    options.nvccFlags.push_back(value.str());
    break;
  case 'c':
    options.cudaPath = value.str();
    break;
  case 'n':
    options.useCache = false;
    break;
  case 'O':
    options.keepsToCuda = true;
    break;
  case 'S':
    options.isStrict = true;
    break;
  case 'p':
    options.buildFolder = value.str();
    break;
  case 'N':
    options.standardInputName = value.str();
    break;
  case 'h':
    options.wantsHelp = true;
    break;
  case ':':
    return createStringError("the option '" + written + "' needs a value");
  default:
    const bool isCompilerFlag = (command & (CheckCommand | GradeCommand)) != 0 &&
                                (written.starts_with("-I") || written.starts_with("-D"));
    return createStringError(
        "unknown option '" + written + "'; " +
        (isCompilerFlag ? "compiler flags go after '--'" : "see 'cuvet --help'"));
  }
  return Error::success();
}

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
  if (!grade.needsSandbox && !grade.confirms)
    return createStringError("--no-sandbox goes with --confirm");
  if (grade.merges && (grade.shards > 1 || grade.confirms || grade.hasHintsOnly || grade.isSingle ||
                       !grade.rubric.empty() || !grade.starter.empty() || !options.choices.empty()))
    return createStringError(
        "--merge only joins what the shards wrote; give the other options to each shard");
  if (isAutograder && (grade.merges || grade.shards > 1))
    return createStringError("an autograder's format is for one submission, so it goes with "
                             "neither --shard nor --merge");
  grade.isSingle |= isAutograder;
  if (!grade.confirms)
    options.limits.seconds = options.programSeconds;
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
  if (options.checks.empty())
    return createStringError("every check is disabled");
  if (const auto &block = options.stated.block;
      block && (*block)[0] * (*block)[1] * (*block)[2] > limits::threadsPerBlock)
    return createStringError("--block has more threads than a GPU allows, which is " +
                             llvm::Twine(limits::threadsPerBlock));
  const CheckInfo::Where lacking = command == RunCommand ? CheckInfo::Source : CheckInfo::Run;
  if (command != ConfirmCommand && !options.grade.confirms &&
      llvm::none_of(catalogue, [&](const CheckInfo &check) {
        return options.checks.contains(std::string(check.name)) && check.where != lacking;
      }))
    return createStringError(join("the checks that are enabled are made only by 'cuvet ",
                                  command == RunCommand ? "check" : "run",
                                  "' and 'cuvet confirm'"));
  return Error::success();
}

} // namespace

llvm::Expected<Options> Options::parse(Command command, llvm::ArrayRef<char *> arguments) {
  Options options;
  options.limits.jobs = llvm::hardware_concurrency().compute_thread_count();
  options.output = command == RunCommand ? "" : "-";
  options.programSeconds = command == RunCommand ? 0 : 60;
  options.configFile = command == CheckCommand ? "" : "none";
  std::vector<option> accepted;
  for (const LongOption &entry : longOptions)
    if (entry.commands & command)
      accepted.push_back({entry.name, entry.value, nullptr, entry.code});
  accepted.emplace_back();

  // "-" keeps paths in order among the options, "+" stops at the program, and ":" leaves the
  // messages to us.
  const char *letters = command == RunCommand     ? "+:o:h"
                        : command == CheckCommand ? "-:o:j:p:h"
                        : command == GradeCommand ? "-:o:j:h"
                                                  : "-:o:j:hI:D:l:L:";
  optind = 0;
  for (int current = 1;; current = optind) {
    const int code = getopt_long(static_cast<int>(arguments.size()), arguments.data(), letters,
                                 accepted.data(), nullptr);
    if (code == -1)
      break;
    if (Error error = apply(options, command, code, optarg ? optarg : "", arguments[current]))
      return error;
  }
  llvm::ArrayRef<char *> rest = arguments.drop_front(optind);
  if (options.wantsHelp)
    return options;
  if (command == GradeCommand)
    if (Error error = settleGrading(options))
      return error;
  if (command == RunCommand && rest.empty())
    return createStringError("name the program to run, as in 'cuvet run -- ./a.out'");
  if (command == CheckCommand && std::erase(options.paths, "-") > 0 &&
      options.standardInputName.empty())
    options.standardInputName = "stdin.cu";
  if (!options.standardInputName.empty())
    std::erase(options.paths, options.standardInputName);
  if (command == RunCommand)
    options.program = rest.consume_front();
  else if (options.paths.empty() && options.standardInputName.empty())
    return createStringError(command == CheckCommand
                                 ? "name the files or folders to check, as in 'cuvet check src'"
                                 : "name the program's sources, as in 'cuvet confirm main.cu'");
  llvm::append_range(
      (command & runningCommands) != 0 ? options.programArguments : options.compilerFlags, rest);
  options.checks = enabledChecks(options.choices);
  // The diff takes the standard output.
  if (options.isDryRun && options.output == "-")
    options.output.clear();
  if (Error error = checkTogether(options, command))
    return error;
  return options;
}

} // namespace cuvet
