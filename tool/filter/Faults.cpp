#include "tool/filter/Faults.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cuvet {
namespace {

/// The faults at a finding's own place and at those that its notes gather, in that order.
std::vector<Finding> listedIn(Finding finding) {
  std::vector<Note> others;
  llvm::copy_if(finding.notes, std::back_inserter(others), std::mem_fn(&Note::isAnother));
  std::erase_if(finding.notes, std::mem_fn(&Note::isAnother));
  finding.merged.clear();
  if (!finding.alone.empty())
    finding.message = std::exchange(finding.alone, "");
  std::vector<Finding> faults{finding};
  for (const Note &note : others)
    faults.push_back({.check = finding.check,
                      .severity = finding.severity,
                      .place = note.place,
                      .message = note.alone,
                      .help = finding.help});
  return faults;
}

} // namespace

Faults::Faults(std::vector<Finding> given) : findings(std::move(given)) {
  std::map<std::tuple<CheckId, Place, std::vector<Place>>, std::size_t> indices;
  const auto add = [&](const Finding &finding, std::vector<std::size_t> &to) {
    for (Finding &fault : listedIn(finding)) {
      const auto [entry, isNew] = indices.try_emplace(fault.identity(), all.size());
      if (isNew)
        all.push_back({std::move(fault)});
      to.push_back(entry->second);
    }
  };
  // What is shown comes first, and so is first to be matched with what is known.
  for (const Finding &finding : findings) {
    Group &group = groups.emplace_back();
    add(finding, group.listed);
    group.first = group.listed.front();
    group.listed.erase(group.listed.begin());
  }
  for (auto [finding, group] : llvm::zip(findings, groups))
    for (const Finding &other : std::exchange(finding.merged, {})) {
      const std::size_t own = group.merged.size();
      add(other, group.merged);
      if (other.check == finding.check && other.place != finding.place)
        all[group.merged[own]].isMentioned |=
            std::erase_if(all[group.first].notes,
                          [&](const Note &note) { return note.place == other.place; }) > 0;
    }
}

std::optional<Finding> Faults::withoutAccepted(Finding finding, const Group &group) const {
  std::vector<const Fault *> left;
  std::vector<Place> accepted;
  for (const std::size_t index :
       llvm::concat<const std::size_t>(llvm::ArrayRef(group.first), group.listed))
    if (all[index].isAccepted)
      accepted.push_back(all[index].place);
    else
      left.push_back(&all[index]);
  if (left.empty())
    return std::nullopt;
  if (accepted.empty())
    return finding;
  finding.place = left.front()->place;
  finding.message = left.front()->message;
  finding.alone.clear();
  std::erase_if(finding.notes, [&](const Note &note) {
    return note.isAnother &&
           (note.place == finding.place || llvm::is_contained(accepted, note.place));
  });
  std::erase_if(finding.fix, [&](const Edit &edit) {
    return llvm::is_contained(llvm::map_range(accepted, std::mem_fn(&Place::line)),
                              edit.place.line);
  });
  return finding;
}

std::vector<Finding> Faults::remaining() const {
  std::vector<Finding> result;
  for (const auto &[finding, group] : llvm::zip(findings, groups)) {
    const std::ptrdiff_t start = std::ssize(result);
    const std::optional<Finding> shown = withoutAccepted(finding, group);
    if (shown)
      result.push_back(*shown);
    for (const std::size_t index : group.merged) {
      const Fault &fault = all[index];
      if (fault.isAccepted)
        continue;
      const auto host = std::find_if(result.begin() + start, result.end(), [&](const Finding &f) {
        return shown || f.check == fault.check;
      });
      if (host == result.end())
        result.push_back(static_cast<const Finding &>(fault));
      else
        host->absorb(static_cast<const Finding &>(fault));
    }
  }
  sortAndDeduplicate(result);
  return result;
}

unsigned Faults::acceptedFindings() const {
  return llvm::count_if(groups, [&](const Group &group) { return all[group.first].isAccepted; });
}

bool hasPartIn(const Finding &finding, llvm::StringRef path) {
  // A missing check or release is as much there for any other caller.
  const bool mayBeCaused = finding.severity != Severity::Hint && finding.check != CheckId::Leak &&
                           infoOf(finding.check).group != CheckGroup::Status;
  return finding.place.path == path ||
         (mayBeCaused &&
          llvm::any_of(finding.notes, [&](const Note &note) { return note.place.path == path; })) ||
         llvm::any_of(finding.merged, [&](const Finding &other) { return hasPartIn(other, path); });
}

} // namespace cuvet
