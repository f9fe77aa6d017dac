// What a run needs of this machine.
#pragma once

#include "tool/Options.h"

#include <set>

namespace cuvet::run {

/// A new folder, which goes with all that is in it.
class Workspace {
public:
  static llvm::Expected<std::unique_ptr<Workspace>> create();
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  ~Workspace();

  [[nodiscard]] std::string operator/(llvm::StringRef name) const {
    return path + "/" + name.str();
  }

private:
  explicit Workspace(std::string path) : path(std::move(path)) {}
  std::string path;
};

struct Machine {
  /// The error names the first thing that is missing, and how to get it.
  /// With no device named, it is a GPU if there is one.
  static llvm::Expected<Machine> find(llvm::StringRef cudaPath, std::optional<Device> device);

  /// The toolkit's, or the CPU device's stand-in for it.
  [[nodiscard]] llvm::Expected<std::string> findNvcc(llvm::StringRef cudaPath) const;
  /// `cuvet nvcc` as one program.
  [[nodiscard]] std::string checkingNvcc() const { return shimFolder + "/gpu/bin/nvcc"; }

  /// A file in a temporary folder that lasts as long as this object.
  [[nodiscard]] std::string scratch(llvm::StringRef name) const { return *workspace / name; }

  /// Holds the shim and what goes with it.
  std::string shimFolder;
  std::string sanitizer;
  /// Of its GPUs, as in "90".
  std::set<std::string> architectures;
  Device device = Device::Gpu;
  /// Why it is the CPU, if that was not asked for.
  std::string whyNoGpu;
  std::unique_ptr<Workspace> workspace;
};

/// The path of g++ or gcc, for the CPU device, or an error that says how to get it.
llvm::Expected<std::string> findCompiler(llvm::StringRef name);

} // namespace cuvet::run
