#include "tool/check/Options.h"

#include "checks/finding/Catalogue.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Threading.h>

#include <getopt.h>

namespace cuvet {
namespace {

using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr std::array longOptions{option{"format", required_argument, nullptr, 'f'},
                                 option{"output", required_argument, nullptr, 'o'},
                                 option{"enable", required_argument, nullptr, 'e'},
                                 option{"disable", required_argument, nullptr, 'd'},
                                 option{"jobs", required_argument, nullptr, 'j'},
                                 option{"timeout", required_argument, nullptr, 't'},
                                 option{"cuda-path", required_argument, nullptr, 'c'},
                                 option{"no-cache", no_argument, nullptr, 'n'},
                                 option{"help", no_argument, nullptr, 'h'},
                                 option{}};

Error select(std::set<std::string> &checks, StringRef list, bool isEnabled) {
  for (const StringRef written : llvm::split(list, ',')) {
    const StringRef name = written.trim();
    bool isKnown = false;
    for (const CheckInfo &check : catalogue) {
      if (name != "all" && name != StringRef(check.name) && name != StringRef(check.group))
        continue;
      isKnown = true;
      if (isEnabled)
        checks.emplace(check.name);
      else
        checks.erase(std::string(check.name));
    }
    if (!isKnown)
      return unknownCheck(name);
  }
  return Error::success();
}

Error readCount(unsigned &count, StringRef option, StringRef value) {
  if (value.getAsInteger(10, count) || count == 0)
    return createStringError(option + " takes a whole number above 0, not '" + value + "'");
  return Error::success();
}

Error apply(CheckOptions &options, int code, StringRef value, StringRef written) {
  switch (code) {
  case 1:
    options.paths.push_back(value.str());
    break;
  case 'f':
    if (value != "text" && value != "json")
      return createStringError("unknown format '" + value + "'; the formats are text and json");
    options.format = value == "json" ? CheckOptions::Format::Json : CheckOptions::Format::Text;
    break;
  case 'o':
    options.output = value.str();
    break;
  case 'e':
  case 'd':
    return select(options.checks, value, code == 'e');
  case 'j':
    return readCount(options.limits.jobs, "--jobs", value);
  case 't':
    return readCount(options.limits.seconds, "--timeout", value);
  case 'c':
    options.cudaPath = value.str();
    break;
  case 'n':
    options.useCache = false;
    break;
  case 'h':
    options.wantsHelp = true;
    break;
  case ':':
    return createStringError("the option '" + written + "' needs a value");
  default:
    const bool isCompilerFlag = written.starts_with("-I") || written.starts_with("-D");
    return createStringError(
        "unknown option '" + written + "'; " +
        (isCompilerFlag ? "compiler flags go after '--'" : "see 'cuvet --help'"));
  }
  return Error::success();
}

} // namespace

Error unknownCheck(StringRef name) {
  const StringRef nearest = std::ranges::min(catalogue, {}, [&](const CheckInfo &check) {
                              return name.edit_distance(check.name);
                            }).name;
  const bool isNear = name.edit_distance(nearest) <= nearest.size() / 3;
  return createStringError(
      "unknown check '" + name + "'; " +
      (isNear ? "did you mean '" + nearest.str() + "'?" : "'cuvet explain' lists them"));
}

llvm::Expected<CheckOptions> CheckOptions::parse(llvm::ArrayRef<char *> arguments) {
  CheckOptions options;
  options.limits.jobs = llvm::hardware_concurrency().compute_thread_count();
  for (const CheckInfo &check : catalogue)
    options.checks.emplace(check.name);

  // The leading "-:" keeps paths in order among the options, and leaves the messages to us.
  optind = 0;
  for (int current = 1;; current = optind) {
    const int code = getopt_long(static_cast<int>(arguments.size()), arguments.data(), "-:o:j:h",
                                 longOptions.data(), nullptr);
    if (code == -1)
      break;
    if (Error error = apply(options, code, optarg ? optarg : "", arguments[current]))
      return error;
  }
  options.compilerFlags.assign(arguments.begin() + optind, arguments.end());
  if (options.wantsHelp)
    return options;
  if (options.paths.empty())
    return createStringError("name the files or folders to check, as in 'cuvet check src'");
  if (options.checks.empty())
    return createStringError("every check is disabled");
  return options;
}

} // namespace cuvet
