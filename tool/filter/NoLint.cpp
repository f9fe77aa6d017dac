#include "tool/filter/NoLint.h"

#include "checks/finding/Catalogue.h"
#include "tool/filter/Faults.h"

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
           {join(check.name), join(nameOf(check.group)), join("cuvet-", check.name)})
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

  [[nodiscard]] bool cover(const Finding &finding) const {
    const unsigned line = finding.place.line;
    const CheckInfo &check = infoOf(finding.check);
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

/// A fault that another check sees in what an accepted line does is that line's.
bool isEffectOf(const Finding &accepted, const Finding &fault) {
  const auto isThere = [&](const Place &place) {
    return place.path == accepted.place.path && place.line == accepted.place.line;
  };
  return fault.check != accepted.check &&
         (isThere(fault.place) ||
          llvm::any_of(fault.notes, [&](const Note &note) { return isThere(note.place); }));
}

} // namespace

void applyNoLint(Report &report) {
  SourceLines lines(report.texts);
  std::map<std::string, Comments> files;
  const auto apply = [&](std::vector<Finding> &findings) {
    Faults faults(std::move(findings));
    for (Faults::Fault &fault : faults.all)
      fault.isAccepted = files.try_emplace(fault.place.path, lines.of(fault.place.path))
                             .first->second.cover(fault);
    for (const Faults::Group &group : faults.groups) {
      std::vector<const Finding *> commented;
      for (const std::size_t index :
           llvm::concat<const std::size_t>(llvm::ArrayRef(group.first), group.merged))
        if (faults.all[index].isAccepted)
          commented.push_back(&faults.all[index]);
      for (const std::size_t index : group.merged)
        faults.all[index].isAccepted |= llvm::any_of(
            commented, [&](const Finding *cause) { return isEffectOf(*cause, faults.all[index]); });
    }
    findings = faults.remaining();
    return faults.acceptedFindings();
  };
  report.omitted.suppressed = apply(report.findings);
  apply(report.elsewhere);
  for (FileResult &file : report.files)
    if (const auto found = files.find(file.path); found != files.end())
      llvm::append_range(file.remarks, found->second.mistakes);
}

} // namespace cuvet
