#include "tool/grade/Charges.h"

#include "tool/grade/Outcomes.h"

namespace cuvet::grade {
namespace {

/// No caller is to blame for these, and no small change to their line.
bool isOmission(const Finding &finding) {
  return llvm::is_contained({CheckId::UncheckedCall, CheckId::UncheckedLaunch, CheckId::RemovedApi},
                            finding.check);
}

/// A starter has these for as long as its gaps are not filled in.
bool isSignOfGap(const Finding &finding) {
  return llvm::is_contained({CheckId::UninitializedMemory, CheckId::UnallocatedPointer},
                            finding.check);
}

class Judge {
public:
  Judge(Bench &bench, const Starter &starter) : bench(bench), starter(starter) {}

  Charge judge(Finding finding, bool isObserved, bool isExercised) {
    Place origin = finding.place;
    const Owner owner = isExercised || isOwn(finding, finding.place) || moveToOwnPlace(finding)
                            ? Owner::Student
                        : mayBeStudents(finding, isObserved) ? Owner::Unclear
                                                             : Owner::Starter;
    return {std::move(finding), owner, std::move(origin)};
  }

  /// Whether another file has the same fault in the same function, as a backup does.
  bool isCopy(const Finding &finding) {
    const Outline &outline = outlineAt(finding.place);
    const auto line = outline.lines.find(finding.place.line);
    if (line == outline.lines.end())
      return false;
    const std::string key = join(nameOf(finding.check), line->second.text, "\n",
                                 outline.pieces[line->second.piece].text);
    return firstFiles.try_emplace(key, finding.place.path).first->second != finding.place.path;
  }

private:
  const Outline &outlineAt(const Place &place) {
    return outlines.try_emplace(place.path, bench.textAt(place.path)).first->second;
  }

  bool isOwn(const Place &place) {
    // A run may know only a function, and a header may be the teacher's.
    if (!outlineAt(place).lines.contains(place.line))
      return place.line == 0 ? starter.files.empty()
                             : bench.own.contains(splitCellPath(place.path).file.str());
    return bench.own.contains(splitCellPath(place.path).file.str()) &&
           !starter.hasLine(outlineAt(place), place.line);
  }

  bool isInherited(const Finding &finding, const Place &place) {
    return (isOmission(finding) || finding.check == CheckId::Leak) &&
           outlineAt(place).lines.contains(place.line) &&
           starter.showedBeforeEdit(finding.check, outlineAt(place), place.line);
  }

  bool isOwn(const Finding &finding, const Place &place) {
    return isOwn(place) && !isInherited(finding, place);
  }

  /// A finding that gathers several places stands at the first that is the student's.
  bool moveToOwnPlace(Finding &finding) {
    const auto own = llvm::find_if(finding.notes, [&](const Note &note) {
      return note.isAnother && isOwn(finding, note.place);
    });
    if (own == finding.notes.end())
      return false;
    finding.place = own->place;
    finding.message = own->alone;
    std::erase_if(finding.notes, [&](const Note &note) {
      return !note.isAnother || note.place == finding.place || !isOwn(finding, note.place);
    });
    return true;
  }

  bool isInChangedFunction(const Place &place) {
    const Outline &outline = outlineAt(place);
    const auto line = outline.lines.find(place.line);
    return line != outline.lines.end() &&
           bench.own.contains(splitCellPath(place.path).file.str()) &&
           !starter.has(outline.pieces[line->second.piece]);
  }

  bool mayBeStudents(const Finding &finding, bool isObserved) {
    const Place &place = finding.place;
    if (outlineAt(place).lines.contains(place.line) &&
        starter.shows(finding.check, outlineAt(place), place.line))
      return isSignOfGap(finding);
    if (finding.severity == Severity::Hint || isInherited(finding, place))
      return false;
    if (isOmission(finding))
      return isInChangedFunction(place);
    return isObserved || isInChangedFunction(place) ||
           llvm::any_of(finding.notes, [&](const Note &note) { return isOwn(note.place); });
  }

  Bench &bench;
  const Starter &starter;
  std::map<std::string, Outline> outlines;
  llvm::StringMap<std::string> firstFiles;
};

} // namespace

std::vector<Charge> chargesFor(const std::vector<Finding> &findings,
                               const std::vector<Finding> &observed, Bench &bench,
                               const Starter &starter, const Rubric &rubric) {
  Judge judge(bench, starter);
  std::vector<Charge> charges;
  for (const std::vector<Finding> *list : {&findings, &observed})
    for (const Finding &finding : *list)
      charges.push_back(
          judge.judge(finding, list == &observed, rubric.exercised.contains(finding.check)));
  // Of copies, the one nearest the top is likely to be the real one.
  std::ranges::stable_sort(charges, {}, [](const Charge &charge) {
    const Place &place = charge.finding.place;
    return std::tuple(llvm::count(place.path, '/'), place.path.size(), place);
  });
  std::erase_if(charges, [&](const Charge &charge) { return judge.isCopy(charge.finding); });
  std::ranges::stable_sort(
      charges, {}, [](const Charge &charge) -> const Place & { return charge.finding.place; });
  return charges;
}

Points deduct(Result &result, const Rubric &rubric) {
  Points left = rubric.points.value_or(0);
  std::vector<Points> unclaimed;
  for (TestResult &test : result.tests) {
    test.deduction = test.hasFailed() ? std::min(test.test->points, left) : 0;
    left -= unclaimed.emplace_back(test.deduction);
  }
  std::map<const Rubric::Rule *, Points> taken;
  for (auto [index, charge] : llvm::enumerate(result.charges)) {
    const Rubric::Rule *rule = rubric.ruleFor(charge.finding);
    if (!rule || charge.owner != Owner::Student)
      continue;
    const Points cost = std::min(rule->each, rule->cap - taken[rule]);
    for (const auto &[earlier, other] :
         llvm::enumerate(llvm::ArrayRef(result.charges).take_front(index)))
      if (areOneSlip(result, earlier, index))
        charge.covered = std::max(charge.covered, std::min(cost, other.deduction + other.covered));
    for (auto [test, lost] : llvm::zip(result.tests, unclaimed))
      if (llvm::is_contained(test.causes, index)) {
        const Points part = std::min(lost, cost - charge.covered);
        lost -= part;
        charge.covered += part;
      }
    charge.deduction = std::min(cost - charge.covered, left);
    taken[rule] += charge.deduction + charge.covered;
    left -= charge.deduction;
  }
  return left;
}

} // namespace cuvet::grade
