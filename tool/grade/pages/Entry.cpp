#include "tool/grade/pages/Entry.h"

#include "tool/project/ParseJson.h"
#include "tool/report/Json.h"

namespace cuvet::grade {

namespace json = llvm::json;
using llvm::StringRef;

// json::ObjectMapper finds this by its argument's namespace.
static bool fromJSON(const json::Value &value, Student &student, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("name", student.name) && object.map("id", student.id) &&
         object.map("email", student.email);
}

namespace {

void writeCharges(json::OStream &json, const Result &result, bool areCounted) {
  for (const Charge &charge : result.charges)
    if ((charge.owner == Owner::Student) == areCounted)
      json.object([&] {
        writeFinding(json, charge.finding, {});
        if (!areCounted)
          json.attribute("unclear", charge.owner == Owner::Unclear);
        else if (result.points)
          writePoints(json, "deduction", charge.deduction);
      });
}

void writeTrial(json::OStream &json, const Trial &trial) {
  json.attribute("device", trial.isOnCpu ? "cpu" : "gpu");
  json.attribute("ran", trial.hasRun);
  json.attribute("observed", trial.wasObserved);
  if (trial.hasRun)
    writeEnd(json, trial.end);
  writeTexts(json, "notes", trial.notes);
  json.attribute("build_log", asUtf8(trial.buildLog));
  json.attribute("output", asUtf8(trial.output));
}

void writeTest(json::OStream &json, const TestResult &test, const Result &result) {
  json.attribute("name", test.test->name);
  json.attribute("outcome", test.spellOutcome());
  json.attribute("reason", asUtf8(test.reason));
  if (result.points)
    writePoints(json, "deduction", test.deduction);
  // These are indices into the list of findings, which has only those that count.
  json.attributeArray("findings", [&] {
    std::int64_t position = 0;
    for (const auto &[index, charge] : llvm::enumerate(result.charges))
      if (charge.owner == Owner::Student) {
        if (llvm::is_contained(test.seen, index))
          json.value(position);
        ++position;
      }
  });
  if (!test.run)
    return;
  writeEnd(json, test.run->end);
  json.attribute("output", asUtf8(test.run->output));
  json.attribute("errors", asUtf8(test.run->errors));
  if (const std::optional<Difference> &difference = test.run->difference)
    json.attribute("difference", json::Object{{"line", difference->line},
                                              {"printed", asUtf8(difference->printed.word)},
                                              {"expected", asUtf8(difference->expected.word)}});
}

void writeCounts(json::OStream &json, const Result &result) {
  std::map<StringRef, unsigned> counts;
  unsigned confirmed = 0;
  for (const Charge &charge : result.counted()) {
    ++counts[nameOf(charge.finding.check)];
    confirmed += charge.finding.verdict == Verdict::Confirmed;
  }
  json.attribute("errors", result.count(Severity::Error));
  json.attribute("warnings", result.count(Severity::Warning));
  json.attribute("confirmed", confirmed);
  json.attributeObject("counts", [&] {
    for (const auto &[check, count] : counts)
      json.attribute(check, count);
  });
}

void readOutcomes(Row &row, const json::Object &entry) {
  if (const json::Array *tests = entry.getArray("tests"))
    for (const json::Value &value : *tests)
      if (const json::Object *test = value.getAsObject())
        row.tests[test->getString("name").value_or("").str()] =
            test->getString("outcome").value_or("");
}

/// An entry that 0.1.0 wrote has none.
void countKernels(Row &row, const json::Object &entry) {
  const json::Array *kernels = entry.getArray("kernels");
  if (!kernels)
    return;
  for (const json::Value &value : *kernels)
    if (const json::Object *kernel = value.getAsObject()) {
      const auto has = [&](Assurance assurance) {
        const StringRef name = nameOf(assurance);
        return kernel->getString("bounds") == name || kernel->getString("races") == name;
      };
      ++row.kernels;
      row.undecided += has(Assurance::Undecided) && !has(Assurance::Faulty) ? 1 : 0;
    }
}

} // namespace

void writePoints(json::OStream &json, StringRef key, std::optional<Points> points) {
  json.attributeBegin(key);
  json.rawValue(points ? spellPoints(*points) : "null");
  json.attributeEnd();
}

void writeEntry(llvm::raw_ostream &out, const Result &result) {
  constexpr std::array statuses{"analysed", "partial", "empty", "corrupt", "refused", "failed"};
  const Submission &submission = result.submission;
  json::OStream json(out, 2);
  json.object([&] {
    json.attribute("key", submission.key);
    json.attribute("digest", result.digest);
    json.attribute("name", asUtf8(submission.title()));
    json.attributeArray("students", [&] {
      for (const auto &[name, id, email] : submission.students)
        json.value(
            json::Object{{"name", asUtf8(name)}, {"id", asUtf8(id)}, {"email", asUtf8(email)}});
    });
    json.attribute("late", submission.isLate);
    json.attribute("status", statuses[static_cast<std::size_t>(result.status)]);
    json.attribute("needs_review", !result.concerns.empty());
    writeTexts(json, "reasons", result.concerns);
    writeTexts(json, "notes", result.notes);
    writePoints(json, "score", result.score());
    writePoints(json, "score_at_most", result.left);
    if (result.wasAnalysed())
      writeCounts(json, result);
    json.attribute("nolint", result.nolint);
    json.attributeArray("files", [&] {
      for (const FileResult &file : result.files)
        json.object([&] { writeFile(json, file, {}); });
    });
    json.attributeArray("findings", [&] { writeCharges(json, result, true); });
    json.attributeArray("starter_findings", [&] { writeCharges(json, result, false); });
    json.attributeArray("kernels", [&] {
      for (const KernelAccount &kernel : result.kernels)
        json.object([&] { writeKernel(json, kernel, {}); });
    });
    if (!result.tests.empty())
      json.attributeArray("tests", [&] {
        for (const TestResult &test : result.tests)
          json.object([&] { writeTest(json, test, result); });
      });
    if (result.trial)
      json.attributeObject("run", [&] { writeTrial(json, *result.trial); });
  });
}

llvm::Expected<Row> Row::read(StringRef entry) {
  auto value = parseJson(entry);
  if (!value)
    return value.takeError();
  Row row;
  std::optional<double> score;
  std::optional<double> atMost;
  json::Path::Root root;
  json::ObjectMapper object(*value, root);
  if (!object || !object.map("key", row.key) || !object.mapOptional("digest", row.digest) ||
      !object.map("notes", row.notes) || !object.map("name", row.name) ||
      !object.map("students", row.students) || !object.map("late", row.isLate) ||
      !object.map("status", row.status) || !object.map("reasons", row.concerns) ||
      !object.map("score", score) || !object.map("score_at_most", atMost) ||
      !object.map("counts", row.counts) || !object.mapOptional("errors", row.errors) ||
      !object.mapOptional("warnings", row.warnings) ||
      !object.mapOptional("confirmed", row.confirmed) || !object.map("nolint", row.nolint))
    return root.getError();
  readOutcomes(row, *value->getAsObject());
  countKernels(row, *value->getAsObject());
  row.score = score ? spellPoints(pointsOf(*score)) : "";
  row.scoreAtMost = atMost ? spellPoints(pointsOf(*atMost)) : "";
  return row;
}

} // namespace cuvet::grade
