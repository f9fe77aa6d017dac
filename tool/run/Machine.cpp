#include "tool/run/Machine.h"

#include "runtime/cpu/Model.h"
#include "runtime/journal/Records.h"

#include "tool/project/Installation.h"
#include "tool/run/Process.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace cuvet::run {
namespace {

namespace fs = llvm::sys::fs;
using llvm::createStringError;
using llvm::StringRef;

std::vector<std::string> toolkitsFor(StringRef cudaPath) {
  if (!cudaPath.empty())
    return {cudaPath.str()};
  std::vector<std::string> toolkits = usualToolkits();
  // What tool/build fetched, when cuvet runs from its build folder.
  toolkits.push_back(installedTree() + "/nvidia/nvidia/cu13");
  return toolkits;
}

llvm::Expected<std::string> findSanitizer(StringRef cudaPath) {
  constexpr const char *name = "libsanitizer-public.so";
  const char *variable = runtime::environment::sanitizer;
  if (const auto chosen = llvm::sys::Process::GetEnv(variable)) {
    if (!fs::is_regular_file(*chosen))
      return createStringError(join(variable, " names '", *chosen, "', which is no file"));
    return realPath(*chosen);
  }
  const std::vector<std::string> toolkits = toolkitsFor(cudaPath);
  for (const std::string &toolkit : toolkits)
    for (const char *folder : {"compute-sanitizer", "lib", "lib64", "lib/x86_64-linux-gnu"})
      if (const std::string path = realPath(join(toolkit, "/", folder, "/", name)); !path.empty())
        return path;
  return createStringError(join("NVIDIA's Sanitizer library, ", name, ", is not in ",
                                llvm::join(toolkits, " or "),
                                "; install the toolkit's compute-sanitizer, or 'pip install "
                                "nvidia-cuda-sanitizer-api' and set ",
                                variable, " to the library's path"));
}

llvm::Expected<std::set<std::string>> findGpus(const Machine &machine) {
  if (!fs::exists(machine.shimFolder + "/libcuvet-shim.so"))
    return createStringError("this cuvet was built without its runtime shim, which belongs in '" +
                             machine.shimFolder +
                             "'; tool/build makes it when it can get nvcc "
                             "and the Sanitizer API's headers");
  auto answer = runTool({machine.shimFolder + "/cuvet-probe"}, machine.scratch("probe"));
  if (!answer)
    return answer.takeError();
  if (!answer->hasSucceeded)
    return createStringError(
        (answer->output.empty() ? "the NVIDIA driver crashed as it started" : answer->output) +
        "; 'cuvet check' and 'cuvet confirm --device cpu' need no GPU");
  std::set<std::string> architectures;
  for (const StringRef line : llvm::split(answer->output, '\n'))
    if (!line.empty() && llvm::all_of(line, llvm::isDigit))
      architectures.insert(line.str());
  return architectures;
}

} // namespace

llvm::Expected<std::unique_ptr<Workspace>> Workspace::create() {
  llvm::SmallString<128> path;
  if (const std::error_code error = fs::createUniqueDirectory("cuvet", path))
    return createStringError("cannot make a temporary folder: " + error.message() +
                             "; check TMPDIR");
  std::ignore = fs::setPermissions(path, fs::owner_all);
  return std::unique_ptr<Workspace>(new Workspace(realPath(path)));
}

Workspace::~Workspace() { std::ignore = fs::remove_directories(path); }

llvm::Expected<Machine> Machine::find(StringRef cudaPath, std::optional<Device> device) {
  Machine machine{installedTree() + "/lib/cuvet"};
  if (llvm::Error error = Workspace::create().moveInto(machine.workspace))
    return error;
  if (device != Device::Cpu)
    if (llvm::Error error = findGpus(machine).moveInto(machine.architectures)) {
      if (device)
        return error;
      machine.whyNoGpu = llvm::toString(std::move(error));
    }
  // No device is named only where sources are to be built, and a GPU is no use without nvcc.
  if (!device && machine.whyNoGpu.empty())
    if (llvm::Error error = machine.findNvcc(cudaPath).takeError()) {
      if (!cudaPath.empty() && cudaPath != "none")
        return error;
      machine.whyNoGpu = llvm::toString(std::move(error));
    }
  if (device == Device::Cpu || !machine.whyNoGpu.empty()) {
    machine.device = Device::Cpu;
    machine.architectures = {join(runtime::cpu::model::architecture)};
    return machine;
  }
  if (cudaPath == "none")
    return createStringError("a run on a GPU needs a toolkit, so --cuda-path cannot be 'none'");
  if (llvm::Error error = findSanitizer(cudaPath).moveInto(machine.sanitizer))
    return error;
  return machine;
}

llvm::Expected<std::string> Machine::findNvcc(StringRef cudaPath) const {
  if (device == Device::Cpu) {
    if (llvm::Error error = findCompiler("g++").takeError())
      return error;
    return shimFolder + "/cpu/bin/nvcc";
  }
  const std::vector<std::string> toolkits = toolkitsFor(cudaPath);
  for (const std::string &toolkit : toolkits)
    if (const std::string nvcc = toolkit + "/bin/nvcc"; fs::can_execute(nvcc))
      return nvcc;
  return createStringError(
      "there is no nvcc " + (cudaPath.empty() ? "on the PATH" : join("in '", cudaPath, "/bin'")) +
      " to build with; install the CUDA toolkit, name its folder with "
      "--cuda-path, use --device cpu, or name a program that you have built with --binary");
}

llvm::Expected<std::string> findCompiler(StringRef name) {
  if (const auto program = llvm::sys::findProgramByName(name))
    return *program;
  return createStringError(
      "the CPU device builds with " + name +
      " 11 or later, and there is none on the PATH; 'apt install g++' gives it");
}

} // namespace cuvet::run
