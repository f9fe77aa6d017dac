#include "tool/nvcc/Command.h"

#include "tool/nvcc/Clones.h"
#include "tool/project/Installation.h"
#include "tool/run/Machine.h"
#include "tool/work/Interruption.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include <fstream>

namespace cuvet::nvcc {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::createStringError;
using llvm::StringRef;
using llvm::sys::Process;
using Words = std::vector<std::string>;

/// What the build tells the stand-in for cicc.
constexpr const char *ciccFolder = "CUVET_CICC_PATH";
constexpr const char *markVariable = "CUVET_CLONES_MARK";

llvm::Expected<std::string> contentsOf(const std::string &file) {
  const auto text = llvm::MemoryBuffer::getFile(file);
  if (!text)
    return llvm::createFileError(file, text.getError());
  return (*text)->getBuffer().str();
}

llvm::Error append(const std::string &file, const std::string &text) {
  if (!(std::ofstream(file, std::ios::binary | std::ios::app) << text << std::flush))
    return createStringError("cannot write '" + file + "'; check that its disk has room");
  return llvm::Error::success();
}

llvm::Expected<int> call(const std::string &program, const Words &arguments,
                         std::optional<StringRef> errors = std::nullopt) {
  std::vector<StringRef> command{program};
  llvm::append_range(command, arguments);
  std::string problem;
  const int status = llvm::sys::ExecuteAndWait(
      program, command, std::nullopt, {std::nullopt, std::nullopt, errors}, 0, 0, &problem);
  if (status < 0)
    return createStringError("'" + program + "' failed: " + problem);
  return status;
}

std::string libraryFile() { return installedTree() + "/lib/cuvet/clones.ptx"; }

/// Debian's and Ubuntu's nvcc is a script for the toolkit's own.
std::string behindScript(const std::string &nvcc) {
  const std::string own =
      realPath(path::parent_path(nvcc) + "/../lib/nvidia-cuda-toolkit/bin/nvcc");
  return own.empty() ? realPath(nvcc) : own;
}

llvm::Expected<std::string> findNvcc(Words &arguments) {
  std::string named = Process::GetEnv(nvccVariable).value_or("");
  if (!arguments.empty() && path::filename(arguments.front()) == "nvcc") {
    if (arguments.front() != "nvcc")
      named = arguments.front();
    arguments.erase(arguments.begin());
  }
  std::vector<std::string> candidates{named};
  if (named.empty()) {
    const std::string folders = Process::GetEnv("PATH").value_or("");
    for (const StringRef folder : llvm::split(folders, ':'))
      candidates.push_back(folder.str() + "/nvcc");
    for (const std::string &toolkit : usualToolkits())
      candidates.push_back(toolkit + "/bin/nvcc");
  }
  for (const std::string &candidate : candidates)
    if (fs::can_execute(candidate) && !StringRef(realPath(candidate)).contains("/lib/cuvet/"))
      return behindScript(candidate);
  return createStringError(
      cuvet::join("there is no nvcc ", named.empty() ? "on the PATH" : "at '" + named + "'",
                  "; install the CUDA toolkit, name its nvcc in ", nvccVariable,
                  ", or build for the CPU with 'cuvet nvcc --device cpu'"));
}

void warn(StringRef cause) {
  llvm::errs() << "cuvet: warning: " << withoutChecks
               << ", so its kernels will be patched: " << cause << '\n';
}

/// nvcc takes the places of its tools from the profile beside the name that it was called by. So
/// this makes a folder like its own, whose profile names cuvet's cicc. Returns the nvcc in it.
llvm::Expected<std::string> redirect(const std::string &nvcc, const run::Workspace &workspace) {
  const std::string home = path::parent_path(nvcc).str();
  std::error_code error;
  for (fs::directory_iterator entry(home, error), end; !error && entry != end;
       entry.increment(error))
    if (const std::string name = path::filename(entry->path()).str(); name != "nvcc.profile")
      error = fs::create_link(entry->path(), workspace / name);
  if (error)
    return llvm::createFileError(home, error);
  auto profile = contentsOf(nvcc + ".profile");
  if (!profile)
    return profile.takeError();
  llvm::SmallVector<StringRef> parts;
  StringRef(*profile).split(parts, "$(_HERE_)");
  const std::string own = installedTree() + "/lib/cuvet/cicc";
  if (llvm::Error failure =
          append(workspace / "nvcc.profile",
                 cuvet::join(llvm::join(parts, home), "\n", ciccFolder, " = $(CICC_PATH):$(PATH)\n",
                             "CICC_PATH = ", own, "\nPATH += ", own, ":\n")))
    return failure;
  return workspace / path::filename(nvcc).str();
}

bool hasAnyOf(const Words &arguments, std::initializer_list<StringRef> flags) {
  return llvm::any_of(arguments, [&](StringRef word) { return llvm::is_contained(flags, word); });
}

} // namespace

