// nvcc's options, and those of Clang's that say the same things.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace cuvet::frontend {

struct NvccOption {
  enum class Role : std::uint8_t {
    /// These two change nothing in a parse. Only a switch has no value.
    Switch,
    Setting,
    Folder,
    File,
    Macro,
    DefaultStream,
    Standard,
    Architecture,
    HostFlags,
    ResponseFile
  };

  Role role = Role::Switch;
  llvm::StringRef shortName;
  llvm::StringRef longName;
};

struct FoundOption {
  std::optional<NvccOption> option;
  /// The value, if it is in the same word.
  std::optional<llvm::StringRef> value;
};

FoundOption findNvccOption(llvm::StringRef word);

} // namespace cuvet::frontend
