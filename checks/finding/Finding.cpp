#include "checks/finding/Finding.h"

#include <algorithm>
#include <tuple>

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

const char *nameOf(FileStatus status) {
  switch (status) {
  case FileStatus::Analysed:
    return "analysed";
  case FileStatus::Partial:
    return "partial";
  case FileStatus::Skipped:
    break;
  }
  return "skipped";
}

const char *nameOf(Verdict verdict) {
  constexpr std::array names{"", "confirmed", "not-reproduced", "not-reached", "not-observable"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string counted(std::int64_t count, const std::string &noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

void sortAndDeduplicate(std::vector<Finding> &findings) {
  const auto subject = [](const Finding &f) {
    return std::tie(f.place.path, f.place.line, f.check);
  };
  std::ranges::stable_sort(findings, {}, [](const Finding &f) {
    return std::tie(f.place.path, f.place.line, f.check, f.severity);
  });
  const auto repeats = std::ranges::unique(findings, {}, subject);
  findings.erase(repeats.begin(), repeats.end());
}

} // namespace cuvet