llvm::Expected<int> buildWithChecks(Words arguments) {
  if (!fs::exists(libraryFile()))
    return createStringError("this cuvet was built without nvcc, so it cannot compile checks in");
  auto nvcc = findNvcc(arguments);
  if (!nvcc)
    return nvcc.takeError();
  if (hasAnyOf(arguments,
               {"-G", "--device-debug", "-optix-ir", "--optix-ir", "-dlto", "--dlink-time-opt"})) {
    warn("they cannot be combined with -G, -dlto or -optix-ir");
    return call(*nvcc, arguments);
  }
  if (!fs::exists(*nvcc + ".profile")) {
    warn(cuvet::join("'", *nvcc, "' has no nvcc.profile beside it; name the toolkit's own in ",
                     nvccVariable));
    return call(*nvcc, arguments);
  }
  const Interruption interruption;
  auto workspace = run::Workspace::create();
  if (!workspace)
    return workspace.takeError();
  auto standIn = redirect(*nvcc, **workspace);
  if (!standIn)
    return standIn.takeError();

  const std::string mark = **workspace / "has-clones";
  const std::string errors = **workspace / "errors";
  setenv(markVariable, mark.c_str(), 1);
  Words command = arguments;
  // The device linker drops the kernels that no host code names, as none names a clone.
  command.insert(command.end(), {"-g", "-lineinfo", "-Xnvlink", "--ignore-host-info"});
  auto status = call(*standIn, command, errors);
  auto complaints = contentsOf(errors);
  if (!status || !complaints)
    return llvm::joinErrors(status.takeError(), complaints.takeError());
  if (*status == 0 || !fs::exists(mark) || Interruption::isPending() ||
      (!StringRef(*complaints).contains("ptxas") && !StringRef(*complaints).contains("nvlink"))) {
    llvm::errs() << *complaints;
    return status;
  }
  // The checks must never be why a build fails.
  status = call(*nvcc, command);
  if (status && *status == 0)
    warn(StringRef(*complaints)
             .substr(std::min(complaints->find("ptxas"), complaints->find("nvlink")))
             .split('\n')
             .first);
  return status;
}

llvm::Expected<int> standInForCicc(Words arguments) {
  const std::string folders = Process::GetEnv(ciccFolder).value_or("");
  const llvm::SmallVector<StringRef> places(llvm::split(folders, ':'));
  const auto cicc = llvm::sys::findProgramByName("cicc", places);
  if (!cicc)
    return createStringError("the toolkit has no cicc in " + folders);
  auto status = call(*cicc, arguments);
  const auto flag = llvm::find(arguments, "-o");
  if (!status || *status != 0 || arguments.end() - flag < 2)
    return status;
  auto ptx = contentsOf(flag[1]);
  auto library = contentsOf(libraryFile());
  if (!ptx || !library)
    return llvm::joinErrors(ptx.takeError(), library.takeError());
  // With -dlto the output is no PTX.
  const std::string clones = StringRef(*ptx).starts_with("//") ? clonesFor(*ptx, *library) : "";
  if (clones.empty())
    return 0;
  if (llvm::Error error = llvm::joinErrors(append(flag[1], clones),
                                           append(Process::GetEnv(markVariable).value_or(""), "")))
    return error;
  return 0;
}

} // namespace cuvet::nvcc
