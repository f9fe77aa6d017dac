#include "tool/grade/trial/Programs.h"

#include "tool/confirm/Build.h"
#include "tool/frontend/text/Respell.h"
#include "tool/grade/Outline.h"
#include "tool/grade/Result.h"
#include "tool/project/Files.h"
#include "tool/run/Process.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Regex.h>

#include <filesystem>
#include <fstream>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::StringRef;

/// The sources that are compiled with one that has a `main`: of each name, the last that no other
/// includes.
std::vector<std::string> unitsOf(const std::string &program, const Job &job,
                                 const std::string &root) {
  Texts texts;
  const auto textOf = [&](const std::string &source) {
    return texts.at(join(job.submission, "/", source));
  };
  std::map<StringRef, std::string> units;
  for (const std::string &source : job.sources) {
    if (isHeader(source) || Outline(textOf(source)).definesMain())
      continue;
    const llvm::Regex include("(^|\n)[ \t]*#[ \t]*include[ \t]*[\"<]([^\n]*/)?" +
                              llvm::Regex::escape(path::filename(source)) + "[\">]");
    const auto isIn = [&](const std::string &other) { return include.match(textOf(other)); };
    const auto isBeside = [&](StringRef other) {
      return path::parent_path(other) == path::parent_path(source);
    };
    if (llvm::none_of(job.sources, isIn) &&
        (isBeside(program) || llvm::none_of(job.programs, isBeside)))
      units[splitCellPath(source).cell != 0 ? path::filename(source) : StringRef(source)] =
          join(root, "/", source);
  }
  std::vector<std::string> list{join(root, "/", program)};
  llvm::append_range(list, llvm::make_second_range(units));
  return list;
}

/// As for the analysis, any header of the submission is within reach. A later cell's comes before
/// an earlier one's.
Options flagsFor(const Job &job, const std::string &root) {
  Options options{.compilerFlags = job.compilerFlags};
  Texts texts;
  if (llvm::any_of(job.sources, [&](StringRef source) {
        const StringRef text = texts.at(join(root, "/", source));
        return !isCudaFile(source) && !isHeader(source) &&
               (text.contains("__global__") || text.contains("<<<"));
      }))
    options.compilerFlags.emplace_back("--x=cu");
  llvm::SetVector<StringRef> folders;
  for (const std::string &source : llvm::reverse(job.sources))
    if (const StringRef folder = path::parent_path(source);
        confirm::isSafeForNvcc(folder) && folders.insert(folder))
      options.compilerFlags.push_back(join("-I", root, "/", folder));
  return options;
}

std::string describeFailure(const std::string &what, StringRef log, const Job &job) {
  if (!job.isOnCpu())
    return what + " does not build";
  const StringRef lack = log.substr(log.find("the CPU device lacks")).split('\n').first;
  return lack.empty() ? what + " does not build for the CPU device"
                      : join(what, " needs a GPU: ", lack);
}

std::vector<std::string> buildByRubric(const Job &job, const run::Machine &machine,
                                       const std::string &root, Trial &trial) {
  // Whatever the command, its nvcc must leave the lines that findings are matched by.
  setenv("NVCC_APPEND_FLAGS", "-g -lineinfo", 1);
  setenv("PATH",
         join(job.isOnCpu() ? "" : path::parent_path(machine.checkingNvcc()).str() + ":",
              path::parent_path(job.nvcc), ":",
              llvm::sys::Process::GetEnv("PATH").value_or("/usr/bin:/bin"))
             .c_str(),
         1);
  auto result = run::runTool({"/bin/sh", "-c", job.run.build}, machine.scratch("build.log"));
  const std::string program = job.run.program.starts_with('/')
                                  ? job.run.program
                                  : absolutePath(join(root, "/", job.run.program));
  if (result && result->hasSucceeded && fs::can_execute(program))
    return {program};
  const bool hasEnded = result && result->hasSucceeded;
  trial.buildLog = result ? result->output : llvm::toString(result.takeError());
  trial.problems.push_back(hasEnded ? join("the build did not make '", job.run.program, "'")
                                    : describeFailure("it", trial.buildLog, job));
  return {};
}

} // namespace

llvm::Error layOut(const Job &job, const std::string &root) {
  std::error_code error;
  std::filesystem::copy(job.submission, root, std::filesystem::copy_options::recursive, error);
  for (const std::string &file : job.leftovers)
    std::ignore = fs::remove(join(root, "/", file));
  Texts texts;
  for (const std::string &source : job.sources)
    if (const auto [notebook, cell] = splitCellPath(source); cell != 0 && !error) {
      std::string text = texts.at(join(job.submission, "/", source)).str();
      frontend::blankMagics(text);
      if (const std::string file = join(root, "/", notebook); !fs::is_directory(file))
        std::ignore = fs::remove(file);
      error = fs::create_directories(join(root, "/", path::parent_path(source)));
      std::ofstream(join(root, "/", source)) << text;
      // A rubric's build looks for it where the notebook would have written it.
      if (!job.run.build.empty())
        std::ofstream(join(root, "/", path::filename(source))) << "#include \"" << source << "\"\n";
    }
  error = error ? error : fs::set_current_path(root);
  return error ? llvm::createStringError("cannot copy the submission: " + error.message())
               : llvm::Error::success();
}

std::vector<std::string> buildPrograms(const Job &job, const run::Machine &machine,
                                       const std::string &root, Trial &trial) {
  if (!job.run.build.empty())
    return buildByRubric(job, machine, root, trial);
  if (job.programs.empty())
    trial.problems.emplace_back("it has no 'main' to run");
  if (job.programs.size() > 1 && !job.tests.empty()) {
    trial.problems.push_back(
        join("it has several programs ('", llvm::join(job.programs, "', '"),
             "'), and the tests are for one; the rubric's 'build' can choose"));
    return {};
  }
  if (job.programs.size() > mostPrograms)
    trial.problems.push_back(
        join("only ", mostPrograms, " of its ", job.programs.size(), " programs were run"));
  std::vector<std::string> programs;
  for (const std::string &source : llvm::ArrayRef(job.programs).take_front(mostPrograms)) {
    auto built = confirm::build(job.nvcc, unitsOf(source, job, root), flagsFor(job, root), machine);
    if (!built) {
      const std::string log = llvm::toString(built.takeError());
      trial.problems.push_back(describeFailure(spellPlace({source}), log, job));
      trial.buildLog += log + "\n";
      continue;
    }
    llvm::append_range(trial.notes, built->notices);
    std::ignore = fs::rename(built->program,
                             programs.emplace_back(join(built->program, programs.size() + 1)));
  }
  return programs;
}

} // namespace cuvet::grade
