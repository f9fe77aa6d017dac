#include "tool/nvcc/Command.h"

#include "tool/nvcc/Clones.h"
#include "tool/project/Installation.h"
#include "tool/run/Machine.h"
#include "tool/run/Process.h"
#include "tool/work/Interruption.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <fstream>
#include <map>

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

/// A shell's higher ones stand for signals.
constexpr int lastOrdinaryStatus = 128;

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

/// `redirects` are for the input, the output and the errors.
llvm::Expected<int> call(const std::string &program, const Words &arguments,
                         llvm::ArrayRef<std::optional<StringRef>> redirects = {},
                         std::optional<llvm::ArrayRef<StringRef>> environment = std::nullopt) {
  std::vector<StringRef> command{program};
  llvm::append_range(command, arguments);
  std::string problem;
  const int status =
      llvm::sys::ExecuteAndWait(program, command, environment, redirects, 0, 0, &problem);
  if (status < 0)
    return createStringError("'" + program + "' failed: " + problem);
  return status;
}

std::string libraryFile() { return installedTree() + "/lib/cuvet/clones.ptx"; }

/// nvcc finds its profile by the name that it is called by, so a link to it is followed. A link to
/// another program, such as ccache, needs its own name.
std::string nameToCall(const std::string &nvcc) {
  const std::string real = realPath(nvcc);
  return path::filename(real) == "nvcc" ? real : nvcc;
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
      return nameToCall(candidate);
  return createStringError(
      cuvet::join("there is no nvcc ", named.empty() ? "on the PATH" : "at '" + named + "'",
                  "; install the CUDA toolkit, name its nvcc in ", nvccVariable,
                  ", or build for the CPU with 'cuvet nvcc --device cpu'"));
}

void warn(StringRef cause) {
  llvm::errs() << "cuvet: warning: " << withoutChecks
               << ", so its kernels will be patched: " << cause << '\n';
}

/// nvcc takes the places of its tools from a profile, or with `--dont-use-profile` from its
/// environment. This is the environment that stands for the profile, but with cuvet's cicc.
/// `dryRun` lists the profile's settings, even if the nvcc that was called is a script for another.
/// It also quotes nvcc's own variables, such as NVCC_APPEND_FLAGS, which are to stay as they are.
Words environmentFor(StringRef dryRun, const std::string &mark) {
  std::map<std::string, std::string> values;
  for (const char *name : {"CICC_PATH", "PATH"})
    values[name] = Process::GetEnv(name).value_or("");
  const llvm::Regex setting("^[A-Za-z0-9_]+=");
  for (StringRef line : llvm::split(dryRun, '\n'))
    if (line.consume_front("#$ ") && setting.match(line) && !line.starts_with("NVCC_")) {
      const auto [name, value] = line.split('=');
      values[name.str()] = value;
    }
  const std::string own = installedTree() + "/lib/cuvet/cicc";
  values[markVariable] = mark;
  values[ciccFolder] = values["CICC_PATH"] + ":" + values["PATH"];
  values["CICC_PATH"] = own;
  values["PATH"] = own + ":" + values["PATH"];
  return run::environmentWith(values);
}

Words after(const char *flag, Words arguments) {
  arguments.insert(arguments.begin(), flag);
  return arguments;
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
  const Interruption interruption;
  auto workspace = run::Workspace::create();
  if (!workspace)
    return workspace.takeError();
  Words command = arguments;
  // The device linker drops the kernels that no host code names, as none names a clone.
  command.insert(command.end(), {"-g", "-lineinfo", "-Xnvlink", "--ignore-host-info"});

  const std::string steps = **workspace / "steps";
  auto status = call(*nvcc, after("--dryrun", command), {"", "", steps});
  if (!status || Interruption::isPending())
    return status;
  // nvcc says best what is wrong with the arguments.
  if (*status != 0) {
    status = call(*nvcc, arguments);
    if (status && *status == 0)
      warn(cuvet::join("'", *nvcc, " --dryrun' fails with the options that they need"));
    return status;
  }
  auto dryRun = contentsOf(steps);
  if (!dryRun)
    return dryRun.takeError();

  const std::string mark = **workspace / "has-clones";
  const std::string errors = **workspace / "errors";
  const Words environment = environmentFor(*dryRun, mark);
  status = call(*nvcc, after("--dont-use-profile", command), {std::nullopt, std::nullopt, errors},
                llvm::to_vector_of<StringRef>(environment));
  auto complaints = contentsOf(errors);
  if (!status || !complaints)
    return llvm::joinErrors(status.takeError(), complaints.takeError());
  const std::size_t cause = std::min(complaints->find("ptxas"), complaints->find("nvlink"));
  // nvcc does not say which of its tools has crashed.
  const bool hasCrashed = cause == std::string::npos && *status > lastOrdinaryStatus;
  if (*status == 0 || !fs::exists(mark) || Interruption::isPending() ||
      (cause == std::string::npos && !hasCrashed)) {
    llvm::errs() << *complaints;
    return status;
  }
  // The checks must never be why a build fails.
  status = call(*nvcc, command);
  if (status && *status == 0)
    warn(hasCrashed ? "one of nvcc's tools crashes on them; a later toolkit may not"
                    : StringRef(*complaints).substr(cause).split('\n').first);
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
