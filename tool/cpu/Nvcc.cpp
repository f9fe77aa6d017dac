#include "tool/cpu/Nvcc.h"

#include "runtime/cpu/Model.h"
#include "tool/cpu/CommandLine.h"
#include "tool/cpu/Sides.h"
#include "tool/cpu/Translation.h"
#include "tool/project/Installation.h"
#include "tool/run/Machine.h"
#include "tool/run/Process.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <llvm/Support/Regex.h>

#include <fstream>

#include <unistd.h>

namespace cuvet::cpu {
namespace {

namespace path = llvm::sys::path;
using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;
using Words = std::vector<std::string>;

/// ThreadSanitizer's hooks show the device each access, and UBSan's each index, misaligned pointer,
/// and result that differs on a GPU. With `unreachable`, a function that lacks its `return` still
/// returns, as under nvcc. The optimiser may assume nothing of faulty code.
constexpr StringRef instrumentation =
    "-O1 -g -w -fPIE -fno-plt -ffunction-sections -fdata-sections "
    "-fsanitize=thread,bounds,alignment,shift-exponent,float-cast-overflow,unreachable "
    "--param=tsan-instrument-func-entry-exit=0 --param=tsan-distinguish-volatile=1 "
    "-fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset -fno-builtin-printf "
    "-fno-builtin-malloc -fno-builtin-calloc -fno-builtin-free -fwrapv -fno-strict-aliasing "
    "-fno-aggressive-loop-optimizations -fno-delete-null-pointer-checks -fno-stack-protector "
    "-fno-reorder-blocks -fno-var-tracking -fmax-errors=5";

/// The program's own calls of these go to the device, in runtime/cpu/hooks/Library.cpp.
constexpr StringRef wrapped = "malloc calloc _Znwm _Znam memcpy memmove memset memcmp fread fwrite "
                              "printf clock __assert_fail sincos sincosf modf modff frexp frexpf "
                              "remquo remquof";

void append(Words &command, StringRef words) {
  for (const StringRef word : llvm::split(words, ' '))
    command.push_back(word.str());
}

/// What the device lacks is a missing header, or is declared and not defined, so the linker names
/// it.
std::string nameLacks(StringRef output) {
  static const llvm::Regex missing(
      "([^:]*:[0-9]+)[^`]*undefined reference to `(([^(']* "
      ")?(cu[A-Z]|cuda|cub|cufft|curand|cusparse|make_|tex|surf|atomic|nvtx|"
      "nvcuda::|thrust::|cooperative_groups::|__)[^('<]*)");
  static const llvm::Regex header(
      "([^:\n]*:[0-9]+):[0-9]+: fatal error: ((cuda|cub|thrust|cooperative_groups|nvtx3)/[^:]*): "
      "No such file");
  if (llvm::SmallVector<StringRef> parts; header.match(output, &parts))
    return cuvet::join(Report().shown(parts[1]), ": the CPU device lacks ", parts[2]);
  std::set<std::string> named;
  std::string text;
  for (const StringRef line : llvm::split(output, '\n'))
    if (llvm::SmallVector<StringRef> parts; missing.match(line, &parts))
      if (const StringRef name = parts[2].drop_front(parts[3].size());
          named.insert(name.str()).second)
        text += cuvet::join(text.empty() ? "" : "\n", Report().shown(parts[1].trim()),
                            ": the CPU device lacks ", name);
  return text.empty() ? output.str() : text;
}

class Builder {
public:
  Builder(CommandLine line, const run::Workspace &workspace)
      : line(std::move(line)), workspace(workspace) {}

  Error build() {
    if (line.inputs.empty())
      return createStringError("name the files to build");
    // There is no GPU code to link, but the build goes on with the object.
    if (line.goal == CommandLine::Goal::DeviceLink)
      return call("g++", {"-c", "-x", "c++", "/dev/null", "-o", outputOr("a_dlink.o")});
    if (line.goal == CommandLine::Goal::Preprocessed)
      return preprocess(line.inputs.front(), true,
                        outputOr(cuvet::join("/proc/", getpid(), "/fd/1")));
    Words objects;
    for (const std::string &input : line.inputs) {
      const bool isSource =
          line.isAllCuda ||
          llvm::is_contained({".cu", ".c", ".cc", ".cpp", ".cxx"}, path::extension(input));
      objects.push_back(!isSource ? input
                        : line.goal == CommandLine::Goal::Objects
                            ? outputOr(path::stem(input).str() + ".o")
                            : workspace / cuvet::join(objects.size(), ".o"));
      if (isSource)
        if (Error error = compile(input, objects.back()))
          return error;
    }
    return line.goal == CommandLine::Goal::Objects ? Error::success() : link(std::move(objects));
  }

private:
  [[nodiscard]] std::string outputOr(const std::string &usual) const {
    return line.output.empty() ? usual : line.output;
  }

