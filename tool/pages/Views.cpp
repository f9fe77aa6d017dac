#include "tool/pages/Views.h"

#include "tool/pages/Picture.h"
#include "tool/pages/Templates.h"
#include "tool/report/Pages.h"
#include "tool/report/Text.h"

namespace cuvet {
namespace {

namespace json = llvm::json;
using llvm::StringRef;

json::Object whyOf(CheckId check) {
  const std::string text = llvm::join(llvm::split(sectionOf(check, "Why it is wrong"), '\n'), " ");
  json::Array parts;
  for (const StringRef part : llvm::split(text, '`'))
    parts.push_back(json::Object{{"text", part.str()}, {"isCode", parts.size() % 2 == 1}});
  return json::Object{{"markdown", text}, {"parts", std::move(parts)}};
}

std::string exampleOf(CheckId check, StringRef heading) {
  return sectionOf(check, heading).split("```cuda\n").second.split("\n```").first.str();
}

json::Value verdictOf(Verdict verdict) {
  if (verdict == Verdict::Untried)
    return nullptr;
  return join(nameOf(verdict), verdict == Verdict::Confirmed ? " (it happened when the program ran)"
                                                             : meaningOf(verdict));
}

} // namespace

std::string spellPlace(const Place &place) {
  const auto [file, cell] = splitCellPath(place.path);
  return join(file, cell ? join(", cell ", cell) : "",
              place.line ? join(", line ", place.line) : "");
}

json::Value listOf(llvm::ArrayRef<std::string> texts) {
  return texts.empty()
             ? json::Value(nullptr)
             : json::Object{{"items", json::Array(llvm::map_range(
                                          texts, [](StringRef text) { return printable(text); }))}};
}

json::Object findingView(const Finding &finding, unsigned number, bool hasExample) {
  json::Array notes;
  for (const Note &note : finding.notes)
    notes.push_back(printable(spellPlace(note.place) + ": " + note.message));
  json::Object view{{"number", number},
                    {"check", nameOf(finding.check)},
                    {"severity", nameOf(finding.severity)},
                    {"where", printable(spellPlace(finding.place))},
                    {"message", printable(finding.message)},
                    {"hasEvidence", !notes.empty()},
                    {"evidence", std::move(notes)},
                    {"picture", pictureOf(finding.touches)},
                    {"verdict", verdictOf(finding.verdict)},
                    {"why", whyOf(finding.check)},
                    {"help", textOrNull(finding.help)}};
  if (hasExample)
    view["example"] = json::Object{{"wrong", exampleOf(finding.check, "Wrong")},
                                   {"right", exampleOf(finding.check, "Right")}};
  return view;
}

json::Object kernelView(const KernelAccount &kernel) {
  constexpr std::array answers{"no, there is a finding", "cuvet cannot tell",
                               "yes, in the cases tried", "yes, proved"};
  std::vector<std::string> remarks;
  if (llvm::is_contained({kernel.bounds, kernel.races}, Assurance::Undecided) &&
      !kernel.reasons.empty()) {
    const Note &reason = kernel.reasons.front();
    remarks.push_back((reason.place.path.empty() ? "" : spellPlace(reason.place) + ": ") +
                      reason.message);
  }
  if (!kernel.assumes.empty())
    remarks.push_back("assuming that " + llvm::join(kernel.assumes, ", and that "));
  return json::Object{{"kernel", printable(kernel.name)},
                      {"where", printable(spellPlace(kernel.place))},
                      {"bounds", answers[static_cast<std::size_t>(kernel.bounds)]},
                      {"races", answers[static_cast<std::size_t>(kernel.races)]},
                      {"remark", printable(llvm::join(remarks, "; "))}};
}

} // namespace cuvet
