#include "tool/filter/Baseline.h"

#include "tool/project/Files.h"
#include "tool/report/Fingerprints.h"

#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

using llvm::StringRef;
using Entry = Baseline::Entry;

std::string pathOf(StringRef file) { return asUtf8(canonicalPath(splitCellPath(file).file)); }

/// `kind` is the name of a check, or of the status that a loss gives its file.
Entry entryFor(const char *kind, const Place &place, StringRef message,
               llvm::ArrayRef<Place> parties, SourceLines &lines) {
  const auto all = lines.of(place.path);
  const auto firstWithText = [](auto range) {
    const auto found = llvm::find_if(range, [](StringRef line) { return !line.trim().empty(); });
    return found == range.end() ? StringRef() : *found;
  };
  Entry entry{
      pathOf(place.path), kind, fingerprintOf(kind, place.line == 0 ? message : lines.at(place)),
      fingerprintOf(kind, join(firstWithText(llvm::reverse(all.take_front(place.line - 1))), "\n",
                               firstWithText(all.drop_front(
                                   std::min<std::size_t>(place.line, all.size())))))};
  std::set<std::string> others;
  for (const Place &party : parties) {
    entry.related.push_back(fingerprintOf(kind, lines.at(party)));
    if (const std::string path = pathOf(party.path); party.line != 0 && path != entry.path)
      others.insert(relativePath(path, llvm::sys::path::parent_path(entry.path)));
  }
  entry.others.assign(others.begin(), others.end());
  entry.message = asUtf8(message);
  return entry;
}

Entry entryFor(const Finding &fault, SourceLines &lines) {
  return entryFor(nameOf(fault.check), fault.place, fault.message, fault.parties, lines);
}

std::vector<Entry> entriesFor(const Faults &faults, SourceLines &lines) {
  const auto entries =
      llvm::map_range(faults.all, [&](const Finding &fault) { return entryFor(fault, lines); });
  return {entries.begin(), entries.end()};
}

/// A loss in a header is that of each file which includes it.
std::vector<Entry> entriesFor(const FileResult &file, SourceLines &lines) {
  std::vector<Entry> entries;
  entries.reserve(file.losses.size());
  for (const Note &loss : file.losses)
    entries.emplace_back(entryFor(nameOf(FileStatus::Partial), loss.place, loss.message, {}, lines))
        .path = pathOf(file.path);
  return entries;
}

/// A file that had a part in the fault may live on under another name.
bool hasLostFile(const Entry &entry) {
  return llvm::any_of(entry.others, [&](StringRef other) {
    return !llvm::sys::fs::exists(llvm::sys::path::parent_path(entry.path) + "/" + other);
  });
}

/// For each of the entries `found`, the known one that accepts it, or null.
std::vector<const Entry *> match(llvm::ArrayRef<Entry> known, llvm::ArrayRef<Entry> found) {
  std::map<std::tuple<StringRef, StringRef, StringRef>, std::vector<const Entry *>> unused;
  for (const Entry &entry : known) {
    unused[{entry.path, entry.check, entry.fingerprint}].push_back(&entry);
    if (entry.isWhole)
      for (const std::string &line : entry.related)
        unused[{entry.path, entry.check, line}].push_back(&entry);
  }
  std::vector<const Entry *> matches(found.size());
  // Where there are more faults than entries, those that are least like any are the new ones.
  for (unsigned wanted = 1U << 3U; wanted-- > 0;)
    for (auto [entry, chosen] : llvm::zip(found, matches)) {
      const auto group = unused.find({entry.path, entry.check, entry.fingerprint});
      if (chosen || group == unused.end())
        continue;
      const auto best = llvm::find_if(group->second, [&](const Entry *other) {
        const unsigned likeness = (4U * (other->context == entry.context)) +
                                  (2U * (other->related == entry.related)) +
                                  (other->message == entry.message);
        return likeness >= wanted &&
               (other->isWhole || other->others == entry.others || hasLostFile(*other));
      });
      if (best != group->second.end()) {
        chosen = *best;
        group->second.erase(best);
      }
    }
  return matches;
}

} // namespace

void Baseline::add(const Finding &fault, SourceLines &lines) {
  entries.push_back(entryFor(fault, lines));
}

void Baseline::mark(Faults &faults, SourceLines &lines) const {
  const std::vector<Entry> found = entriesFor(faults, lines);
  const std::vector<const Entry *> matches = match(entries, found);
  for (auto [fault, entry] : llvm::zip(faults.all, matches))
    fault.isAccepted = entry != nullptr;

  // Format 1 has no word of what a finding does not show, so none of that can be called new.
  for (const Faults::Group &group : faults.groups) {
    if (!matches[group.first] || !matches[group.first]->isWhole)
      continue;
    const Place &shown = faults.all[group.first].place;
    for (const std::size_t index : group.merged) {
      Faults::Fault &fault = faults.all[index];
      // Of the notes, it has only those on other lines of the same file.
      fault.isAccepted |=
          !fault.isMentioned || fault.place.path != shown.path || fault.place.line == shown.line ||
          llvm::is_contained(matches[group.first]->related, found[index].fingerprint);
    }
  }
}

void Baseline::renew(const Report &report, const Choices &choices) {
  llvm::StringSet<> covered;
  for (const FileResult &file : report.files)
    if (file.status != FileStatus::Skipped && report.spellings.contains(file.path))
      covered.insert(pathOf(file.path));
  std::erase_if(entries, [&](const Entry &entry) {
    const std::optional<CheckId> check = checkNamed(entry.check);
    const auto choice = check ? choices.find(*check) : choices.end();
    return !llvm::sys::fs::exists(entry.path) ||
           (covered.contains(entry.path) && (choice == choices.end() || choice->second));
  });
  SourceLines lines(report.texts);
  std::vector<Entry> found = entriesFor(Faults(report.findings), lines);
  for (const FileResult &file : report.files)
    llvm::append_range(found, entriesFor(file, lines));
  // The entries that are left are of headers and other files that were not named.
  const std::vector<const Entry *> matches = match(entries, found);
  std::vector<Entry> renewed;
  for (const Entry &entry : entries)
    if (!llvm::is_contained(matches, &entry))
      renewed.push_back(entry);
  llvm::append_range(renewed, found);
  entries = std::move(renewed);
  std::ranges::stable_sort(entries, {}, [](const Entry &e) { return std::tie(e.path, e.check); });
}

unsigned Baseline::applyTo(Report &report) const {
  if (entries.empty())
    return 0;
  SourceLines lines(report.texts);
  for (FileResult &file : report.files)
    if (!file.losses.empty())
      file.isAccepted |= !llvm::is_contained(match(entries, entriesFor(file, lines)), nullptr);
  const auto apply = [&](std::vector<Finding> &findings) {
    Faults faults(std::move(findings));
    mark(faults, lines);
    findings = faults.remaining();
    return faults.acceptedFindings();
  };
  apply(report.elsewhere);
  return apply(report.findings);
}

} // namespace cuvet
