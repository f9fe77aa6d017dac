#include "tool/confirm/ConfirmCommand.h"

#include "tool/check/Checker.h"
#include "tool/confirm/Build.h"
#include "tool/confirm/Verdicts.h"
#include "tool/confirm/Witnesses.h"
#include "tool/project/Files.h"
#include "tool/project/PythonFiles.h"
#include "tool/run/RunCommand.h"
#include "tool/work/Interruption.h"

#include <llvm/Support/FileSystem.h>

namespace cuvet {
namespace {

/// The options under which the check reads the code that this GPU will run.
Options asBuilt(Options options, const run::Machine &machine) {
  for (const std::string &number : machine.architectures)
    options.compilerFlags.push_back("-arch=sm_" + number);
  if (machine.architectures.size() == 1)
    llvm::to_integer(*machine.architectures.begin(), options.gpu);
  if (options.program.empty())
    options.buildFolder = "none";
  return options;
}

llvm::Error withAdvice(const std::string &failure, Device device) {
  if (llvm::StringRef(failure).contains("the CPU device lacks"))
    return llvm::createStringError(
        failure + "\nThis program needs a GPU to run; 'cuvet check' reads it without one");
  return llvm::createStringError(
      failure + "\nMend that, name all of the program's sources, or add -I, -D, -l or --nvcc-flag" +
      (device == Device::Gpu
           ? "; or build it yourself, with '-g -lineinfo', and name it with --binary"
           : ""));
}

} // namespace

llvm::Expected<Report> runConfirm(Options options) {
  if (llvm::Error error = run::checkInput(options))
    return error;
  if (!options.program.empty()) {
    if (!llvm::sys::fs::can_execute(options.program))
      return llvm::createStringError("--binary names '" + options.program +
                                     "', which is no program");
    options.device = options.device.value_or(Device::Gpu);
    options.program = absolutePath(options.program);
  }
  if (const auto notebook = llvm::find_if(options.paths, isNotebook);
      notebook != options.paths.end())
    return llvm::createStringError("the notebook '" + *notebook +
                                   "' cannot be built; save its cell as a .cu file");
  if (const auto script = llvm::find_if(options.paths, isPython); script != options.paths.end())
    return llvm::createStringError("the Python file '" + *script +
                                   "' cannot be built; 'cuvet check' reads its kernels");
  // The machine has a temporary folder to remove.
  const Interruption interruption;
  auto machine = run::Machine::find(options.cudaPath, options.device);
  if (!machine)
    return machine.takeError();
  std::string nvcc;
  if (options.program.empty())
    if (llvm::Error error = machine->findNvcc(options.cudaPath).moveInto(nvcc))
      return error;
  auto checker = Checker::prepare(asBuilt(options, *machine));
  if (!checker)
    return checker.takeError();
  auto report = checker->check({});
  if (!report)
    return report;
  if (Interruption::isPending())
    return llvm::createStringError("interrupted");

  confirm::Built built{options.program};
  std::vector<std::string> sources;
  for (const FileResult &file : report->files)
    if (!isHeader(file.path) && !isNotebook(file.path) && !isPython(file.path))
      sources.push_back(file.path);
  if (options.program.empty())
    if (llvm::Error error = confirm::build(nvcc, sources, options, *machine).moveInto(built)) {
      const std::string failure = llvm::toString(std::move(error));
      if (!confirm::lacksMain(nvcc, sources, options, *machine, failure))
        return withAdvice(failure, machine->device);
      if (llvm::Error fault = confirm::runWitnessCalls(*report, nvcc, sources, options, *machine))
        return fault;
      return report;
    }
  options.program = built.program;

  auto seen = run::observe(options, *machine, confirm::suspectsIn(report->findings), true);
  if (!seen)
    return seen.takeError();
  llvm::append_range(seen->summary.notices, built.notices);
  confirm::merge(*report, std::move(*seen));
  if (llvm::Error error = confirm::runWitnessInputs(*report, options, *machine))
    return error;
  return report;
}

} // namespace cuvet
