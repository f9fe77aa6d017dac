#include "tool/grade/Concerns.h"

#include "tool/frontend/text/Tokens.h"

#include <llvm/Support/Regex.h>

namespace cuvet::grade {
namespace {

using llvm::StringRef;

constexpr std::size_t mostReasonsOfFile = 4;

bool mayHideCode(const frontend::Tokens &tokens, std::size_t index) {
  static const llvm::Regex sign("system_header|^__(clang|llvm|CUDA__$|CLANG_|has_builtin|has_"
                                "feature|is_identifier)|cuvet_|CUVET_");
  const StringRef directive = tokens.directiveAt(index);
  // A line marker can declare what follows to be the system's.
  return (!directive.empty() && llvm::isDigit(directive.front())) ||
         (tokens[index].text.contains('_') && sign.match(tokens[index].text));
}

void reviewTrial(Result &result, const Trial &trial) {
  llvm::append_range(result.concerns, trial.problems);
  if (!trial.hasRun)
    return;
  if (trial.end.kind != ProcessEnd::Kind::Exited ||
      (trial.end.number != 0 && result.count(Severity::Error) == 0))
    result.concerns.push_back("its program " + trial.end.describe());
  else if (!trial.wasObserved)
    result.concerns.emplace_back("its program was not seen to use the GPU");
}

} // namespace

void reviewSource(Result &result, const Bench::Source &source) {
  result.nolint += source.text.count("NOLINT") - source.text.count("NOLINTEND");
  if (!frontend::holdsCuda(source.text))
    return;
  const frontend::Tokens tokens(source.text);
  for (std::size_t index = 0; index < tokens.size(); ++index)
    if (mayHideCode(tokens, index)) {
      const unsigned line = linesOf(source.text.take_front(tokens[index].offset + 1)).size();
      result.concerns.push_back(spellPlace({source.path, line}) +
                                ": this can make cuvet read other code than nvcc builds");
      return;
    }
}

void reviewOutcome(Result &result, const Bench &bench) {
  bool isAnyRead = false;
  for (const FileResult &file : result.files) {
    isAnyRead |= file.status != FileStatus::Skipped && bench.own.contains(file.path);
    // What is lost in the starter's own files shows in the student's too, if it matters there.
    if (!bench.own.contains(file.path) && file.status != FileStatus::Skipped)
      continue;
    if (file.status != FileStatus::Analysed)
      result.status = Status::Partial;
    for (const std::string &reason : llvm::ArrayRef(file.reasons).take_front(mostReasonsOfFile))
      result.concerns.push_back(
          join(file.path, file.status == FileStatus::Skipped ? " was not read: " : ": ", reason));
    for (const std::string &remark : file.remarks)
      result.notes.push_back(join(file.path, ": ", remark));
  }
  if (!isAnyRead && result.status == Status::Partial && result.charges.empty())
    result.status = Status::Corrupt;
  for (const Charge &charge : result.charges)
    if (charge.owner == Owner::Unclear)
      result.concerns.push_back(
          join(spellPlace(charge.finding.place), ": this line is the starter's, but its fault (",
               charge.finding.check, ") may come from what was added, removed or left undone"));
  if (result.trial)
    reviewTrial(result, *result.trial);
}

} // namespace cuvet::grade