  Error call(StringRef compiler, Words arguments) {
    auto program = run::findCompiler(compiler);
    if (!program)
      return program.takeError();
    arguments.insert(arguments.begin(), {"env", "LC_ALL=C", *program});
    auto result = run::runTool(std::move(arguments), workspace / "log");
    if (!result)
      return result.takeError();
    return result->hasSucceeded ? Error::success() : createStringError(nameLacks(result->output));
  }

  /// The device's headers need C++17.
  [[nodiscard]] Words languageFlags(bool isC) const {
    const StringRef year = StringRef(line.flags.standard).take_back(2);
    Words flags = line.hostFlags;
    if (!isC)
      flags.insert(flags.end(), {cuvet::join("-std=gnu++", year.starts_with("2") ? year : "17"),
                                 "-Wno-narrowing"});
    return flags;
  }

  [[nodiscard]] Words preprocessorFlags() const {
    Words flags{"-w", "-U_FORTIFY_SOURCE", "-isystem", folder + "/cpu/include"};
    llvm::append_range(flags, line.flags.preprocessor);
    return flags;
  }

  Error preprocess(const std::string &source, bool isDeviceSide, const std::string &output) {
    Words command = languageFlags(false);
    llvm::append_range(command, preprocessorFlags());
    append(command, "-E -x c++ -ftrack-macro-expansion=0 -D__CUDACC__ -D__NVCC__");
    if (isDeviceSide)
      command.push_back(cuvet::join("-D__CUDA_ARCH__=", runtime::cpu::model::architecture * 10));
    command.insert(command.end(),
                   {"-include", folder + "/cpu/include/cuda_runtime.h", source, "-o", output});
    return call("g++", std::move(command));
  }

  llvm::Expected<std::string> sideOf(const std::string &source, bool isDeviceSide) {
    const std::string file = workspace / "side.ii";
    if (Error error = preprocess(source, isDeviceSide, file))
      return error;
    const auto text = llvm::MemoryBuffer::getFile(file);
    if (!text)
      return llvm::createFileError(file, text.getError());
    return (*text)->getBuffer().str();
  }

  Error translateFile(const std::string &source, const std::string &output) {
    auto text = sideOf(source, true);
    if (!text)
      return text.takeError();
    if (asksWhichSide(*text)) {
      auto hostText = sideOf(source, false);
      if (!hostText)
        return hostText.takeError();
      *text = joinSides(*text, *hostText);
    }
    if (!(std::ofstream(output, std::ios::binary) << translate(*text) << std::flush))
      return createStringError("cannot write '" + output + "'; check that TMPDIR has room");
    return Error::success();
  }

  Error compile(const std::string &source, const std::string &object) {
    const bool isCuda = line.isAllCuda || path::extension(source) == ".cu";
    const bool isC = !isCuda && path::extension(source) == ".c";
    Words command = languageFlags(isC);
    append(command, instrumentation);
    const std::string input = isCuda ? workspace / "translated.ii" : source;
    if (!isCuda)
      llvm::append_range(command, preprocessorFlags());
    else if (Error error = translateFile(source, input))
      return error;
    command.insert(command.end(), {"-c", input, "-o", object});
    Error error = call(isC ? "gcc" : "g++", command);
    if (!error || !isCuda)
      return error;
    // nvcc only warns of a `return` without its value.
    const std::string complaint = llvm::toString(std::move(error));
    if (const std::size_t excused =
            StringRef(complaint).count("error: return-statement with no value");
        excused == 0 || excused != StringRef(complaint).count("error: "))
      return createStringError(complaint);
    command.emplace_back("-fpermissive");
    return call("g++", std::move(command));
  }

  Error link(Words command) {
    llvm::append_range(command, line.hostFlags);
    llvm::append_range(command, line.linkFlags);
    for (const StringRef name : llvm::split(wrapped, ' '))
      command.push_back("-Wl,--wrap=" + name.str());
    append(command, "-pthread -Wl,--gc-sections,--no-as-needed -Xlinker -rpath -Xlinker");
    command.insert(command.end(), {folder, folder + "/libcuvet-cpu.so", "-o", outputOr("a.out")});
    return call("g++", std::move(command));
  }

  CommandLine line;
  const run::Workspace &workspace;
  std::string folder = installedTree() + "/lib/cuvet";
};

} // namespace

Error standInForNvcc(const std::vector<std::string> &arguments) {
  auto line = CommandLine::read(arguments);
  if (!line)
    return line.takeError();
  auto workspace = run::Workspace::create();
  if (!workspace)
    return workspace.takeError();
  return Builder(std::move(*line), **workspace).build();
}

} // namespace cuvet::cpu
