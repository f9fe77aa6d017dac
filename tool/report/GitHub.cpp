#include "tool/report/GitHub.h"

#include "tool/report/Annotations.h"
#include "tool/report/Text.h"

namespace cuvet {
namespace {

/// Keeps a text from ending its command, or starting another.
std::string escaped(llvm::StringRef text, llvm::StringRef special) {
  std::string result;
  for (const char character : asUtf8(text))
    result += special.contains(character) ? "%" + llvm::toHex(llvm::StringRef(&character, 1))
                                          : std::string(1, character);
  return result;
}

} // namespace

void writeGitHub(llvm::raw_ostream &out, const Report &report) {
  constexpr std::array levels{"error", "warning", "notice"};
  for (const auto &[name, severity, place, lines, fingerprint] : annotationsOf(report)) {
    out << "::" << levels[static_cast<std::size_t>(severity.value_or(Severity::Hint))]
        << " title=cuvet " << name << ",file=" << escaped(place.path, "%\r\n:,");
    if (place.line != 0)
      out << ",line=" << place.line << ",col=" << place.column
          << ",endColumn=" << place.column + place.length;
    out << "::" << escaped(llvm::join(lines, "\n"), "%\r\n") << '\n';
  }
  writeSummary(out, report);
}

} // namespace cuvet
