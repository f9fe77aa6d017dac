#include "tool/filter/OldFaults.h"

#include "tool/filter/Faults.h"
#include "tool/project/Files.h"

namespace cuvet {
namespace {

std::pair<std::string, unsigned> lineOf(const Place &place) {
  return {canonicalPath(place.path), place.line};
}

std::set<llvm::StringRef> filesOf(llvm::ArrayRef<std::pair<std::string, unsigned>> lines) {
  std::set<llvm::StringRef> files;
  for (const auto &[path, line] : lines)
    files.insert(splitCellPath(path).file);
  return files;
}

} // namespace

OldFaults::OldFaults(const Report &earlier, Changes &changes) : changes(changes) {
  std::vector<Finding> findings = earlier.findings;
  llvm::append_range(findings, earlier.elsewhere);
  for (const Finding &fault : Faults(std::move(findings)).all) {
    Old &old = byCheckAndLine[{fault.check, lineOf(fault.place)}].emplace_back(fault.severity);
    llvm::append_range(old.parties, llvm::map_range(fault.parties, lineOf));
  }
}

unsigned OldFaults::removeFrom(std::vector<Finding> &findings,
                               llvm::function_ref<bool(const Finding &)> mayGo) const {
  Faults faults(std::move(findings));
  auto unused = byCheckAndLine;
  // A party's line may have been edited, so in the end only its file must be the same.
  for (const bool needsSameParties : {true, false})
    for (Faults::Fault &fault : faults.all) {
      const std::optional<Place> origin = changes.originOf(fault.place);
      if (fault.isAccepted || !origin)
        continue;
      std::vector<Line> parties;
      parties.reserve(fault.parties.size());
      for (const Place &party : fault.parties)
        parties.push_back(
            lineOf(changes.originOf(party).value_or(Place{changes.originOf(party.path)})));
      std::vector<Old> &olds = unused[{fault.check, lineOf(*origin)}];
      const auto old = llvm::find_if(olds, [&](const Old &known) {
        return known.severity <= fault.severity &&
               (needsSameParties ? known.parties == parties
                                 : filesOf(known.parties) == filesOf(parties));
      });
      fault.isAccepted = old != olds.end();
      if (fault.isAccepted)
        olds.erase(old);
    }
  for (Faults::Fault &fault : faults.all)
    fault.isAccepted = fault.isAccepted && mayGo(fault);
  findings = faults.remaining();
  return faults.acceptedFindings();
}

} // namespace cuvet
