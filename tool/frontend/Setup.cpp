#include "tool/frontend/Setup.h"

#include "tool/project/Installation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

namespace cuvet::frontend {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::StringRef;

/// The header that a folder lacks to serve as a toolkit. Clang's own CUDA header needs all of
/// these.
std::optional<StringRef> missingFrom(StringRef folder) {
  for (const StringRef header :
       {"include/cuda_runtime.h", "include/crt/host_defines.h", "include/curand_mtgp32_kernel.h"})
    if (!fs::exists(folder + "/" + header))
      return header;
  return std::nullopt;
}

/// cuvet's own declarations serve better than the headers of CUDA 11 and before.
bool isTooOld(StringRef folder) {
  const auto header = llvm::MemoryBuffer::getFile(folder + "/include/cuda_runtime_api.h");
  StringRef text =
      header ? (*header)->getBuffer().split("#define CUDART_VERSION").second.ltrim() : "";
  unsigned version = 0;
  return !text.consumeInteger(10, version) && version < 12000;
}

std::string usualToolkit() {
  for (const std::string &candidate : usualToolkits())
    if (!missingFrom(candidate) && !isTooOld(candidate))
      return realPath(candidate);
  return "";
}

} // namespace

llvm::Expected<Setup> Setup::find(StringRef cudaPath, bool useCache) {
  Setup setup;
  setup.resources = installedTree() + "/share/cuvet";
  if (!fs::is_directory(setup.resources))
    return llvm::createStringError("cuvet's own headers are missing from '" + setup.resources +
                                   "'");

  if (cudaPath.empty()) {
    setup.toolkit = usualToolkit();
  } else if (cudaPath != "none") {
    if (const auto missing = missingFrom(cudaPath))
      return llvm::createStringError("'" + cudaPath + "' is not a CUDA toolkit: it has no " +
                                     *missing);
    setup.toolkit = realPath(cudaPath);
  }
  if (llvm::SmallString<256> cache; useCache && path::cache_directory(cache))
    setup.cache = (cache + "/cuvet").str();
  return setup;
}

std::string Setup::includeVariables() {
  return fieldsAsText(llvm::sys::Process::GetEnv("CPATH"),
                      llvm::sys::Process::GetEnv("CPLUS_INCLUDE_PATH"));
}

std::vector<std::string> Setup::baseArguments() const {
  // The device side's view holds the host's function bodies too. Typo correction is off because it
  // rewrites the program, and the relaxed errors are things that nvcc accepts.
  std::vector<std::string> arguments{
      "/usr/bin/clang++", "-x", "cuda",
      "-std=" + (flags.standard.empty() ? "c++17" : flags.standard),
      "--cuda-gpu-arch=" + (flags.architecture.empty() ? "sm_80" : flags.architecture),
      "-fsyntax-only", "--cuda-device-only", "-nocudalib", "-nocudainc",
      // Or the driver would look for a toolkit of its own, and read that one's headers for its
      // version.
      "--cuda-path=/<none>", "-fgpu-rdc", "-Xclang", "-target-sdk-version=12.9", "-w",
      "-fno-spell-checking", "-ferror-limit=0", "-Wno-everything", "-resource-dir",
      resources + "/clang", "-isystem", resources + "/compat"};
  const auto addFolder = [&](const std::string &folder) {
    arguments.insert(arguments.end(), {"-isystem", folder});
  };
  if (toolkit.empty()) {
    addFolder(resources + "/builtin");
  } else {
    addFolder(resources + "/clang/include/cuda_wrappers");
    // Debian's toolkit is among the system's headers, which must stay behind those of C++.
    if (toolkit != "/usr")
      addFolder(toolkit + "/include");
    addFolder(toolkit + "/include/cccl");
  }
  llvm::append_range(arguments, flags.others);
  return arguments;
}

} // namespace cuvet::frontend
