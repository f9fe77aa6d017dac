#include "checks/finding/Finding.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace cuvet {

const char *nameOf(Severity severity) {
  switch (severity) {
  case Severity::Error:
    return "error";
  case Severity::Warning:
    return "warning";
  case Severity::Hint:
    break;
  }
  return "hint";
}

const char *nameOf(Verdict verdict) {
  constexpr std::array names{"", "confirmed", "not-reproduced", "not-reached", "not-observable"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string counted(std::int64_t count, const std::string &noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

void Finding::absorb(Finding other) {
  std::vector<Finding> others = std::exchange(other.merged, {});
  merged.push_back(std::move(other));
  std::ranges::move(others, std::back_inserter(merged));
}

void sortAndDeduplicate(std::vector<Finding> &findings) {
  const auto subject = [](const Finding &f) {
    return std::tie(f.place.path, f.place.line, f.check);
  };
  std::ranges::stable_sort(findings, {}, [](const Finding &f) {
    return std::tie(f.place.path, f.place.line, infoOf(f.check).name, f.severity);
  });
  for (Finding &finding : std::exchange(findings, {}))
    if (!findings.empty() && subject(findings.back()) == subject(finding))
      findings.back().absorb(std::move(finding));
    else
      findings.push_back(std::move(finding));
  for (Finding &finding : findings) {
    const auto keyOf = [](const Finding &f) {
      return std::tuple(f.check, f.place, f.parties, f.places());
    };
    std::set seen{keyOf(finding)};
    std::erase_if(finding.merged, [&](const Finding &f) { return !seen.insert(keyOf(f)).second; });
  }
}

} // namespace cuvet
