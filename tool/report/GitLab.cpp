#include "tool/report/GitLab.h"

#include "tool/report/Annotations.h"

#include <llvm/Support/JSON.h>

namespace cuvet {

void writeGitLab(llvm::raw_ostream &out, const Report &report) {
  using llvm::json::Object;
  constexpr std::array levels{"critical", "major", "info"};
  llvm::json::OStream json(out, 2);
  json.array([&] {
    for (const auto &[name, severity, place, lines, fingerprint] : annotationsOf(report))
      json.value(
          Object{{"check_name", name},
                 {"description", llvm::join(lines, "; ")},
                 {"fingerprint", fingerprint},
                 {"severity", levels[static_cast<std::size_t>(severity.value_or(Severity::Hint))]},
                 {"location", Object{{"path", asUtf8(place.path)},
                                     {"lines", Object{{"begin", std::max(place.line, 1U)}}}}}});
  });
  out << '\n';
}

} // namespace cuvet
