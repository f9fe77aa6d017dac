#include "tool/grade/pages/Autograders.h"

#include "tool/grade/pages/Entry.h"
#include "tool/grade/pages/Feedback.h"
#include "tool/pages/Templates.h"

namespace cuvet::grade {
namespace {

namespace json = llvm::json;

std::string textOf(Template page, const json::Value &view) {
  std::string text;
  llvm::raw_string_ostream out(text);
  render(out, page, view);
  return llvm::StringRef(text).rtrim().str();
}

/// Both systems show a list of tests. Each of the rubric's tests is one, and so is each finding.
struct Item {
  std::string name;
  std::string text;
  /// Nothing if it is undecided.
  std::optional<bool> hasPassed;
  Points earned = 0;
  Points most = 0;
};

/// The first has the points that the others leave, so that their sum is right.
std::vector<Item> itemsOf(const Result &result, bool hasHintsOnly) {
  const json::Value view = feedbackOf(result, hasHintsOnly);
  std::vector<Item> items{{"cuvet", textOf(Template::SummaryText, view),
                           result.concerns.empty() &&
                               result.count(Severity::Error) + result.count(Severity::Warning) == 0,
                           result.score().value_or(0), result.points.value_or(0)}};
  Points sum = 0;
  for (const TestResult &test : result.tests)
    sum += test.test->points;
  const bool sharesPoints = result.score() && sum <= result.points;
  for (const auto &[test, shown] :
       llvm::zip(result.tests, *view.getAsObject()->getArray("tests"))) {
    const Points most = sharesPoints ? test.test->points : 0;
    items.push_back({test.test->name, textOf(Template::TestText, shown),
                     test.outcome == TestResult::Outcome::Undecided
                         ? std::nullopt
                         : std::optional(test.hasPassed()),
                     test.hasPassed() ? most : 0, most});
    items.front().earned -= items.back().earned;
    items.front().most -= most;
  }
  for (const auto &[index, finding] : llvm::enumerate(*view.getAsObject()->getArray("findings"))) {
    const json::Object &fields = *finding.getAsObject();
    items.push_back({join(index + 1, ". ", fields.getString("check").value_or("")),
                     textOf(Template::FindingText, finding),
                     fields.getString("severity") == "hint"});
  }
  return items;
}

void writeGradescope(json::OStream &json, const Result &result, llvm::ArrayRef<Item> tests) {
  writePoints(json, "score", result.score().value_or(0));
  // The default for `output` lets HTML through.
  for (const char *key : {"output_format", "test_output_format", "test_name_format"})
    json.attribute(key, "text");
  json.attribute("output", llvm::StringRef(tests.front().text).split('\n').first);
  json.attributeObject("extra_data",
                       [&] { json.attribute("needs_review", !result.concerns.empty()); });
  json.attributeArray("tests", [&] {
    for (const Item &test : tests)
      json.object([&] {
        json.attribute("name", test.name);
        if (test.hasPassed)
          json.attribute("status", *test.hasPassed ? "passed" : "failed");
        if (test.most != 0 || test.earned != 0) {
          writePoints(json, "score", test.earned);
          writePoints(json, "max_score", test.most);
        }
        json.attribute("output", test.text);
      });
  });
}

void writePrairieLearn(json::OStream &json, const Result &result, llvm::ArrayRef<Item> tests) {
  json.attribute("gradable", result.concerns.empty());
  if (!result.concerns.empty()) {
    // Unlike `message` and `output`, this key is not certain to be escaped, so it has nothing of
    // the student's.
    json.attribute("format_errors", json::Array{"cuvet could not check all of this submission."});
    std::string message = tests.front().text;
    for (const Item &test : tests.drop_front())
      message += join("\n\n", test.name, ": ", test.text);
    json.attribute("message", message);
    return;
  }
  const Points one = pointsOf(1);
  const Points most = result.points.value_or(one);
  const Points earned =
      result.score().value_or(tests.front().hasPassed == true && result.failures() == 0 ? one : 0);
  json.attribute("score", static_cast<double>(earned) / static_cast<double>(most));
  json.attribute("message", llvm::StringRef(tests.front().text).split('\n').first);
  json.attributeArray("tests", [&] {
    for (const Item &test : tests)
      json.object([&] {
        const bool standsForAll = !result.points && &test == &tests.front();
        json.attribute("name", test.name);
        writePoints(json, "points", standsForAll ? earned : test.earned);
        writePoints(json, "max_points", standsForAll ? most : test.most);
        json.attribute("output", test.text);
      });
  });
}

} // namespace

void writeForAutograder(llvm::raw_ostream &out, const Result &result, const GradeOptions &options) {
  const std::vector<Item> tests = itemsOf(result, options.hasHintsOnly);
  json::OStream json(out, 2);
  json.object([&] {
    (options.format == GradeOptions::Format::Gradescope ? writeGradescope
                                                        : writePrairieLearn)(json, result, tests);
  });
  out << '\n';
}

} // namespace cuvet::grade
