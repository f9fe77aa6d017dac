#include "tool/filter/NoLint.h"

#include "checks/finding/Catalogue.h"

#include <fnmatch.h>

namespace cuvet {
namespace {

using llvm::StringRef;

struct Span {
  unsigned first = 0;
  unsigned last = 0;
  /// Patterns with commas between them.
  StringRef checks;

  /// The last pattern that matches decides, and one with a `-` says no.
  [[nodiscard]] bool covers(const CheckInfo &check) const {
    bool isCovered = false;
    for (const StringRef written : llvm::split(checks, ',')) {
      StringRef pattern = written.trim();
      const bool isException = pattern.consume_front("-");
      for (const std::string &name :
           {join(check.name), join(check.group), join("cuvet-", check.name)})
        if (fnmatch(pattern.str().c_str(), name.c_str(), 0) == 0)
          isCovered = !isException;
    }
    return isCovered;
  }
};

class Comments {
public:
  explicit Comments(llvm::ArrayRef<StringRef> lines) {
    constexpr StringRef mark = "NOLINT";
    for (const auto [index, line] : llvm::enumerate(lines))
      for (StringRef rest = line; rest.contains(mark);) {
        rest = rest.split(mark).second;
        const StringRef kind = rest.take_while(llvm::isAlnum);
        rest = rest.drop_front(kind.size());
        const bool hasList = rest.starts_with("(") && rest.contains(')');
        read(kind, index + 1, hasList ? rest.slice(1, rest.find(')')) : "*");
      }
    for (const Span &span : open)
      blame(span, "NOLINTBEGIN has no NOLINTEND with the same checks, so it hides nothing");
  }

  [[nodiscard]] bool cover(const Finding &finding, unsigned line) const {
    const CheckInfo &check = *std::ranges::find(catalogue, finding.check, &CheckInfo::name);
    return llvm::any_of(spans, [&](const Span &span) {
      return span.first <= line && line <= span.last && span.covers(check);
    });
  }

  std::vector<std::string> mistakes;

private:
  void read(StringRef kind, unsigned line, StringRef checks) {
    const auto squeezed = [](StringRef list) {
      std::string text = list.str();
      std::erase_if(text, llvm::isSpace);
      return text;
    };
    if (kind.empty()) {
      spans.push_back({line, line, checks});
    } else if (kind == "NEXTLINE") {
      spans.push_back({line + 1, line + 1, checks});
    } else if (kind == "BEGIN") {
      open.push_back({line, line, checks});
    } else if (kind == "END" && !open.empty() && squeezed(open.back().checks) == squeezed(checks)) {
      spans.push_back({open.pop_back_val().first, line, checks});
    } else if (kind == "END") {
      blame({line, line, checks}, "NOLINTEND does not match the last open NOLINTBEGIN");
    }
  }

  /// Another linter's comments are its own affair.
  void blame(const Span &span, StringRef problem) {
    if (llvm::any_of(catalogue, [&](const CheckInfo &check) { return span.covers(check); }))
      mistakes.push_back(join("line ", span.first, ": ", problem));
  }

  std::vector<Span> spans;
  llvm::SmallVector<Span> open;
};

} // namespace

void applyNoLint(Report &report) {
  SourceLines lines(report.texts);
  std::map<std::string, Comments> files;
  report.omitted.suppressed = std::erase_if(report.findings, [&](const Finding &finding) {
    const std::string &path = finding.place.path;
    return files.try_emplace(path, lines.of(path)).first->second.cover(finding, finding.place.line);
  });
  for (Finding &finding : report.findings)
    if (finding.places() > 1)
      std::erase_if(finding.fix, [&](const Edit &edit) {
        return files.at(finding.place.path).cover(finding, edit.place.line);
      });
  for (FileResult &file : report.files)
    if (const auto found = files.find(file.path); found != files.end())
      llvm::append_range(file.remarks, found->second.mistakes);
}

} // namespace cuvet
