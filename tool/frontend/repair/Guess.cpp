#include "tool/frontend/repair/Guess.h"

#include "checks/finding/Finding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace cuvet::frontend {
namespace {

using llvm::StringRef;
using Macro = Usage::Macro;

constexpr const char *unknown = "::__cuvet::Unknown";
/// A list in braces fits no template parameter.
constexpr std::array bracedStarts{"", "::__cuvet::Braces, ",
                                  "::__cuvet::Braces, ::__cuvet::Braces, "};

bool matches(StringRef name, StringRef pattern) {
  return llvm::Regex(pattern, llvm::Regex::IgnoreCase).match(name);
}

bool isType(StringRef name, const Usage &usage) {
  return usage.isType || (usage.mayBeType && !looksConstant(name) && !usage.isObject) ||
         (!usage.templateArguments.empty() && !usage.isCalled && !usage.isLaunched);
}

/// A macro that only kernels use, such as `TID`, may differ from thread to thread.
bool isConstant(StringRef name, const Usage &usage) {
  const bool isUniform =
      usage.isOnHost || matches(name, "^[A-Z]{1}$|^k|size|dim|width|height|len|num|count|max|min|"
                                      "tile|rows|cols|radius|pi$|eps|mask|^n_?[a-z]");
  return !usage.isObject && (usage.mustBeConstant || (looksConstant(name) && isUniform));
}

/// A class leaves its parameters unnamed, since those of its members would shadow them.
std::string templateHead(const std::vector<bool> &areNumbers, bool isOfClass = false) {
  std::string head = "template <";
  for (const auto [index, isNumber] : llvm::enumerate(areNumbers))
    head += join(isNumber ? "long long" : "class", isOfClass ? "" : join(" T", index), ", ");
  return head + (isOfClass ? "class...> " : "class... Rest> ");
}

/// One template for each way that it is used.
std::string declareFunction(const std::string &name, const Usage &usage,
                            llvm::function_ref<std::string(bool startsWithType)> start,
                            const char *parameters) {
  std::string text;
  for (const std::vector<bool> &arguments :
       usage.templateArguments.empty() ? std::set<std::vector<bool>>{{}} : usage.templateArguments)
    for (const char *braces : llvm::ArrayRef(bracedStarts).take_front(usage.isGivenBraces ? 3 : 1))
      text += join(templateHead(arguments), start(!arguments.empty() && !arguments.front()), " ",
                   name, "(", braces, parameters, "); ");
  return text;
}

std::string declareCall(bool isInClass, const std::string &name, const Usage &usage,
                        bool isLibrary) {
  const bool isCheck = looksLikeCheck(name);
  const bool takesStatus = usage.isGivenStatus && (isCheck || looksConstant(name));
  // A check that is given no status may well fetch the last error itself.
  const bool mayFetch =
      isCheck && (usage.isGivenLabel || matches(name, "cuda|gpu|kernel|launch|last|err"));
  const bool isUnseen = !takesStatus && (mayFetch || !isLibrary);
  const bool onlyReads = (isCheck || matches(name, "log|print|write|save|show|display")) &&
                         !matches(name, "alloc|free|get|read|init");
  return declareFunction(
      name, usage,
      [&](bool) {
        return join(isInClass ? "static " : "", isUnseen ? "CUVET_UNSEEN " : "", "CUVET_ANYWHERE ",
                    unknown);
      },
      onlyReads ? "Rest..." : "Rest &&...");
}

std::string defineMacro(const std::string &name, const Usage &usage, bool isLibrary) {
  const std::string function = declareCall(false, name, usage, isLibrary) + "\n#define " + name;
  switch (usage.macro) {
  case Macro::Statement:
    return function + " " + name + "();\n";
  case Macro::Call:
    return function + "(...) " + name + "(__VA_ARGS__);\n";
  case Macro::LaunchWrapper:
    return function + "(...) (__VA_ARGS__, " + name + "(cudaGetLastError()));\n";
  case Macro::Loop:
    return function + "(...) while (" + name + "())\n";
  case Macro::Declaration:
    return "#define " + name + "(...)\n";
  case Macro::Registration:
    return "#define " + name + "(...) CUVET_NEW_OBJECT\n";
  case Macro::Function:
    return "#define " + name + "(...) CUVET_NEW_FUNCTION()\n";
  case Macro::Storage:
    // Whichever memory it names, this one makes no use of it wrong.
    return "#define " + name + " __managed__\n";
  default:
    if (matches(name, "(global|kernel)_*$"))
      return "#define " + name + " __global__\n";
    return "#define " + name +
           (matches(name, "device|callable|(^|_)hd($|_)") ? " __host__ __device__\n" : "\n");
  }
}

} // namespace

std::string Guesser::declare(const std::string &name, const Usage &usage, bool isLibrary) {
  if (usage.macro != Macro::No && usage.inner.empty() && !usage.isType)
    return defineMacro(name, usage, isLibrary);
  return declareIn(false, name, usage, isLibrary) + "\n";
}

std::string Guesser::declareIn(bool isInClass, const std::string &name, const Usage &usage,
                               bool isLibrary) {
  const bool isClass =
      isType(name, usage) || (!usage.inner.empty() && (isInClass || usage.isCalled));
  if (isClass || usage.isNamespace || !usage.inner.empty()) {
    std::string inside;
    for (const auto &[innerName, innerUsage] : usage.inner)
      if (!isClass || innerName != name)
        inside += declareIn(isClass, innerName, innerUsage, true);
    if (!isClass)
      return join("namespace ", name, " { ", inside, "} ");
    return join(
        usage.templateArguments.empty() ? "" : templateHead(*usage.templateArguments.begin(), true),
        "struct ", name, " : ", unknown, " { CUVET_CONSTRUCTORS(", name, ") ", inside, "}; ");
  }
  if (usage.isLaunched)
    return declareFunction(
        name, usage, [](bool) { return "CUVET_UNSEEN __global__ void"; }, "Rest...");
  if (usage.isCalled)
    return declareCall(isInClass, name, usage, isLibrary);
  if (isConstant(name, usage))
    return join("static constexpr int ", name, " = ", nextValue += 2, "; ");
  return join(isInClass ? "static" : "extern", " __device__ ", unknown, " ", name, "; ");
}

std::string Guesser::declareMembers(const Usage &members) {
  std::string text;
  for (const auto &[name, usage] : members.inner) {
    // As in `tensor.data_ptr<float>()` and `image.at<float>(y, x)`.
    const char *typed =
        matches(name, "ptr|data") ? "static CUVET_ANYWHERE T0 *" : "static CUVET_ANYWHERE T0 &";
    const auto start = [&](bool startsWithType) {
      return startsWithType && !matches(name, "accessor") ? typed : "static CUVET_ANYWHERE Unknown";
    };
    text += usage.templateArguments.empty() ? "static __device__ Member " + name + "; "
                                            : declareFunction(name, usage, start, "Rest &&...");
  }
  return text;
}

bool looksLikeCheck(StringRef name) { return matches(name, "check|chk|safe|assert|err|verify"); }

bool Guesser::isVariable(StringRef name, const Usage &usage) {
  return usage.macro == Macro::No && usage.inner.empty() && !usage.isNamespace && !usage.isCalled &&
         !usage.isLaunched && !isType(name, usage) && llvm::isLower(name.front()) &&
         !looksConstant(name);
}

} // namespace cuvet::frontend
