#include "tool/confirm/Build.h"

#include "tool/nvcc/Command.h"
#include "tool/project/Words.h"
#include "tool/run/Process.h"

#include <llvm/Support/Regex.h>

namespace cuvet::confirm {
namespace {

using llvm::StringRef;

/// A pattern for what nvcc complains of, and the flag that answers it, which may use its groups.
struct Remedy {
  StringRef symptom;
  const char *flag;
  const char *reason;
};

constexpr const char *removed = "this toolkit has removed the call; use the new name";
constexpr const char *linked = "the program calls that library";

constexpr std::array remedies{
    Remedy{"\"cudaThread(Synchronize|[GS]et(Limit|CacheConfig))\" is undefined",
           "-DcudaThread\\1=cudaDevice\\1", removed},
    Remedy{"\"cudaThreadExit\" is undefined", "-DcudaThreadExit=cudaDeviceReset", removed},
    Remedy{"Unresolved extern function", "-rdc=true", "GPU code calls a function in another file"},
    Remedy{"requires separate compilation", "-rdc=true", "a kernel launches a kernel"},
    Remedy{"--extended-lambda", "--extended-lambda", "the program has a __device__ lambda"},
    Remedy{"undefined reference to `cublas", "-lcublas", linked},
    Remedy{"undefined reference to `curand", "-lcurand", linked},
    Remedy{"undefined reference to `cufft", "-lcufft", linked},
    Remedy{"undefined reference to `cusparse", "-lcusparse", linked},
    Remedy{"undefined reference to `cu[A-Z]", "-lcuda", linked},
};

} // namespace

bool isSafeForNvcc(StringRef path) { return path.find_first_of("\"$`\\\n,") == StringRef::npos; }

std::string firstCause(StringRef failure) {
  for (const StringRef sign : {"the CPU device lacks", "undefined reference", "error"})
    for (const StringRef line : llvm::split(failure, '\n'))
      if (const std::size_t start = line.find(sign); start != StringRef::npos)
        return line.substr(start).str();
  return failure.rsplit('\n').second.empty() ? failure.str() : failure.rsplit('\n').second.str();
}

llvm::Expected<Built> build(const std::string &nvcc, llvm::ArrayRef<std::string> sources,
                            const Options &options, const run::Machine &machine) {
  if (sources.empty())
    return llvm::createStringError("there are only headers to build; name the program's .cu files");
  Built built{machine.scratch("program")};
  // Unoptimised host code keeps each variable where the debug information says.
  std::vector<std::string> command{nvcc, "-g", "-lineinfo", "-w", "-o", built.program};
  if (machine.device == Device::Gpu)
    command.insert(command.begin(), machine.checkingNvcc());
  if (llvm::none_of(options.nvccFlags, [](StringRef flag) {
        return flag.contains("arch") || flag.contains("gencode");
      }))
    for (const std::string &number : machine.architectures)
      command.push_back(join("-gencode=arch=compute_", number, ",code=sm_", number));
  llvm::append_range(command, options.compilerFlags);
  for (const std::string &source : sources) {
    if (!isSafeForNvcc(source))
      return llvm::createStringError("nvcc would pass the path '" + source +
                                     "' to a shell, which would misread it; rename it");
    command.push_back(source);
  }
  llvm::append_range(command, options.nvccFlags);

  for (;;) {
    auto result = run::runTool(command, machine.scratch("build.log"));
    if (!result)
      return result.takeError();
    if (result->hasSucceeded) {
      if (const std::size_t warning = result->output.find(nvcc::withoutChecks);
          warning != std::string::npos)
        built.notices.push_back(StringRef(result->output).substr(warning).split('\n').first.str());
      return built;
    }
    const std::size_t size = command.size();
    for (const Remedy &remedy : remedies) {
      const llvm::Regex symptom(cuvet::join("^.*", remedy.symptom, ".*$"));
      for (const StringRef line : llvm::split(result->output, '\n')) {
        if (!symptom.match(line))
          continue;
        if (const std::string flag = symptom.sub(remedy.flag, line);
            !llvm::is_contained(command, flag)) {
          command.push_back(flag);
          built.notices.push_back(join("built with ", flag, ", because ", remedy.reason));
        }
      }
    }
    if (command.size() == size)
      return llvm::createStringError("the build failed:\n" + result->output);
  }
}

bool lacksMain(const std::string &nvcc, llvm::ArrayRef<std::string> sources, const Options &options,
               const run::Machine &machine, StringRef failure) {
  if (failure.contains("undefined reference to `main'"))
    return true;
  // The build did not come to the linker, and a header or a macro may hold the `main`.
  return llvm::none_of(sources, [&](const std::string &source) {
    if (!isSafeForNvcc(source) || definesMain(Texts().at(source)))
      return true;
    const std::string expanded = machine.scratch("expanded.ii");
    std::vector<std::string> command{nvcc, "-E", "-o", expanded, source};
    llvm::append_range(command, options.compilerFlags);
    llvm::append_range(command, options.nvccFlags);
    const auto result =
        llvm::expectedToOptional(run::runTool(command, machine.scratch("build.log")));
    return result && result->hasSucceeded && definesMain(Texts().at(expanded));
  });
}

} // namespace cuvet::confirm
