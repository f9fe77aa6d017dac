#include "tool/grade/pages/Overview.h"
#include "tool/report/Text.h"

namespace cuvet::grade {
namespace {

using llvm::StringRef;

/// A spreadsheet takes a cell that starts with one of a few signs for a formula, and where it
/// expects semicolons, a cell may start after one. An apostrophe keeps it text.
std::string cellOf(StringRef text) {
  std::string cell;
  bool mayStart = true;
  for (const char character : printable(text)) {
    if (mayStart && StringRef("=+-@").contains(character))
      cell += '\'';
    mayStart = character == ';' || (mayStart && (character == ' ' || character == '"'));
    cell.append(character == '"' ? 2 : 1, character);
  }
  return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

} // namespace

void writeCsv(llvm::raw_ostream &out, const Course &course, llvm::ArrayRef<Row> rows) {
  using Cells = std::vector<std::pair<std::string, std::string>>;
  const auto cellsOf = [&](const Row &row, const Student &student) {
    // What was not analysed has no counts, since 0 would say that it has no findings.
    const auto figure = [&](std::int64_t number) { return row.counts ? join(number) : ""; };
    Cells cells{{"student", student.name}, {"id", student.id},
                {"email", student.email},  {"late", row.isLate ? "yes" : "no"},
                {"status", row.status},    {"needs_review", row.concerns.empty() ? "no" : "yes"}};
    if (course.points)
      cells.insert(cells.end(), {{"score", row.score}, {"score_at_most", row.scoreAtMost}});
    for (const std::string &test : course.tests)
      cells.emplace_back("test:" + test, row.outcomeOf(test));
    cells.insert(cells.end(), {{"errors", figure(row.errors)}, {"warnings", figure(row.warnings)}});
    if (course.wasRun)
      cells.emplace_back("confirmed", figure(row.confirmed));
    for (const std::string &check : course.checks)
      cells.emplace_back(
          check, figure(row.counts && row.counts->contains(check) ? row.counts->at(check) : 0));
    cells.insert(cells.end(), {{"nolint", join(row.nolint)},
                               {"reasons", llvm::join(row.concerns, " | ")},
                               {"feedback", feedbackPath(row.key) + ".html"}});
    return cells;
  };
  const auto write = [&](auto cells) {
    out << llvm::join(llvm::map_range(cells, cellOf), ",") << "\r\n";
  };
  // Without this mark, Excel misreads names that are not ASCII.
  out << "\xEF\xBB\xBF";
  const Cells heading = cellsOf({}, {});
  write(llvm::make_first_range(heading));
  for (const Row &row : rows)
    for (const Student &student : row.students) {
      const Cells cells = cellsOf(row, student);
      write(llvm::make_second_range(cells));
    }
}

} // namespace cuvet::grade
