#include "tool/pages/Listing.h"

#include "tool/pages/Views.h"
#include "tool/report/Text.h"

#include <llvm/Support/FormatVariadic.h>

namespace cuvet {
namespace {

namespace json = llvm::json;
using llvm::StringRef;

/// Of a longer file, only the lines round the findings are shown.
constexpr std::size_t mostLinesWhole = 2000;
constexpr unsigned linesRound = 15;
constexpr unsigned excerptLines = 3;
constexpr std::size_t mostLineBytes = 400;

std::string fenceFor(StringRef text) {
  std::string fence = "```";
  while (text.contains(fence))
    fence += fence;
  return fence;
}

std::string clipped(StringRef text) {
  return printable(text.take_front(mostLineBytes)) + (text.size() > mostLineBytes ? " [...]" : "");
}

json::Object lineOf(unsigned number, StringRef text, const Placed *finding) {
  if (!finding)
    return json::Object{{"line", number}, {"before", clipped(text)}};
  const std::size_t start = std::max(finding->place.column, 1U) - 1;
  const std::size_t end = start + std::max(finding->place.length, 1U);
  return json::Object{{"line", number},
                      {"before", clipped(text.take_front(start))},
                      {"marked", clipped(text.slice(start, end))},
                      {"after", clipped(text.substr(end))},
                      {"mood", *finding->view.get("severity")}};
}

class Stretches {
public:
  void add(unsigned number, StringRef text, const Placed *finding) {
    lines.push_back(lineOf(number, text, finding));
    plain += llvm::formatv("{0,4}  {1}", number, clipped(text)).str() + '\n';
  }

  void close(json::Array findings = {}) {
    if (lines.empty())
      return;
    list.push_back(json::Object{{"lines", std::exchange(lines, {})},
                                {"fence", fenceFor(plain)},
                                {"plain", std::exchange(plain, {})},
                                {"here", std::move(findings)}});
  }

  json::Array list;

private:
  json::Array lines;
  std::string plain;
};

} // namespace

json::Object listingOf(const std::string &path, StringRef text, llvm::ArrayRef<Placed *> findings,
                       Extent extent) {
  const std::vector<StringRef> lines = linesOf(text);
  const bool isWhole = extent == Extent::Whole && lines.size() <= mostLinesWhole;
  Stretches stretches;
  for (const auto [index, line] : llvm::enumerate(lines)) {
    const unsigned number = index + 1;
    const auto isNear = [&](const Placed *finding) {
      const unsigned last = finding->place.line;
      return extent == Extent::Whole ? llvm::AbsoluteDifference(last, number) <= linesRound
                                     : number <= last && last < number + excerptLines;
    };
    if (!isWhole && llvm::none_of(findings, isNear)) {
      stretches.close();
      continue;
    }
    json::Array here;
    const Placed *first = nullptr;
    for (Placed *finding : findings)
      if (finding->place.line == number) {
        finding->isListed = true;
        finding->view["quote"] = llvm::formatv("{0,4} | {1}", number, clipped(line)).str();
        here.push_back(json::Object(finding->view));
        first = first ? first : finding;
      }
    stretches.add(number, line, first);
    if (first)
      stretches.close(std::move(here));
  }
  stretches.close();
  return json::Object{{"path", printable(spellPlace({path}))},
                      {"isUnmarked", findings.empty()},
                      {"isWhole", isWhole},
                      {"stretches", std::move(stretches.list)}};
}

json::Value verbatim(StringRef text) {
  if (text.trim().empty())
    return nullptr;
  const std::vector<StringRef> lines = linesOf(text.rtrim());
  const std::string shown = llvm::join(llvm::map_range(lines, printable), "\n");
  return json::Object{{"text", shown}, {"fence", fenceFor(shown)}};
}

} // namespace cuvet
