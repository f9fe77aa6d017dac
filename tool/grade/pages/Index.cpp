#include "checks/finding/Catalogue.h"
#include "tool/grade/pages/Overview.h"
#include "tool/pages/Templates.h"
#include "tool/report/Text.h"

namespace cuvet::grade {
namespace {

namespace json = llvm::json;
using llvm::StringRef;

json::Object viewOf(const Row &row, const Course &course) {
  json::Array failed;
  for (const std::string &test : course.tests)
    if (row.outcomeOf(test) == "failed")
      failed.push_back(printable(test));
  const std::int64_t passed = llvm::count(llvm::make_second_range(row.tests), "passed");
  json::Array checks;
  std::int64_t total = 0;
  for (const auto &[check, count] : row.counts.value_or(std::map<std::string, std::int64_t>())) {
    checks.push_back(
        json::Object{{"check", check}, {"times", textOrNull(count > 1 ? join(count) : "")}});
    total += count;
  }
  const auto figure = [&](std::int64_t number) { return row.counts ? join(number) : ""; };
  return json::Object{
      {"name", printable(row.name)},
      {"ids", printable(llvm::join(llvm::map_range(row.students, std::mem_fn(&Student::id)), " "))},
      {"link", feedbackPath(row.key) + ".html"},
      {"isLate", row.isLate},
      {"status", row.status},
      {"kind", !row.concerns.empty() ? "review"
               : row.isFaultless()   ? "none"
                                     : "findings"},
      {"passed", row.tests.empty() ? "" : join(passed)},
      {"hasFailed", !failed.empty()},
      {"failed", std::move(failed)},
      {"needsReview", !row.concerns.empty()},
      {"reason", textOrNull(row.concerns.empty() ? "" : row.concerns.front())},
      {"more", textOrNull(row.concerns.size() > 1 ? join(row.concerns.size() - 1) : "")},
      {"noteCount", textOrNull(row.notes.empty() ? "" : counted(row.notes.size(), "note"))},
      {"notes", json::Array(llvm::map_range(row.notes, printable))},
      {"score", row.score},
      {"atMost", textOrNull(row.score.empty() ? row.scoreAtMost : "")},
      {"errors", figure(row.errors)},
      {"warnings", figure(row.warnings)},
      {"confirmed", figure(row.confirmed)},
      {"total", figure(total + row.failures())},
      {"suppressions", textOrNull(row.nolint > 0 ? join(row.nolint) : "")},
      {"undecided", textOrNull(row.undecided > 0 ? counted(row.undecided, "kernel") : "")},
      {"fault", textOrNull(row.status == "analysed" ? "" : row.status)},
      {"checks", std::move(checks)}};
}

/// By the number of submissions that have each.
json::Array chartOf(llvm::ArrayRef<Row> rows) {
  std::vector<std::pair<std::int64_t, const CheckInfo *>> bars;
  for (const CheckInfo &check : catalogue)
    if (const auto count = llvm::count_if(rows, [&](const Row &row) {
          return row.counts && row.counts->contains(std::string(check.name));
        }))
      bars.emplace_back(count, &check);
  std::ranges::stable_sort(bars, std::greater(), [](const auto &bar) { return bar.first; });
  json::Array chart;
  for (const auto &[count, check] : bars)
    chart.push_back(
        json::Object{{"check", StringRef(check->name)},
                     {"summary", StringRef(check->summary)},
                     {"count", count},
                     {"percent", std::max<std::int64_t>(100 * count / bars.front().first, 1)}});
  return chart;
}

json::Array testsOf(const Course &course, llvm::ArrayRef<Row> rows) {
  json::Array tests;
  for (const std::string &test : course.tests) {
    const auto count = [&](StringRef outcome) {
      return llvm::count_if(rows, [&](const Row &row) { return row.outcomeOf(test) == outcome; });
    };
    tests.push_back(json::Object{
        {"test", printable(test)},
        {"count", count("failed")},
        {"open", textOrNull(count("undecided") > 0 ? join(count("undecided")) : "")},
        {"percent", 100 * count("failed") / std::max<std::int64_t>(std::ssize(rows), 1)}});
  }
  return tests;
}

json::Value medianOf(llvm::ArrayRef<Row> rows) {
  std::vector<double> scores;
  for (const Row &row : rows)
    if (double score = 0; llvm::to_float(row.score, score) && !row.score.empty())
      scores.push_back(score);
  if (scores.empty())
    return nullptr;
  llvm::sort(scores);
  return spellPoints(pointsOf((scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2));
}

} // namespace

void writeIndex(llvm::raw_ostream &out, const Course &course, llvm::ArrayRef<Row> rows) {
  json::Array views;
  for (const Row &row : rows)
    views.push_back(viewOf(row, course));
  const auto count = [&](StringRef kind) {
    return llvm::count_if(views, [&](const json::Value &view) {
      return view.getAsObject()->getString("kind") == kind;
    });
  };
  std::int64_t kernels = 0;
  std::int64_t undecided = 0;
  for (const Row &row : rows) {
    kernels += row.kernels;
    undecided += row.undecided;
  }
  json::Array chart = chartOf(rows);
  render(
      out, Template::OverviewHtml,
      json::Object{{"title", printable(course.title)},
                   {"submissions", rows.size()},
                   {"withNone", count("none")},
                   {"withFindings", count("findings")},
                   {"review", count("review")},
                   {"points", textOrNull(course.points ? spellPoints(*course.points) : "")},
                   {"median", medianOf(rows)},
                   {"kernels", textOrNull(kernels > 0 ? counted(kernels, "kernel") : "")},
                   {"allUndecided", undecided},
                   {"wasRun", course.wasRun},
                   {"device", spellDevice(course.isOnCpu)},
                   {"testCount", textOrNull(course.tests.empty() ? "" : join(course.tests.size()))},
                   {"tests", testsOf(course, rows)},
                   {"hasNolint", llvm::any_of(rows, std::mem_fn(&Row::nolint))},
                   {"hasNotices", !course.notices.empty()},
                   {"notices", json::Array(llvm::map_range(course.notices, printable))},
                   {"hasChart", !chart.empty()},
                   {"chart", std::move(chart)},
                   {"rows", std::move(views)}});
}

} // namespace cuvet::grade
