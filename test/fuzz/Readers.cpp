// A libFuzzer target for what cuvet reads by itself. An input's first letter picks the reader.
#include "tool/confirm/Verdicts.h"
#include "tool/filter/Baseline.h"
#include "tool/frontend/flags/Flags.h"
#include "tool/frontend/text/Respell.h"
#include "tool/grade/Outline.h"
#include "tool/grade/Rubric.h"
#include "tool/grade/intake/Gradescope.h"
#include "tool/report/Json.h"
#include "tool/report/Text.h"
#include "tool/run/Machine.h"
#include "tool/run/symbols/Symbols.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <fstream>

namespace {

using namespace cuvet;
using llvm::StringRef;

std::string scratch(StringRef name) {
  static const auto workspace = llvm::cantFail(run::Workspace::create());
  return *workspace / name;
}

std::string saved(StringRef name, StringRef text) {
  std::ofstream(scratch(name), std::ios::binary) << text.str();
  return scratch(name);
}

void readSource(std::string text) {
  frontend::blankMagics(text);
  frontend::respellLaunches(text);
  std::ignore = grade::Outline(text).definesMain();
}

void readNotebook(StringRef text) {
  for (const Cell &cell : llvm::expectedToOptional(cellsOf(text)).value_or(std::vector<Cell>())) {
    splitCellPath(cellPath("a.ipynb", cell.number, cell.name));
    readSource(cell.text);
  }
}

void readCommandLine(StringRef text) {
  const auto [line, responses] = text.split('\n');
  saved("r", responses);
  std::vector<std::string> words;
  // With a slash, a word could name any file.
  for (const StringRef word : llvm::split(line, ' '))
    if (!word.contains('/') && !responses.contains('/'))
      words.push_back(word.str());
  std::ignore = llvm::expectedToOptional(frontend::Flags::read(words, scratch("")));
}

void readBaseline(StringRef text) {
  auto baseline = llvm::expectedToOptional(Baseline::read(saved("baseline", text)));
  Report report{.findings = {{.check = CheckId::Leak, .place = {scratch("a.cu"), 1, 1}}}};
  if (baseline) {
    std::ignore = baseline->applyTo(report);
    llvm::consumeError(baseline->write("/dev/null"));
  }
}

void readJournal(StringRef text) {
  std::ignore = llvm::sys::fs::create_directories(scratch("journals/one"));
  saved("journals/one/log", text);
  saved("journals/one/counters", text);
  std::vector<run::ProcessLog> logs = run::ProcessLog::readAll(scratch("journals"));
  if (!text.contains('/'))
    llvm::for_each(logs, run::symbolise);
  Report report{.findings = {{.check = CheckId::DataRace, .place = {"a.cu", 1, 1}, .kernel = "k"}}};
  confirm::merge(report, run::Observations::of(logs, {}));
  writeText(llvm::nulls(), report, {});
  writeJson(llvm::nulls(), report);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *bytes, std::size_t size) {
  StringRef text = llvm::toStringRef(llvm::ArrayRef(bytes, size));
  if (text.consume_front("n"))
    readNotebook(text);
  else if (text.consume_front("c"))
    readCommandLine(text);
  else if (text.consume_front("b"))
    readBaseline(text);
  else if (text.consume_front("j"))
    readJournal(text);
  else if (text.consume_front("g"))
    llvm::consumeError(grade::gradescopeStudents(saved("list", text)).takeError());
  else if (text.consume_front("r") && !text.contains('/'))
    llvm::consumeError(grade::Rubric::read(saved("rubric", text)).takeError());
  else
    return -1;
  return 0;
}
