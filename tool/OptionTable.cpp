// Each option, the commands that take it, and what it sets.
#include "checks/finding/DeviceLimits.h"
#include "tool/Options.h"

#include <llvm/ADT/StringExtras.h>

#include <getopt.h>

namespace cuvet {
namespace {

using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr unsigned everyCommand = CheckCommand | RunCommand | ConfirmCommand | GradeCommand;
constexpr unsigned readingCommands = CheckCommand | ConfirmCommand | GradeCommand;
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
  return readCount(given.command == CheckCommand ? given.options.limits.seconds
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
  /// Null if it has only a letter.
  const char *name;
  unsigned commands;
  Error (*read)(const Given &);
  int value = required_argument;
  char letter = 0;
};

constexpr std::array table{
    Row{"format", everyCommand, readFormat},
    Row{"output", everyCommand, name<&Options::output>, required_argument, 'o'},
    Row{"enable", everyCommand, readChecks},
    Row{"disable", everyCommand, readChecks},
    Row{"timeout", everyCommand, readTimeout},
    Row{"cuda-path", everyCommand, name<&Options::cudaPath>},
    Row{"fail-on", everyCommand, readFailOn},
    Row{"help", everyCommand, set<&Options::wantsHelp>, no_argument, 'h'},
    Row{"jobs", readingCommands, readJobs, required_argument, 'j'},
    Row{"no-cache", readingCommands, set<&Options::useCache, false>, no_argument},
    Row{"strict", CheckCommand | ConfirmCommand, set<&Options::isStrict>, no_argument},
    Row{"require", CheckCommand | ConfirmCommand, readRequire},
    Row{"show-kernels", CheckCommand | ConfirmCommand, set<&Options::showsKernels>, no_argument},
    Row{"dump-ir", CheckCommand, set<&Options::dumpsIr>, no_argument},
    Row{"trace", CheckCommand, set<&Options::traces>, no_argument},
    Row{"grid", CheckCommand | GradeCommand, readGrid},
    Row{"block", CheckCommand | GradeCommand, readBlock},
    Row{"arch", CheckCommand | GradeCommand, readArchitecture},
    Row{"build-path", CheckCommand, name<&Options::buildFolder>, required_argument, 'p'},
    Row{"stdin-filename", CheckCommand, name<&Options::standardInputName>},
    Row{"config", CheckCommand, name<&Options::configFile>},
    Row{"baseline", CheckCommand, name<&Options::baselineFile>},
    Row{"write-baseline", CheckCommand, name<&Options::newBaselineFile>},
    Row{"diff", CheckCommand, name<&Options::revision>},
    Row{"fix", CheckCommand, set<&Options::wantsFixes>, no_argument},
    Row{"only-cuda", CheckCommand, set<&Options::keepsToCuda>, no_argument},
    Row{"dry-run", CheckCommand, set<&Options::isDryRun>, no_argument},
    Row{"kernels", runningCommands | GradeCommand, readKernels},
    Row{"shadow-memory", runningCommands, readShadowMemory},
    Row{"stdin", runningCommands, name<&Options::input>},
    Row{"device", runningCommands | GradeCommand, readDevice},
    Row{"binary", ConfirmCommand, name<&Options::program>},
    Row{"reproducer", ConfirmCommand, name<&Options::reproducerFolder>},
    Row{"std", ConfirmCommand, readStandard},
    Row{"nvcc-flag", ConfirmCommand, readNvccFlag},
    Row{nullptr, ConfirmCommand, passOn<&Options::compilerFlags>, required_argument, 'I'},
    Row{nullptr, ConfirmCommand, passOn<&Options::compilerFlags>, required_argument, 'D'},
    Row{nullptr, ConfirmCommand, passOn<&Options::nvccFlags>, required_argument, 'l'},
    Row{nullptr, ConfirmCommand, passOn<&Options::nvccFlags>, required_argument, 'L'},
    Row{"starter", GradeCommand, name<&GradeOptions::starter>},
    Row{"rubric", GradeCommand, name<&GradeOptions::rubric>},
    Row{"shard", GradeCommand, readShard},
    Row{"merge", GradeCommand, set<&GradeOptions::merges>, no_argument},
    Row{"single", GradeCommand, set<&GradeOptions::isSingle>, no_argument},
    Row{"hints-only", GradeCommand, set<&GradeOptions::hasHintsOnly>, no_argument},
    Row{"confirm", GradeCommand, set<&GradeOptions::confirms>, no_argument},
    Row{"drop-root", GradeCommand, set<&GradeOptions::dropsRoot>, no_argument},
    Row{"no-sandbox", GradeCommand, set<&GradeOptions::needsSandbox, false>, no_argument}};

/// What getopt gives for it: its letter, or else a number past all letters.
int codeOf(const Row &row) {
  return row.letter ? row.letter : UCHAR_MAX + 1 + static_cast<int>(&row - table.data());
}

Error unknownOption(StringRef written, Command command) {
  const bool isCompilerFlag = (command & (CheckCommand | GradeCommand)) != 0 &&
                              (written.starts_with("-I") || written.starts_with("-D"));
  return createStringError(
      "unknown option '" + written + "'; " +
      (isCompilerFlag ? "compiler flags go after '--'" : "see 'cuvet --help'"));
}

} // namespace

llvm::Expected<llvm::ArrayRef<char *>> readOptions(Options &options, Command command,
                                                   llvm::ArrayRef<char *> arguments) {
  // "-" keeps paths in order among the options, "+" stops at the program, and ":" leaves the
  // messages to us.
  std::string letters = command == RunCommand ? "+:" : "-:";
  std::vector<option> names;
  for (const Row &row : table) {
    if ((row.commands & command) != 0 && row.name)
      names.push_back({row.name, row.value, nullptr, codeOf(row)});
    if ((row.commands & command) != 0 && row.letter)
      letters += row.letter + std::string(row.value == no_argument ? "" : ":");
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
    const auto *row = std::ranges::find(table, code, codeOf);
    if (row == table.end())
      return code == ':' ? lacksValue(arguments[current])
                         : unknownOption(arguments[current], command);
    const std::string spelling = row->name ? join("--", row->name) : std::string{'-', row->letter};
    if (Error error = row->read({options, command, spelling, optarg ? optarg : ""}))
      return error;
  }
}

} // namespace cuvet
