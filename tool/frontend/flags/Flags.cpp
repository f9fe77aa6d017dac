#include "tool/frontend/flags/Flags.h"

#include "tool/frontend/flags/NvccOptions.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Basic/LangStandard.h>
#include <clang/Basic/OffloadArch.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/StringSaver.h>

namespace cuvet::frontend {
namespace {

using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;
using Role = NvccOption::Role;

constexpr unsigned deepestResponseFile = 8;

unsigned numberOf(StringRef architecture) {
  unsigned number = 0;
  architecture.consume_front("sm_");
  return architecture.consumeInteger(10, number) ? 0 : number;
}

/// cuvet chooses the toolkit itself, and the headers of two do not mix.
bool isInToolkit(StringRef folder) {
  folder = folder.rtrim('/');
  folder.consume_back("/cccl");
  return llvm::sys::fs::exists(folder + "/cuda_runtime.h") &&
         llvm::sys::fs::exists(folder + "/driver_types.h");
}

class Reader {
public:
  explicit Reader(StringRef folder) : folder(folder) {}

  Error read(llvm::ArrayRef<std::string> words) {
    while (!words.empty()) {
      const StringRef word = words.consume_front();
      auto [option, value] = findNvccOption(word);
      if (!option) {
        flags.others.push_back(word.str());
        continue;
      }
      // Clang's `-Werror` and `-O` have no value, and nvcc's have one.
      if (option->role == Role::Setting && !value && !words.empty() &&
          (!words.front().starts_with("-") || word.starts_with("-X") || word.ends_with("-options")))
        words.consume_front();
      if (option->role == Role::Switch || option->role == Role::Setting)
        continue;
      if (!value && words.empty())
        return createStringError("the flag '" + word + "' needs a value");
      if (Error error = apply(*option, value ? *value : StringRef(words.consume_front())))
        return error;
    }
    return Error::success();
  }

  Flags flags;

private:
  Error apply(const NvccOption &option, StringRef value) {
    switch (option.role) {
    case Role::Folder:
      addFolders(option.shortName, value);
      break;
    case Role::File:
      for (const StringRef name : llvm::split(value, ',')) {
        const std::string &near = flags.origins.emplace_back(resolved(name));
        add(option.shortName, llvm::sys::fs::exists(near) ? near : name.str());
      }
      break;
    case Role::Macro:
      addMacros(option.shortName, value);
      break;
    case Role::DefaultStream:
      if (value == "per-thread")
        add("-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM");
      break;
    case Role::Standard:
      return setStandard(value);
    case Role::Architecture:
      return addArchitectures(value);
    case Role::HostFlags:
      return readHostFlags(value);
    case Role::ResponseFile:
      for (const StringRef name : llvm::split(value, ','))
        if (Error error = readResponseFile(name))
          return error;
      break;
    default:
      break;
    }
    return Error::success();
  }

  void add(StringRef flag, const std::string &value) {
    flags.preprocessor.insert(flags.preprocessor.end(), {flag.str(), value});
  }

  [[nodiscard]] std::string resolved(StringRef name) const {
    llvm::SmallString<256> path(name);
    llvm::sys::path::make_absolute(folder, path);
    return path.str().str();
  }

  void addFolders(StringRef flag, StringRef list) {
    const bool isOne = llvm::sys::fs::is_directory(resolved(list));
    for (const StringRef name : llvm::split(list, isOne ? '\0' : ','))
      if (!isInToolkit(resolved(name)))
        add(flag, resolved(name));
  }

  /// A comma parts macros for nvcc, and belongs to a macro's value for Clang.
  void addMacros(StringRef flag, StringRef list) {
    const bool isOne = llvm::any_of(llvm::split(list, ','), [](StringRef part) {
      return !clang::isValidAsciiIdentifier(part.split('=').first);
    });
    for (const StringRef macro : llvm::split(list, isOne ? '\0' : ','))
      add(flag, macro.str());
  }

  Error setStandard(StringRef name) {
    const clang::LangStandard *standard = clang::LangStandard::getLangStandardForName(name);
    if (!standard)
      return createStringError("'" + name + "' is not a language standard, such as c++17");
    // C is read as C++, and CUDA's headers need C++11.
    if (standard->isCPlusPlus11())
      flags.standard = name;
    return Error::success();
  }

  Error addArchitectures(StringRef list) {
    const llvm::Regex pattern("(sm|compute|lto)_([0-9]+a?)");
    if (!pattern.match(list) && list != "native" && !list.starts_with("all"))
      return createStringError("'" + list + "' is not an architecture, such as sm_90");
    for (llvm::SmallVector<StringRef, 3> parts; pattern.match(list, &parts);
         list = list.substr(parts[0].end() - list.begin())) {
      // Clang knows neither the oldest GPUs nor those newer than itself.
      const std::string name = "sm_" + parts[2].str();
      if (clang::IsNVIDIAOffloadArch(clang::StringToOffloadArch(name)) &&
          numberOf(name) >= numberOf(flags.architecture))
        flags.architecture = name;
    }
    return Error::success();
  }

  Error readHostFlags(StringRef list) {
    llvm::SmallVector<StringRef> words;
    llvm::SplitString(list, words, ", \"");
    Reader host(folder);
    // The host compiler's options can look like nvcc's, with other meanings.
    for (const StringRef word : words)
      if (word.size() > 2 && llvm::is_contained({"-D", "-U", "-I"}, word.take_front(2)))
        if (Error error = host.read({word.str()}))
          return error;
    flags.append(host.flags);
    return Error::success();
  }

  Error readResponseFile(StringRef name) {
    if (depth == deepestResponseFile)
      return createStringError("the response file '" + name + "' includes itself");
    if (llvm::sys::fs::exists(resolved(name)) && !llvm::sys::fs::is_regular_file(resolved(name)))
      return createStringError("the response file '" + name + "' is not a regular file");
    const auto text = llvm::MemoryBuffer::getFile(resolved(name));
    if (!text)
      return createStringError("cannot read the response file '" + resolved(name) +
                               "': " + text.getError().message());
    flags.origins.push_back(resolved(name));
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char *> words;
    llvm::cl::TokenizeGNUCommandLine((*text)->getBuffer(), saver, words);
    ++depth;
    Error error = read(std::vector<std::string>(words.begin(), words.end()));
    --depth;
    return error;
  }

  StringRef folder;
  unsigned depth = 0;
};

} // namespace

llvm::Expected<Flags> Flags::read(llvm::ArrayRef<std::string> words, StringRef folder) {
  Reader reader(folder);
  if (Error error = reader.read(words))
    return error;
  return std::move(reader.flags);
}

void Flags::append(const Flags &later) {
  llvm::append_range(preprocessor, later.preprocessor);
  llvm::append_range(others, later.others);
  if (!later.standard.empty())
    standard = later.standard;
  if (!later.architecture.empty())
    architecture = later.architecture;
}

} // namespace cuvet::frontend
