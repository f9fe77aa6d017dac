#include "tool/grade/trial/Sandbox.h"

#include "tool/project/Files.h"
#include "tool/project/Installation.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include <unistd.h>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::StringRef;
using llvm::sys::Process;

constexpr const char *jobPath = "/job";

std::vector<std::string> foldersIn(const char *variable) {
  const std::string list = Process::GetEnv(variable).value_or("");
  std::vector<std::string> folders;
  for (const StringRef folder : llvm::split(list, ':'))
    if (folder.starts_with("/"))
      folders.push_back(absolutePath(folder));
  return folders;
}

std::vector<std::string> placesShown(const Job &job) {
  const StringRef toolkit = path::parent_path(path::parent_path(job.nvcc));
  std::vector<std::string> places{"/usr",
                                  "/bin",
                                  "/sbin",
                                  "/lib",
                                  "/lib64",
                                  "/sys",
                                  "/etc/alternatives",
                                  "/etc/ld.so.cache",
                                  "/etc/ld.so.conf",
                                  "/etc/ld.so.conf.d",
                                  "/etc/nvcc.profile",
                                  thisProgram(),
                                  job.shimFolder,
                                  path::parent_path(job.sanitizer).str(),
                                  toolkit.str()};
  llvm::append_range(places, job.run.readable);
  for (const std::string &folder : foldersIn("LD_LIBRARY_PATH"))
    if (fs::exists(folder + "/libcuda.so.1"))
      places.push_back(folder);
  std::erase_if(places, [](const std::string &place) {
    return !path::has_relative_path(place) || !fs::exists(place);
  });
  return places;
}

bool isAmong(StringRef path, llvm::ArrayRef<std::string> places) {
  return llvm::any_of(places, [&](StringRef place) { return isWithin(path, place); });
}

/// Outer folders are mounted first, so that a secret covers what is round it, and what is needed in
/// a secret shows.
std::vector<std::string> mountsFor(llvm::ArrayRef<std::string> shown,
                                   llvm::ArrayRef<std::string> secrets) {
  std::map<std::string, bool> isSecret;
  for (const std::string &place : shown) {
    isSecret.emplace(place, false);
    for (const std::string &secret : secrets)
      if (const std::string real = realPath(place); isWithin(secret, real))
        isSecret[place + secret.substr(real.size())] = true;
  }
  std::vector<std::string> mounts;
  std::vector<std::string> last;
  std::vector<std::pair<StringRef, bool>> made;
  for (const auto &[place, hides] : isSecret) {
    const auto outer = std::ranges::find_if(made.rbegin(), made.rend(), [&](const auto &mount) {
      return isWithin(place, mount.first);
    });
    if (outer != made.rend() && outer->second == hides)
      continue;
    made.emplace_back(place, hides);
    if (hides && fs::is_directory(place)) {
      mounts.insert(mounts.end(), {"--tmpfs", place});
      last.insert(last.end(), {"--remount-ro", place});
    } else {
      // The folders that bubblewrap makes unasked are closed to another user.
      mounts.insert(mounts.end(), {"--dir", path::parent_path(place).str(), "--ro-bind",
                                   hides ? "/dev/null" : place, place});
    }
  }
  llvm::append_range(mounts, last);
  return mounts;
}

/// bubblewrap has `--size` from 0.7 on, unless it is setuid.
bool canSizeFolders(StringRef bubblewrap) {
  const std::optional<StringRef> nowhere = "";
  return llvm::sys::ExecuteAndWait(bubblewrap, {bubblewrap, "--size", "1", "--version"},
                                   std::nullopt, {nowhere, nowhere, nowhere}) == 0;
}

} // namespace

