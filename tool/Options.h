// The command lines of `cuvet check`, `run`, `confirm`, `grade` and `server`.
#pragma once

#include "checks/finding/KernelAccount.h"
#include "checks/finding/Shape.h"
#include "checks/ir/Role.h"
#include "tool/config/Choices.h"
#include "tool/project/Installation.h"
#include "tool/work/Workers.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <set>

namespace cuvet {

enum Command : std::uint8_t {
  CheckCommand = 1,
  RunCommand = 2,
  ConfirmCommand = 4,
  GradeCommand = 8,
  ServerCommand = 16
};

/// What runs a program's kernels.
enum class Device : std::uint8_t { Gpu, Cpu };

struct GradeOptions {
  /// The pages for a class, or one submission's results for an autograder.
  enum class Format : std::uint8_t { Pages, Gradescope, PrairieLearn };
  Format format = Format::Pages;
  std::string starter;
  std::string rubric;
  bool isSingle = false;
  bool hasHintsOnly = false;
  bool confirms = false;
  bool needsSandbox = true;
  /// Without a sandbox, the submissions run as a user that owns nothing.
  bool dropsRoot = false;
  bool merges = false;
  /// From 1.
  unsigned shard = 1;
  unsigned shards = 1;
};

struct Options {
  enum class Format : std::uint8_t { Text, Json, Sarif, GitHub, GitLab };

  /// `arguments` start with the command's name.
  static llvm::Expected<Options> parse(Command command, llvm::ArrayRef<char *> arguments);

  /// All that decides the findings of a linked program, for the cache's keys.
  [[nodiscard]] std::string walkKey() const {
    return fieldsAsText(checks, roles, gpu, stated.grid, stated.block, statedArguments,
                        solverProgram().empty());
  }

  std::vector<std::string> paths;
  std::vector<std::string> compilerFlags;
  /// Where `compile_commands.json` is: empty to look for one, or "none".
  std::string buildFolder;
  /// The file that the standard input stands for, if it is to be checked.
  std::string standardInputName;
  /// Whether named files are passed over as those in a folder are.
  bool keepsToCuda = false;
  Choices choices;
  /// What the choices come to. For each file, its configuration has a say too.
  std::set<CheckId> checks;
  ir::Roles roles;
  /// As `ir::Program::gpu`.
  unsigned gpu = 0;
  /// The configuration: empty to look for each file's own, or "none".
  std::string configFile;
  std::string baselineFile;
  std::string newBaselineFile;
  /// The revision since which lines count as changed.
  std::string revision;
  /// The mildest severity that makes the exit status 1.
  std::optional<Severity> failsOn = Severity::Warning;
  /// A kernel with less makes the exit status 1.
  std::optional<Assurance> required;
  bool showsKernels = false;
  bool showsStatistics = false;
  bool dumpsIr = false;
  bool traces = false;
  bool wantsFixes = false;
  bool isDryRun = false;
  StatedShape stated;
  /// What the check takes `main` to be given. With none it may be given anything.
  std::vector<std::string> statedArguments;
  Format format = Format::Text;
  /// "-" is the standard output, and empty the standard error.
  std::string output = "-";
  /// Where to write the report as a page too, if anywhere.
  std::string page;
  std::string cudaPath;
  WorkerLimits limits;
  bool useCache = true;
  bool isStrict = false;
  /// Whether to say which compiler flags would have helped, which is no use to a student.
  bool suggestsFlags = true;
  bool wantsHelp = false;

  /// What to run, if it is not to be built.
  std::string program;
  std::vector<std::string> programArguments;
  std::vector<std::string> nvccFlags;
  std::string input;
  /// Where to keep the programs that are written for witnesses.
  std::string reproducerFolder;
  /// Nothing is a GPU if there is one.
  std::optional<Device> device;
  std::string kernels = "auto";
  /// 0 is no limit, and cuvet's own choice.
  unsigned programSeconds = 0;
  unsigned shadowMebibytes = 0;

  GradeOptions grade;
};

struct OptionHelp {
  /// As in "-o, --output FILE".
  llvm::StringRef usage;
  llvm::StringRef meaning;
};

/// Those of a `Command`; 0 has none.
std::vector<OptionHelp> optionsOf(unsigned command);

/// Takes each option by itself, in OptionTable.cpp. Gives the arguments after `--`, or from the
/// program to run on.
llvm::Expected<llvm::ArrayRef<char *>> readOptions(Options &options, Command command,
                                                   llvm::ArrayRef<char *> arguments);

} // namespace cuvet
