#include "runtime/journal/KernelName.h"

#include <memory>
#include <sstream>

#include <cxxabi.h>
#include <fnmatch.h>

namespace cuvet::runtime {

std::string nameInSignature(std::string_view signature) {
  std::string name;
  int depth = 0;
  for (std::string_view rest = signature; !rest.empty(); rest.remove_prefix(1)) {
    for (const std::string_view anonymous : {"(anonymous namespace)::", "{anonymous}::"})
      if (rest.starts_with(anonymous))
        rest.remove_prefix(anonymous.size());
    const char character = rest.front();
    depth += (character == '<') - (character == '>');
    if (depth > 0 || character == '>')
      continue;
    if (character == '(')
      break;
    // What stands before a space is a template's return type.
    if (character == ' ')
      name.clear();
    else
      name += character;
  }
  return name;
}

std::string demangled(const std::string &name) {
  if (!name.starts_with("_Z"))
    return name;
  const std::unique_ptr<char, decltype(&free)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), free);
  return text ? text.get() : name;
}

std::string kernelNameOf(const std::string &mangled) {
  return mangled.starts_with("_Z") ? nameInSignature(demangled(mangled)) : mangled;
}

bool isFromTemplateLibrary(const std::string &name) {
  return name.starts_with("cub::") || name.starts_with("thrust::");
}

bool arePatterns(const std::string &kernels) {
  return kernels != "auto" && kernels != "first" && kernels != "all" && kernels != "none";
}

bool matchesKernel(const std::string &patterns, const std::string &name) {
  const std::string last = name.substr(name.rfind(':') + 1);
  std::istringstream list(patterns);
  for (std::string pattern; std::getline(list >> std::ws, pattern, ',');)
    if (fnmatch(pattern.c_str(), name.c_str(), 0) == 0 ||
        fnmatch(pattern.c_str(), last.c_str(), 0) == 0)
      return true;
  return false;
}

} // namespace cuvet::runtime
