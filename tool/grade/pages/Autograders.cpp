#include "tool/grade/pages/Autograders.h"

#include "tool/grade/pages/Entry.h"
#include "tool/grade/pages/Feedback.h"
#include "tool/grade/pages/Templates.h"

namespace cuvet::grade {
namespace {

namespace json = llvm::json;

std::string textOf(Template page, const json::Value &view) {
  std::string text;
  llvm::raw_string_ostream out(text);
  render(out, page, view);
  return llvm::StringRef(text).rtrim().str();
}

/// Both systems show a list of tests. The first has the points, so that their sum is right, and
/// each finding has one of its own.
struct Test {
  std::string name;
  std::string text;
  bool hasPassed = false;
};

std::vector<Test> testsOf(const Result &result, bool hasHintsOnly) {
  const json::Value view = feedbackOf(result, hasHintsOnly);
  std::vector<Test> tests{
      {"cuvet", textOf(Template::SummaryText, view),
       result.concerns.empty() &&
           result.count(Severity::Error) + result.count(Severity::Warning) == 0}};
  for (const json::Value &finding : *view.getAsObject()->getArray("findings")) {
    const json::Object &fields = *finding.getAsObject();
    tests.push_back({join(tests.size(), ". ", fields.getString("check").value_or("")),
                     textOf(Template::FindingText, finding),
                     fields.getString("severity") == "hint"});
  }
  return tests;
}

void writeGradescope(json::OStream &json, const Result &result, llvm::ArrayRef<Test> tests) {
  writePoints(json, "score", result.score().value_or(0));
  // The default for `output` lets HTML through.
  for (const char *key : {"output_format", "test_output_format", "test_name_format"})
    json.attribute(key, "text");
  json.attribute("output", llvm::StringRef(tests.front().text).split('\n').first);
  json.attributeObject("extra_data",
                       [&] { json.attribute("needs_review", !result.concerns.empty()); });
  json.attributeArray("tests", [&] {
    for (const Test &test : tests)
      json.object([&] {
        json.attribute("name", test.name);
        json.attribute("status", test.hasPassed ? "passed" : "failed");
        if (&test == &tests.front() && result.points) {
          writePoints(json, "score", result.score().value_or(0));
          writePoints(json, "max_score", result.points);
        }
        json.attribute("output", test.text);
      });
  });
}

void writePrairieLearn(json::OStream &json, const Result &result, llvm::ArrayRef<Test> tests) {
  json.attribute("gradable", result.concerns.empty());
  if (!result.concerns.empty()) {
    // Unlike `message` and `output`, this key is not certain to be escaped, so it has nothing of
    // the student's.
    json.attribute("format_errors", json::Array{"cuvet could not check all of this submission."});
    json.attribute("message", llvm::join(llvm::map_range(tests, std::mem_fn(&Test::text)), "\n\n"));
    return;
  }
  const Points one = pointsOf(1);
  const Points most = result.points.value_or(one);
  const Points earned = result.score().value_or(tests.front().hasPassed ? one : 0);
  json.attribute("score", static_cast<double>(earned) / static_cast<double>(most));
  json.attribute("message", llvm::StringRef(tests.front().text).split('\n').first);
  json.attributeArray("tests", [&] {
    for (const Test &test : tests)
      json.object([&] {
        json.attribute("name", test.name);
        writePoints(json, "points", &test == &tests.front() ? earned : 0);
        writePoints(json, "max_points", &test == &tests.front() ? most : 0);
        json.attribute("output", test.text);
      });
  });
}

} // namespace

void writeForAutograder(llvm::raw_ostream &out, const Result &result, const GradeOptions &options) {
  const std::vector<Test> tests = testsOf(result, options.hasHintsOnly);
  json::OStream json(out, 2);
  json.object([&] {
    (options.format == GradeOptions::Format::Gradescope ? writeGradescope
                                                        : writePrairieLearn)(json, result, tests);
  });
  out << '\n';
}

} // namespace cuvet::grade
