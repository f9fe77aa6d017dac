// What a command line of nvcc asks for.
#pragma once

#include "tool/frontend/flags/Flags.h"

namespace cuvet::cpu {

struct CommandLine {
  static llvm::Expected<CommandLine> read(llvm::ArrayRef<std::string> words);

  frontend::Flags flags;
  /// Sources, objects and archives, in their order.
  std::vector<std::string> inputs;
  std::string output;
  /// For g++, when it compiles and when it links.
  std::vector<std::string> hostFlags;
  std::vector<std::string> linkFlags;
  /// `-x cu`.
  bool isAllCuda = false;
  enum class Goal : std::uint8_t { Program, Objects, Preprocessed, DeviceLink };
  Goal goal = Goal::Program;
};

} // namespace cuvet::cpu
