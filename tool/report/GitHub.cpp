#include "tool/report/GitHub.h"

#include "tool/report/Annotations.h"
#include "tool/report/Text.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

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

/// In Markdown. The report is an indented block, which nothing in a source can end.
std::string stepSummaryOf(const Report &report, bool showsKernels, std::uint64_t mostBytes) {
  constexpr llvm::StringRef cut =
      "\nThe rest is more than GitHub takes; `cuvet check` prints it all.\n";
  std::string summary = "\n### cuvet\n\n";
  llvm::raw_string_ostream out(summary);
  writeSummary(out, report);
  out << '\n';
  std::string whole;
  llvm::raw_string_ostream text(whole);
  writeText(text, report, {.showsKernels = showsKernels});
  const std::vector<llvm::StringRef> lines = linesOf(whole);
  // The last one already stands at the top.
  for (const llvm::StringRef line : llvm::drop_end(lines)) {
    const std::string indented = cuvet::join("    ", line, "\n");
    if (summary.size() + indented.size() + cut.size() > mostBytes)
      return cuvet::join(summary, cut);
    summary += indented;
  }
  return summary;
}

} // namespace

void writeGitHub(llvm::raw_ostream &out, const Report &report) {
  constexpr std::array levels{"error", "warning", "notice"};
  std::vector<Annotation> annotations = annotationsOf(report);
  std::ranges::stable_sort(annotations, {}, [](const Annotation &annotation) {
    return annotation.severity.value_or(Severity::Hint);
  });
  for (const auto &[name, severity, place, lines, fingerprint] : annotations) {
    out << "::" << levels[static_cast<std::size_t>(severity.value_or(Severity::Hint))]
        << " title=cuvet " << name << ",file=" << escaped(place.path, "%\r\n:,");
    if (place.line != 0)
      out << ",line=" << place.line << ",col=" << place.column
          << ",endColumn=" << place.column + place.length;
    out << "::" << escaped(llvm::join(lines, "\n"), "%\r\n") << '\n';
  }
  writeSummary(out, report);
}

llvm::Error appendStepSummary(const Report &report, bool showsKernels) {
  const std::string path = llvm::sys::Process::GetEnv("GITHUB_STEP_SUMMARY").value_or("");
  if (path.empty())
    return llvm::Error::success();
  // GitHub drops all of a summary that is larger, with what other commands of the step wrote.
  constexpr std::uint64_t mostBytes = 1U << 20;
  std::error_code error;
  llvm::raw_fd_ostream out(path, error, llvm::sys::fs::OF_Append);
  std::uint64_t taken = 0;
  if (!error)
    error = llvm::sys::fs::file_size(path, taken);
  if (!error) {
    const std::uint64_t room = mostBytes - std::min(taken, mostBytes);
    if (const std::string summary = stepSummaryOf(report, showsKernels, room);
        summary.size() <= room)
      out << summary;
    out.close();
    error = out.error();
    out.clear_error();
  }
  return error ? llvm::createStringError("cannot write the step's summary to '" + path +
                                         "': " + error.message())
               : llvm::Error::success();
}

} // namespace cuvet
