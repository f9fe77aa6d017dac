#include "tool/check/ParseLoss.h"

#include "checks/ir/Link.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cuvet {
namespace {

using frontend::Unit;

constexpr std::size_t mostShown = 3;

/// As in "'a', 'b', 'c' and 4 more".
template <typename Names> std::string listOf(const Names &names) {
  std::vector<std::string> shown;
  for (const std::string &name : names)
    if (shown.size() < mostShown)
      shown.push_back("'" + name + "'");
  return llvm::join(shown, ", ") +
         (names.size() > mostShown ? join(" and ", names.size() - mostShown, " more") : "");
}

/// Host code that is not understood only makes values unknown. In a kernel it may be the very store
/// or barrier that matters.
std::vector<Note> flawsInDeviceCode(const ir::Program &program) {
  std::vector<const ir::Function *> own;
  for (const ir::Function &function : program.functions)
    if (function.hasBody() && program.isInSubject(function))
      own.push_back(&function);
  std::vector<const ir::Function *> starts;
  for (const ir::Function *function : ir::reachableFrom(program, own))
    if (function->isKernel || function->isDeviceOnly)
      starts.push_back(function);
  std::vector<Note> flaws;
  for (const ir::Function *function : ir::reachableFrom(program, starts))
    if (const ir::Site &site = program.sites[function->flaw]; function->flaw)
      flaws.push_back({site.place, "GPU code in '" + function->name +
                                       "' was not understood, from '" + site.text + "' on"});
  return flaws;
}

void addSome(std::vector<Note> &to, llvm::ArrayRef<Note> notes, const std::string &noun) {
  llvm::append_range(to, notes.take_front(mostShown));
  for (const Note &note : notes.drop_front(std::min(mostShown, notes.size())))
    to.push_back({note.place, note.message, true});
  if (notes.size() > mostShown)
    to.push_back({{}, join(noun, " not shown: ", notes.size() - mostShown)});
}

} // namespace

void assessParseLoss(const Unit &unit, bool suggestsFlags, Outcome &outcome) {
  const std::string &subject = unit.program.subject;
  std::vector<Note> gaps = flawsInDeviceCode(unit.program);
  std::erase_if(gaps, [&](const Note &flaw) {
    return llvm::any_of(unit.errors, [&](const Unit::Error &error) {
      return error.kind == Unit::Error::Kind::Mistake && error.place.path == subject &&
             error.place == Place{flaw.place.path, flaw.place.line, flaw.place.column};
    });
  });
  llvm::append_range(gaps, unit.gaps);
  llvm::sort(gaps);
  gaps.erase(llvm::unique(gaps), gaps.end());

  std::vector<Note> errors;
  // C is read as C++, which is stricter.
  const bool isExcused =
      !unit.missingHeaders.empty() || unit.usesStandIns || subject.ends_with(".c");
  bool isAtFault = false;
  for (const Unit::Error &error : unit.errors) {
    const bool isOwn = error.place.path == subject;
    const bool isDoubtful = error.kind == Unit::Error::Kind::Doubtful;
    isAtFault |= isOwn ? !isDoubtful || !isExcused
                       : !isDoubtful && !isExcused && unit.program.sources.front() == subject;
    errors.push_back({error.place, "does not parse: " + error.message});
  }
  std::ranges::stable_sort(errors, {}, [&](const Note &error) {
    return std::pair(error.place.path != subject,
                     error.place.path == subject ? error.place.line : 0);
  });

  // An error of the file's own tells of this already.
  if (!isAtFault && gaps.empty())
    for (const Place &place : std::set(unit.givenUp.begin(), unit.givenUp.end()))
      if (place.path == subject || unit.program.sources.front() == subject)
        gaps.push_back({place, "the rest of this function is not checked, for an error"});

  const bool isPartial = isAtFault || !gaps.empty();
  std::vector<Note> &causes = isPartial ? outcome.gaps : outcome.remarks;
  // A library's header costs something only if what it declares is used.
  if (!unit.missingHeaders.empty() &&
      (unit.lacksOwnHeader || !errors.empty() || !unit.guessed.empty())) {
    const bool isOne = unit.missingHeaders.size() == 1;
    causes.push_back(
        {{},
         join(isOne ? "the header " : "the headers ", listOf(unit.missingHeaders),
              isOne ? " was" : " were", " not found",
              unit.guessed.empty() ? "" : ", so nothing is known of " + listOf(unit.guessed),
              suggestsFlags ? "; '-- -I FOLDER' says where to look" : "")});
  }
  if (unit.missingHeaders.empty() && unit.usesStandIns && !unit.guessed.empty())
    causes.push_back(
        {{},
         "neither the project nor cuvet's declarations of PyTorch have " + listOf(unit.guessed)});
  if (!unit.fromBuild.empty())
    causes.push_back(
        {{},
         join("the build gives ", listOf(unit.fromBuild), ", which cuvet takes as unknown",
              suggestsFlags ? "; '-- -DNAME=VALUE' would let it check more" : "")});
  addSome(causes, errors, "parse errors");
  if (errors.empty())
    llvm::append_range(outcome.gaps, gaps);
  else
    addSome(outcome.gaps, gaps, "other losses");
}

} // namespace cuvet