std::string Sandbox::cureFor(StringRef failure) {
  const auto says = [&](auto... words) { return (failure.contains(words) || ...); };
  if (says("setting up uid map", "Failed RTM_NEWADDR"))
    return "If AppArmor restricts user namespaces, as on Ubuntu 24.04, root can allow them with "
           "'sysctl kernel.apparmor_restrict_unprivileged_userns=0'";
  if (says("Creating new namespace failed") && says("No space left", "ENOSPC"))
    return "User namespaces are switched off or used up; root can allow them with "
           "'sysctl user.max_user_namespaces=15000'";
  if (says("No permissions to creat"))
    return "User namespaces are kept from you; root can allow them with "
           "'sysctl kernel.unprivileged_userns_clone=1', or start this container with --privileged";
  if (says("Creating new namespace failed", "Can't mount proc", "Failed to make / slave"))
    return "A container must allow namespaces and mounts, as one started with --privileged does";
  return "";
}

unsigned Sandbox::user() {
  // Neither accounts nor systemd use these numbers.
  constexpr unsigned first = 60'578;
  constexpr unsigned count = 599;
  return geteuid() == 0 ? first + (getpid() % count) : 0;
}

llvm::Expected<std::string> Sandbox::find() {
  if (const auto program = llvm::sys::findProgramByName("bwrap"))
    return *program;
  return llvm::createStringError(
      "bubblewrap is not installed ('apt install bubblewrap', or 'dnf install bubblewrap')");
}

llvm::Expected<Sandbox> Sandbox::prepare(const Job &job, std::vector<std::string> secrets) {
  auto bubblewrap = find();
  if (!bubblewrap)
    return bubblewrap.takeError();
  Sandbox sandbox;
  std::vector<std::string> &command = sandbox.command;
  const auto add = [&](std::initializer_list<std::string> words) {
    command.insert(command.end(), words);
  };
  add({*bubblewrap, "--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts",
       "--unshare-cgroup-try", "--die-with-parent", "--new-session", "--as-pid-1", "--cap-drop",
       "ALL"});
  if (user() == 0)
    add({"--unshare-user"});
  else
    add({"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"});
  add({"--proc", "/proc", "--dev", "/dev"});
  if (canSizeFolders(*bubblewrap))
    add({"--size", join(scratchBytes)});
  if (user() != 0)
    add({"--perms", "1777"});
  add({"--tmpfs", "/tmp"});
  for (const std::string &device : entriesIn("/dev"))
    if (!job.isOnCpu() && (device.starts_with("/dev/nvidia") || device == "/dev/dxg"))
      add({"--dev-bind", device, device});

  secrets.push_back(Process::GetEnv("HOME").value_or(""));
  for (std::string &secret : secrets)
    secret = realPath(secret);
  std::erase_if(secrets,
                [](const std::string &secret) { return !path::has_relative_path(secret); });
  const std::vector<std::string> shown = placesShown(job);
  llvm::append_range(command, mountsFor(shown, secrets));

  const auto visible = [&](const char *variable) {
    std::vector<std::string> folders = foldersIn(variable);
    std::erase_if(folders, [&](const std::string &folder) { return !isAmong(folder, shown); });
    return folders;
  };
  std::vector<std::string> programs{path::parent_path(job.nvcc).str()};
  llvm::append_range(programs, visible("PATH"));
  programs.insert(programs.end(), {"/usr/bin", "/bin"});
  sandbox.environment = {{"PATH", llvm::join(programs, ":")},
                         {"LD_LIBRARY_PATH", llvm::join(visible("LD_LIBRARY_PATH"), ":")},
                         {"HOME", "/tmp"}};
  for (const char *variable : {"CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"})
    if (const auto value = Process::GetEnv(variable))
      sandbox.environment[variable] = *value;
  return sandbox;
}

run::Invocation Sandbox::invocation(const std::string &submission,
                                    const std::string &jobFile) const {
  run::Invocation invocation{
      .arguments = command, .environment = environment, .inheritsNothing = true};
  invocation.arguments.insert(invocation.arguments.end(),
                              {"--ro-bind", submission, submissionFolder.str(), "--ro-bind",
                               jobFile, jobPath, "--remount-ro", "/dev", "--remount-ro", "/",
                               "--chdir", "/tmp", thisProgram(), trialCommand.str(), jobPath});
  return invocation;
}

} // namespace cuvet::grade
