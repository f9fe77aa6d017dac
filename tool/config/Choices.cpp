#include "tool/config/Choices.h"

#include <llvm/Support/Regex.h>

namespace cuvet {

using llvm::createStringError;
using llvm::StringRef;

llvm::Expected<std::vector<CheckId>> checksNamed(StringRef list) {
  std::vector<CheckId> checks;
  for (const StringRef written : llvm::split(list, ',')) {
    const StringRef name = written.trim();
    const std::size_t before = checks.size();
    for (const CheckInfo &check : catalogue)
      if (name == "all" || name == StringRef(check.name) || name == nameOf(check.group))
        checks.push_back(check.id);
    if (checks.size() == before)
      return unknownCheck(name);
  }
  return checks;
}

llvm::Error choose(Choices &choices, StringRef list, bool isEnabled) {
  auto checks = checksNamed(list);
  if (checks)
    for (const CheckId check : *checks)
      choices[check] = isEnabled;
  return checks.takeError();
}

std::set<CheckId> enabledChecks(llvm::ArrayRef<Choices> choices) {
  std::set<CheckId> checks;
  for (const CheckInfo &check : catalogue) {
    bool isEnabled = check.isOnByDefault();
    for (const Choices &layer : choices)
      if (const auto found = layer.find(check.id); found != layer.end())
        isEnabled = found->second;
    if (isEnabled)
      checks.insert(check.id);
  }
  return checks;
}

llvm::Error unknownCheck(StringRef name) {
  std::vector<StringRef> names;
  for (const CheckInfo &check : catalogue)
    names.insert(names.end(), {check.name, nameOf(check.group)});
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

llvm::Error chooseGpu(StringRef setting, StringRef value, unsigned &gpu,
                      std::vector<std::string> &compilerFlags) {
  if (!llvm::Regex("^(sm_|compute_)?([1-9]|1[0-9])[0-9][af]?$").match(value))
    return createStringError(setting + " takes a compute capability, as in sm_86 or 86, not '" +
                             value + "'");
  compilerFlags.push_back((llvm::isDigit(value.front()) ? "-arch=sm_" : "-arch=") + value.str());
  value.drop_until(llvm::isDigit).consumeInteger(10, gpu);
  return llvm::Error::success();
}

} // namespace cuvet
