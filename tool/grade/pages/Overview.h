// What the teacher is shown of the class.
#pragma once

#include "tool/grade/pages/Entry.h"
#include "tool/report/Json.h"

namespace cuvet::grade {

/// What holds for all of its submissions.
struct Course {
  /// Into the object that is open.
  void write(llvm::json::OStream &json) const {
    json.attribute("title", asUtf8(title));
    writePoints(json, "points", points);
    json.attribute("ran", wasRun);
    if (wasRun)
      json.attribute("device", isOnCpu ? "cpu" : "gpu");
    if (!tests.empty())
      writeTexts(json, "tests", tests);
    writeTexts(json, "checks", checks);
    writeTexts(json, "notices", notices);
  }

  std::string title;
  std::optional<Points> points;
  bool wasRun = false;
  /// Those that were on, in the catalogue's order.
  std::vector<std::string> checks;
  std::vector<std::string> notices;
  bool isOnCpu = false;
  /// Their names.
  std::vector<std::string> tests;
};

/// Where a submission's feedback is, from the overview, without its extension.
inline std::string feedbackPath(llvm::StringRef key) { return cuvet::join("students/", key); }

void writeIndex(llvm::raw_ostream &out, const Course &course, llvm::ArrayRef<Row> rows);
void writeCsv(llvm::raw_ostream &out, const Course &course, llvm::ArrayRef<Row> rows);

} // namespace cuvet::grade
