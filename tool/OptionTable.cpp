// Each option, the commands that take it, what it sets, and what --help says of it.
#include "checks/finding/DeviceLimits.h"
#include "tool/Options.h"

#include <llvm/ADT/StringExtras.h>

#include <deque>
#include <getopt.h>

namespace cuvet {
namespace {

using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr unsigned everyCommand =
    CheckCommand | RunCommand | ConfirmCommand | GradeCommand | ServerCommand;
constexpr unsigned checkingCommands = CheckCommand | ServerCommand;
constexpr unsigned readingCommands = CheckCommand | ConfirmCommand | GradeCommand;
constexpr unsigned reportingCommands = CheckCommand | RunCommand | ConfirmCommand;
constexpr unsigned runningCommands = RunCommand | ConfirmCommand;

struct Given {
  Options &options;
  Command command;
  /// As in "--jobs", however it was spelt.
  std::string option;
  StringRef value;

  template <typename T> T &operator[](T Options::*member) const { return options.*member; }
  template <typename T> T &operator[](T GradeOptions::*member) const {
    return options.grade.*member;
  }
};

Error lacksValue(StringRef option) {
  return createStringError("the option '" + option + "' needs a value");
}

template <auto Member, bool Value = true> Error set(const Given &given) {
  given[Member] = Value;
  return Error::success();
}

/// An unset variable in a script must not switch the option off, nor make it take the next.
template <auto Member> Error name(const Given &given) {
  const bool isStream = given.value == "-" && given.option == "--output";
  if (given.value.trim().empty() || (given.value.starts_with("-") && !isStream))
    return lacksValue(given.option);
  given[Member] = given.value.str();
  return Error::success();
}

/// The option is the compiler's own.
template <auto Member> Error passOn(const Given &given) {
  given[Member].push_back(given.option + given.value.str());
  return Error::success();
}

Error readCount(unsigned &count, const Given &given) {
  if (given.value.getAsInteger(10, count) || count == 0)
    return createStringError(given.option + " takes a whole number above 0, not '" + given.value +
                             "'");
  return Error::success();
}

template <typename Format>
Error readChoice(Format &format, StringRef value, llvm::ArrayRef<StringRef> names) {
  const auto *found = llvm::find(names, value);
  if (found == names.end())
    return createStringError("unknown format '" + value + "'; the formats are " +
                             llvm::join(names, ", "));
  format = static_cast<Format>(found - names.begin());
  return Error::success();
}

Error readFormat(const Given &given) {
  return given.command == GradeCommand ? readChoice(given.options.grade.format, given.value,
                                                    {"pages", "gradescope", "prairielearn"})
                                       : readChoice(given.options.format, given.value,
                                                    {"text", "json", "sarif", "github", "gitlab"});
}

Error readFailOn(const Given &given) {
  if (!llvm::is_contained({"error", "warning", "never"}, given.value))
    return createStringError("--fail-on takes error, warning or never, not '" + given.value + "'");
  given.options.failsOn = given.value == "error" ? Severity::Error : Severity::Warning;
  if (given.value == "never")
    given.options.failsOn.reset();
  return Error::success();
}

Error readRequire(const Given &given) {
  for (const Assurance assurance : {Assurance::Sampled, Assurance::Proved})
    if (given.value == nameOf(assurance)) {
      given.options.required = assurance;
      return Error::success();
    }
  return createStringError("--require takes sampled or proved, not '" + given.value + "'");
}

Error readChecks(const Given &given) {
  return choose(given.options.choices, given.value, given.option == "--enable");
}

Error readTimeout(const Given &given) {
  return readCount((given.command & checkingCommands) != 0 ? given.options.limits.seconds
                                                           : given.options.programSeconds,
                   given);
}

Error readJobs(const Given &given) { return readCount(given.options.limits.jobs, given); }

Error readShadowMemory(const Given &given) {
  return readCount(given.options.shadowMebibytes, given);
}

Error readShape(std::optional<Triple> &shape, const Given &given, const Triple &most) {
  const auto &[options, command, option, value] = given;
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

Error readGrid(const Given &given) {
  return readShape(given.options.stated.grid, given,
                   {limits::gridWidth, limits::gridHeight, limits::gridHeight});
}

Error readBlock(const Given &given) {
  return readShape(given.options.stated.block, given,
                   {limits::threadsPerBlock, limits::threadsPerBlock, limits::blockDepth});
}

Error readArchitecture(const Given &given) {
  return chooseGpu(given.option, given.value, given.options.gpu, given.options.compilerFlags);
}

Error readKernels(const Given &given) {
  if (given.value.trim().empty())
    return createStringError("--kernels takes auto, first, all, none or a kernel's name");
  return name<&Options::kernels>(given);
}

Error readDevice(const Given &given) {
  if (given.value != "gpu" && given.value != "cpu")
    return createStringError("--device takes gpu or cpu, not '" + given.value + "'");
  given.options.device = given.value == "gpu" ? Device::Gpu : Device::Cpu;
  return Error::success();
}

Error readStandard(const Given &given) {
  given.options.compilerFlags.push_back("-std=" + given.value.str());
  return Error::success();
}

Error readNvccFlag(const Given &given) {
  given.options.nvccFlags.push_back(given.value.str());
  return Error::success();
}

Error readShard(const Given &given) {
  GradeOptions &grade = given.options.grade;
  const auto [shard, shards] = given.value.split('/');
  if (shard.getAsInteger(10, grade.shard) || shards.getAsInteger(10, grade.shards) ||
      grade.shard < 1 || grade.shard > grade.shards)
    return createStringError("--shard takes K/N, with K from 1 to N, not '" + given.value + "'");
  return Error::success();
}

struct Row {
  /// As --help shows it: "-o, --output FILE", "--fix" or "-I FOLDER".
  StringRef usage;
  unsigned commands;
  Error (*read)(const Given &);
  StringRef meaning;

  /// 0 if it has only a name.
  [[nodiscard]] char letter() const { return usage[1] == '-' ? '\0' : usage[1]; }
  /// Empty if it has only a letter.
  [[nodiscard]] StringRef name() const { return usage.split("--").second.split(' ').first; }
  [[nodiscard]] bool takesValue() const {
    return usage.split("--").second.contains(' ') || name().empty();
  }
};

/// In the order of --help. An option has a row for each of its meanings.
constexpr std::array table{
    Row{"-o, --output FOLDER", GradeCommand, name<&Options::output>, "where to write the results"},
    Row{"--starter FOLDER", GradeCommand, name<&GradeOptions::starter>,
        "the course's headers and harness, whose faults are not the students'"},
    Row{"--rubric FILE", GradeCommand, name<&GradeOptions::rubric>,
        "points, deductions, tests, and how to build and run"},
    Row{"--hints-only", GradeCommand, set<&GradeOptions::hasHintsOnly>,
        "leave the cures out of the feedback"},
    Row{"--confirm", GradeCommand, set<&GradeOptions::confirms>,
        "build and run each submission in a sandbox, even if the rubric has no tests"},
    Row{"--no-sandbox", GradeCommand, set<&GradeOptions::needsSandbox, false>,
        "run the submissions with your own rights"},
    Row{"--drop-root", GradeCommand, set<&GradeOptions::dropsRoot>,
        "with --no-sandbox, run them as a user that owns nothing"},
    Row{"--single", GradeCommand, set<&GradeOptions::isSingle>,
        "the input is one submission, not a class"},
    Row{"--format FORMAT", GradeCommand, readFormat,
        "pages (default), or gradescope or prairielearn for one submission's results.json"},
    Row{"--shard K/N", GradeCommand, readShard, "grade every Nth submission, from the Kth"},
    Row{"--merge", GradeCommand, set<&GradeOptions::merges>,
        "the inputs are the shards' output folders; join them"},

    Row{"--device gpu|cpu", RunCommand, readDevice,
        "what the program was built for (default: gpu)"},
    Row{"--device gpu|cpu", ConfirmCommand | GradeCommand, readDevice,
        "where the kernels run (default: a GPU if there is one)"},
    Row{"--stdin FILE", runningCommands, name<&Options::input>, "the program's input"},
    Row{"--timeout SECONDS", RunCommand, readTimeout,
        "stop the program after this long (default: never)"},
    Row{"--timeout SECONDS", ConfirmCommand | GradeCommand, readTimeout,
        "stop the program after this long (default: 60)"},
    Row{"--kernels WHICH", runningCommands | GradeCommand, readKernels,
        "the launches to watch: 'auto' (default) is all until watching has taken 5 s, and then the "
        "'first' few of each kernel and shape; or 'all', 'none', or patterns of kernels' names, as "
        "in 'scan*,reduce'"},
    Row{"--shadow-memory MIB", runningCommands, readShadowMemory,
        "GPU memory for finding races (default: what is needed, up to half of the free)"},
    Row{"--binary PROGRAM", ConfirmCommand, name<&Options::program>,
        "run this, instead of building the sources"},
    Row{"--reproducer FOLDER", ConfirmCommand, name<&Options::reproducerFolder>,
        "keep the programs that show the findings of sources without a main"},
    Row{"-I FOLDER", ConfirmCommand, passOn<&Options::compilerFlags>, "look for headers there"},
    Row{"-D NAME=VALUE", ConfirmCommand, passOn<&Options::compilerFlags>, "define a macro"},
    Row{"--std STANDARD", ConfirmCommand, readStandard, "the C++ standard, as in c++20"},
    Row{"-l LIBRARY", ConfirmCommand, passOn<&Options::nvccFlags>,
        "link a library, as in -lcublas"},
    Row{"-L FOLDER", ConfirmCommand, passOn<&Options::nvccFlags>, "look for libraries there"},
    Row{"--nvcc-flag FLAG", ConfirmCommand, readNvccFlag, "pass any other flag to the build"},

    Row{"--enable LIST", everyCommand, readChecks,
        "turn on checks or groups, separated by commas, or 'all'; the groups 'scale' and "
        "'performance' are off by default"},
    Row{"--disable LIST", everyCommand, readChecks, "turn them off; later options win"},
    Row{"--fix", CheckCommand, set<&Options::wantsFixes>,
        "mend the findings whose cure is certain"},
    Row{"--dry-run", CheckCommand, set<&Options::isDryRun>,
        "with --fix, print the diff and change nothing"},
    Row{"--show-kernels", CheckCommand | ConfirmCommand, set<&Options::showsKernels>,
        "list each kernel, with what is known of its bounds and races"},
    Row{"--statistics", reportingCommands, set<&Options::showsStatistics>,
        "count the findings of each check, instead of listing them"},
    Row{"--format FORMAT", reportingCommands, readFormat,
        "text (default), json, sarif, github or gitlab"},
    Row{"-o, --output FILE", CheckCommand | ConfirmCommand, name<&Options::output>,
        "write the report to FILE (default: the standard output)"},
    Row{"-o, --output FILE", RunCommand, name<&Options::output>,
        "write the report to FILE (default: the standard error)"},
    Row{"--html FILE", reportingCommands, name<&Options::page>,
        "also write the report as a page, with pictures"},
    Row{"--fail-on LEVEL", reportingCommands | GradeCommand, readFailOn,
        "exit with 1 for an 'error', also for a 'warning' (default), or 'never'"},
    Row{"--strict", CheckCommand | ConfirmCommand, set<&Options::isStrict>,
        "exit with 1 if a file is only partly analysed"},
    Row{"--require LEVEL", CheckCommand | ConfirmCommand, readRequire,
        "exit with 1 if a kernel is less than 'sampled', or than 'proved'"},

    Row{"--write-baseline FILE", CheckCommand, name<&Options::newBaselineFile>,
        "accept the present findings and partial files, and record them in FILE"},
    Row{"--baseline FILE", checkingCommands, name<&Options::baselineFile>,
        "leave out what FILE records"},
    Row{"--diff REF", CheckCommand, name<&Options::revision>,
        "report only what is new since REF, as in origin/main, or touches a changed line"},
    Row{"--only-cuda", CheckCommand, set<&Options::keepsToCuda>,
        "act as a hook: pass over named files that hold no CUDA, and report what the uncommitted "
        "changes break in other files"},
    Row{"--config FILE", checkingCommands, name<&Options::configFile>,
        "use FILE, or 'none', instead of the .cuvet.yaml nearest above each file"},
    Row{"-p, --build-path FOLDER", checkingCommands, name<&Options::buildFolder>,
        "take flags from its compile_commands.json, or 'none' (default: look for one)"},
    Row{"--stdin-filename FILE", CheckCommand, name<&Options::standardInputName>,
        "check the standard input as if it were FILE"},
    Row{"--arch NAME", checkingCommands | GradeCommand, readArchitecture,
        "the GPU whose limits and __CUDA_ARCH__ apply, as in sm_86 (default: any)"},
    Row{"--grid X[,Y[,Z]]", checkingCommands | GradeCommand, readGrid,
        "the grid of kernels whose launch is out of sight"},
    Row{"--block X[,Y[,Z]]", checkingCommands | GradeCommand, readBlock, "their block"},
    Row{"--cuda-path FOLDER", checkingCommands, name<&Options::cudaPath>,
        "the CUDA toolkit whose headers to use, or 'none' for cuvet's own"},
    Row{"--cuda-path FOLDER", runningCommands | GradeCommand, name<&Options::cudaPath>,
        "the CUDA toolkit to use"},
    Row{"--timeout SECONDS", checkingCommands, readTimeout,
        "skip a file that takes more processor time (default: 60)"},
    Row{"-j, --jobs N", readingCommands, readJobs,
        "files to analyse at once (default: one for each processor)"},
    Row{"--no-cache", readingCommands, set<&Options::useCache, false>,
        "neither read nor write cached headers and results"},
    Row{"--dump-ir", CheckCommand, set<&Options::dumpsIr>, "print the code as cuvet reads it"},
    Row{"--trace", CheckCommand, set<&Options::traces>, "print the steps of the analysis"},
    Row{"-h, --help", everyCommand, set<&Options::wantsHelp>, "print this"}};

/// What getopt gives for it: its letter, or else a number past all letters.
int codeOf(const Row &row) {
  return row.letter() ? row.letter() : UCHAR_MAX + 1 + static_cast<int>(&row - table.data());
}

Error unknownOption(StringRef written, Command command, StringRef commandName) {
  const bool isCompilerFlag = (command & (checkingCommands | GradeCommand)) != 0 &&
                              (written.starts_with("-I") || written.starts_with("-D"));
  return createStringError("unknown option '" + written + "'; " +
                           (isCompilerFlag ? "compiler flags go after '--'"
                                           : cuvet::join("see 'cuvet ", commandName, " --help'")));
}

} // namespace

std::vector<OptionHelp> optionsOf(unsigned command) {
  std::vector<OptionHelp> options;
  for (const Row &row : table)
    if ((row.commands & command) != 0)
      options.push_back({row.usage, row.meaning});
  return options;
}

llvm::Expected<llvm::ArrayRef<char *>> readOptions(Options &options, Command command,
                                                   llvm::ArrayRef<char *> arguments) {
  // "-" keeps paths in order among the options, "+" stops at the program, and ":" leaves the
  // messages to us.
  std::string letters = command == RunCommand ? "+:" : "-:";
  std::vector<option> names;
  std::deque<std::string> terminated;
  for (const Row &row : table) {
    if ((row.commands & command) != 0 && !row.name().empty())
      names.push_back({terminated.emplace_back(row.name()).c_str(),
                       row.takesValue() ? required_argument : no_argument, nullptr, codeOf(row)});
    if ((row.commands & command) != 0 && row.letter())
      letters += row.letter() + std::string(row.takesValue() ? ":" : "");
  }
  names.emplace_back();

  constexpr int pathCode = 1;
  optind = 0;
  for (int current = 1;; current = optind) {
    const int code = getopt_long(static_cast<int>(arguments.size()), arguments.data(),
                                 letters.c_str(), names.data(), nullptr);
    if (code == -1)
      return arguments.drop_front(optind);
    if (code == pathCode) {
      options.paths.emplace_back(optarg);
      continue;
    }
    const auto *row = std::ranges::find_if(table, [&](const Row &each) {
      return (each.commands & command) != 0 && codeOf(each) == code;
    });
    if (row == table.end())
      return code == ':' ? lacksValue(arguments[current])
                         : unknownOption(arguments[current], command, arguments.front());
    const std::string spelling =
        row->name().empty() ? std::string{'-', row->letter()} : cuvet::join("--", row->name());
    if (Error error = row->read({options, command, spelling, optarg ? optarg : ""}))
      return error;
  }
}

} // namespace cuvet
