#include "tool/config/Choices.h"

#include "checks/finding/Catalogue.h"

#include <llvm/Support/Regex.h>

namespace cuvet {

using llvm::createStringError;
using llvm::StringRef;

llvm::Expected<std::vector<std::string>> checksNamed(StringRef list) {
  std::vector<std::string> checks;
  for (const StringRef written : llvm::split(list, ',')) {
    const StringRef name = written.trim();
    const std::size_t before = checks.size();
    for (const CheckInfo &check : catalogue)
      if (name == "all" || name == StringRef(check.name) || name == StringRef(check.group))
        checks.emplace_back(check.name);
    if (checks.size() == before)
      return unknownCheck(name);
  }
  return checks;
}

llvm::Error choose(Choices &choices, StringRef list, bool isEnabled) {
  auto checks = checksNamed(list);
  if (checks)
    for (const std::string &check : *checks)
      choices[check] = isEnabled;
  return checks.takeError();
}

std::set<std::string> enabledChecks(llvm::ArrayRef<Choices> choices) {
  std::set<std::string> checks;
  for (const CheckInfo &check : catalogue) {
    bool isEnabled = check.isOnByDefault();
    for (const Choices &layer : choices)
      if (const auto found = layer.find(std::string(check.name)); found != layer.end())
        isEnabled = found->second;
    if (isEnabled)
      checks.emplace(check.name);
  }
  return checks;
}

llvm::Error unknownCheck(StringRef name) {
  std::vector<StringRef> names;
  for (const CheckInfo &check : catalogue)
    names.insert(names.end(), {check.name, check.group});
  const StringRef nearest = nearestName(name, names);
  const bool isNear = name.edit_distance(nearest) <= nearest.size() / 3;
  return createStringError(
      "unknown check '" + name + "'; " +
      (isNear ? "did you mean '" + nearest.str() + "'?" : "'cuvet explain' lists them"));
}

StringRef nearestName(StringRef name, llvm::ArrayRef<StringRef> names) {
  // A name that is cut short is nearer than its distance says.
  return std::ranges::min(names, {}, [&](StringRef other) {
    return std::pair(name.size() < 3 || !other.starts_with_insensitive(name.drop_back()),
                     name.edit_distance_insensitive(other));
  });
}

llvm::Expected<std::string> architectureFlag(StringRef setting, StringRef value) {
  if (!llvm::Regex("^(sm_|compute_)?([1-9]|1[0-9])[0-9][af]?$").match(value))
    return createStringError(setting + " takes a compute capability, as in sm_86 or 86, not '" +
                             value + "'");
  return (llvm::isDigit(value.front()) ? "-arch=sm_" : "-arch=") + value.str();
}

} // namespace cuvet
