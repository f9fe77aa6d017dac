#include "tool/grade/pages/TestView.h"

#include "tool/grade/Rubric.h"
#include "tool/pages/Listing.h"
#include "tool/pages/Templates.h"
#include "tool/report/Text.h"

#include <llvm/Support/Format.h>

namespace cuvet::grade {
namespace {

namespace json = llvm::json;
using llvm::StringRef;

json::Value startOf(StringRef text) {
  constexpr std::size_t mostBytes = 500;
  constexpr unsigned mostLines = 6;
  StringRef rest = text.take_front(mostBytes);
  for (unsigned line = 0; line < mostLines; ++line)
    rest = rest.drop_until([](char character) { return character == '\n'; }).substr(1);
  StringRef start = text.take_front(rest.begin() - text.begin());
  const bool isCut = !text.substr(start.size()).trim().empty();
  // A part of a number would look like another number.
  if (isCut)
    start = start.take_front(start.find_last_of(" \t\n"));
  return verbatim(cuvet::join(start.rtrim(), isCut ? "\n[the rest is left out]" : ""));
}

json::Value viewOf(const Difference &difference, const Test &test, bool hasHintsOnly) {
  const auto &[line, printed, expected] = difference;
  const auto spell = [](const Difference::Side &side) {
    return side.word.empty() ? "nothing more" : "'" + side.word + "'";
  };
  std::string summary = "it printed " + spell(printed);
  std::string lines = "printed:  " + printed.context;
  if (!hasHintsOnly) {
    summary += ", where " + spell(expected) + " is expected";
    lines += "\nexpected: " + expected.context;
  }
  if (test.tolerance)
    llvm::raw_string_ostream(summary) << llvm::format("; the tolerance is %g", *test.tolerance);
  return json::Object{{"line", line}, {"summary", printable(summary)}, {"lines", verbatim(lines)}};
}

} // namespace

json::Object testView(const TestResult &result, llvm::ArrayRef<json::Object> findings,
                      bool hasHintsOnly) {
  const Test &test = *result.test;
  std::set<std::size_t> charges(result.seen.begin(), result.seen.end());
  charges.insert(result.causes.begin(), result.causes.end());
  json::Array related;
  for (const std::size_t index : charges) {
    json::Object view{{"isSeen", llvm::is_contained(result.seen, index)}};
    for (const char *key : {"number", "where", "message"})
      view[key] = *findings[index].get(key);
    related.push_back(std::move(view));
  }
  const TestRun &run = result.run.value_or(TestRun{});
  return json::Object{
      {"test", printable(test.name)},
      {"outcome", result.spellOutcome()},
      {"mood", result.hasPassed()   ? "good"
               : result.hasFailed() ? "error"
                                    : "warning"},
      {"isOpen", result.run && (!result.hasPassed() || !related.empty())},
      {"reason", textOrNull(result.reason)},
      {"lost", textOrNull(result.deduction == 0 ? "" : spellPoints(result.deduction))},
      {"arguments", textOrNull(spellArguments(test.input.arguments))},
      {"input", startOf(test.input.text)},
      {"difference", run.difference ? viewOf(*run.difference, test, hasHintsOnly) : nullptr},
      {"hasRelated", !related.empty()},
      {"related", std::move(related)},
      {"printed", startOf(run.output)},
      {"errors", startOf(run.errors)}};
}

} // namespace cuvet::grade
