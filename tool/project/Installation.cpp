#include "tool/project/Installation.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/BuildID.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace cuvet {
namespace {

std::string treeOf(llvm::StringRef program) {
  return llvm::sys::path::parent_path(llvm::sys::path::parent_path(program)).str();
}

} // namespace

std::string thisProgram() { return llvm::sys::fs::getMainExecutable("cuvet", nullptr); }

const std::string &programId() {
  static const std::string id = [] {
    const auto file =
        llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile("/proc/self/exe"));
    return file ? llvm::toHex(llvm::object::getBuildID(file->getBinary())) : "";
  }();
  return id;
}

std::string installedTree() { return treeOf(thisProgram()); }

const std::string &solverProgram() {
  static const std::string path = realPath(installedTree() + "/lib/cuvet/z3");
  return path;
}

std::vector<std::string> usualToolkits() {
  std::vector<std::string> candidates;
  for (const llvm::StringRef variable : {"CUDA_PATH", "CUDA_HOME"})
    candidates.push_back(llvm::sys::Process::GetEnv(variable).value_or(""));
  if (const auto nvcc = llvm::sys::findProgramByName("nvcc"))
    candidates.push_back(treeOf(realPath(*nvcc)));
  candidates.insert(candidates.end(), {"/usr/local/cuda", "/opt/cuda"});
  std::erase(candidates, "");
  return candidates;
}

std::string realPath(const llvm::Twine &name) {
  llvm::SmallString<256> real;
  return llvm::sys::fs::real_path(name, real) ? "" : real.str().str();
}

} // namespace cuvet
