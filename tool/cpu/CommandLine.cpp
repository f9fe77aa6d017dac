#include "tool/cpu/CommandLine.h"

#include "tool/frontend/flags/NvccOptions.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet::cpu {
namespace {

using llvm::is_contained;
using llvm::StringRef;
using Goal = CommandLine::Goal;

/// The CPU device has what it knows of NVIDIA's libraries in its own.
void addLibraries(CommandLine &line, StringRef names) {
  for (const StringRef name : llvm::split(names, ','))
    if (!is_contained({"cuda", "cudart", "cudart_static", "cudadevrt", "cublas", "cublasLt",
                       "curand", "cufft", "cusparse", "cusolver", "nvToolsExt"},
                      name))
      line.linkFlags.push_back("-l" + name.str());
}

/// Warnings and optimisation are the device's own choice.
void addHostFlags(CommandLine &line, StringRef flags) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(flags, words, ", \"");
  for (const StringRef word : words)
    if (is_contained({"-fopenmp", "-pthread", "-fpermissive", "-funsigned-char"}, word) ||
        word.starts_with("-msse") || word.starts_with("-mavx"))
      line.hostFlags.push_back(word.str());
}

llvm::Error take(CommandLine &line, StringRef name, StringRef value) {
  if (is_contained({"o", "output-file"}, name))
    line.output = value;
  else if (is_contained({"c", "compile", "dc", "device-c", "dw", "device-w"}, name))
    line.goal = Goal::Objects;
  else if (is_contained({"E", "preprocess"}, name))
    line.goal = Goal::Preprocessed;
  else if (is_contained({"dlink", "device-link"}, name))
    line.goal = Goal::DeviceLink;
  else if (name == "x")
    line.isAllCuda = value == "cu";
  else if (is_contained({"Xcompiler", "compiler-options"}, name))
    addHostFlags(line, value);
  else if (is_contained({"fopenmp", "pthread"}, name))
    line.hostFlags.push_back("-" + name.str());
  else if (is_contained({"l", "library"}, name))
    addLibraries(line, value);
  else if (is_contained({"L", "library-path"}, name))
    line.linkFlags.push_back("-L" + value.str());
  else if (is_contained({"ptx", "cubin", "fatbin", "shared", "lib", "run", "M", "MM"}, name))
    return llvm::createStringError(
        "the CPU device builds objects and programs, and lacks nvcc's -" + name);
  return llvm::Error::success();
}

} // namespace

llvm::Expected<CommandLine> CommandLine::read(llvm::ArrayRef<std::string> words) {
  CommandLine line;
  if (llvm::Error error = frontend::Flags::read(words, ".").moveInto(line.flags))
    return error;
  while (!words.empty()) {
    const StringRef word = words.consume_front();
    auto [option, value] = frontend::findNvccOption(word);
    StringRef name = word.split('=').first.ltrim('-');
    if (!option) {
      if (!word.starts_with("-"))
        line.inputs.push_back(word.str());
      continue;
    }
    if (option->role != frontend::NvccOption::Role::Switch) {
      if (!value && !words.empty() &&
          (!words.front().starts_with("-") || name.starts_with("X") || name.ends_with("-options")))
        value = words.consume_front();
    } else if (word.starts_with("-L") ||
               (word.starts_with("-l") &&
                !is_contained({"-lineinfo", "-link", "-lib", "-lto"}, word))) {
      value = word.drop_front(2);
      name = word.substr(1, 1);
    }
    if (llvm::Error error = take(line, name, value.value_or("")))
      return error;
  }
  return line;
}

} // namespace cuvet::cpu
