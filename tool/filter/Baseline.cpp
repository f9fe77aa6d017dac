#include "tool/filter/Baseline.h"

#include "tool/project/Files.h"
#include "tool/project/ParseJson.h"
#include "tool/project/WriteWhole.h"
#include "tool/report/Fingerprints.h"

#include <llvm/Support/Path.h>

namespace cuvet {

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
using llvm::createStringError;
using llvm::StringRef;
using Entry = Baseline::Entry;

// json::ObjectMapper finds this by its argument's namespace.
static bool fromJSON(const json::Value &value, Entry &entry, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("path", entry.path) && object.map("check", entry.check) &&
         object.map("fingerprint", entry.fingerprint) && object.map("context", entry.context) &&
         object.mapOptional("related", entry.related) &&
         object.mapOptional("message", entry.message);
}

namespace {

constexpr StringRef formatKey = "cuvet-baseline";
constexpr int formatVersion = 1;

std::string folderOf(StringRef file) {
  return llvm::sys::path::parent_path(absolutePath(file)).str();
}

Entry entryFor(const Finding &finding, SourceLines &lines) {
  const Place &place = finding.place;
  const auto all = lines.of(place.path);
  const auto firstWithText = [](auto range) {
    const auto found = llvm::find_if(range, [](StringRef line) { return !line.trim().empty(); });
    return found == range.end() ? StringRef() : *found;
  };
  Entry entry{asUtf8(splitCellPath(place.path).file), finding.check,
              fingerprintOf(finding.check, lines.at(place)),
              fingerprintOf(finding.check,
                            join(firstWithText(llvm::reverse(all.take_front(place.line - 1))), "\n",
                                 firstWithText(all.drop_front(
                                     std::min<std::size_t>(place.line, all.size())))))};
  for (const Note &note : finding.notes)
    if (note.place.path == place.path && note.place.line != place.line)
      entry.related.push_back(fingerprintOf(finding.check, lines.at(note.place)));
  entry.message = asUtf8(finding.message);
  return entry;
}

/// Whether an entry has a line for each of the places that a finding gathers.
bool hasEveryPlace(const Entry &known, const Finding &finding, SourceLines &lines) {
  std::multiset<std::string> accepted(known.related.begin(), known.related.end());
  accepted.insert(known.fingerprint);
  std::set<unsigned> seen;
  const auto take = [&](const Place &place) {
    return place.path != finding.place.path || !seen.insert(place.line).second ||
           accepted.extract(fingerprintOf(finding.check, lines.at(place)));
  };
  return take(finding.place) && llvm::all_of(finding.notes, [&](const Note &note) {
           return !note.isAnother || take(note.place);
         });
}

} // namespace

llvm::Expected<Baseline> Baseline::read(const std::string &file) {
  const auto refuse = [&](const llvm::Twine &cause) {
    return createStringError("cannot use '" + file + "' as a baseline: " + cause);
  };
  if (!fs::exists(file))
    return refuse("there is no such file; --write-baseline makes one");
  Texts texts;
  auto text = texts.read(file);
  if (!text)
    return refuse(llvm::toString(text.takeError()));
  auto value = parseJson(*text);
  if (!value)
    return refuse("it is not JSON: " + llvm::toString(value.takeError()));
  const auto version =
      value->getAsObject() ? value->getAsObject()->getInteger(formatKey) : std::nullopt;
  if (!version)
    return refuse("--write-baseline did not write it");
  if (*version != formatVersion)
    return refuse(
        join("its format is version ", *version, ", and this cuvet reads ", formatVersion));
  Baseline baseline;
  json::Path::Root root;
  if (!json::ObjectMapper(*value, root).map("findings", baseline.entries))
    return refuse(llvm::toString(root.getError()));
  const std::string folder = asUtf8(folderOf(file));
  for (Entry &entry : baseline.entries)
    entry.path = absolutePath(join(folder, "/", entry.path));
  return baseline;
}

llvm::Expected<Baseline> Baseline::readIfPresent(const std::string &file) {
  std::uint64_t size = 0;
  return fs::exists(file) && (fs::file_size(file, size) || size > 0) ? read(file) : Baseline{};
}

llvm::Error Baseline::write(const std::string &file) const {
  const std::string folder = asUtf8(folderOf(file));
  // One entry to a line, so that a change reads and merges well.
  llvm::Error error = writeWhole(file, [&](llvm::raw_ostream &out) {
    out << "{\"" << formatKey << "\": " << formatVersion << ", \"findings\": [";
    for (llvm::ListSeparator comma(","); const Entry &entry : entries) {
      json::OStream line(out << comma << '\n');
      line.object([&] {
        line.attribute("path", relativePath(entry.path, folder));
        line.attribute("check", entry.check);
        line.attribute("message", entry.message);
        line.attribute("fingerprint", entry.fingerprint);
        line.attribute("context", entry.context);
        if (!entry.related.empty())
          line.attribute("related", entry.related);
      });
    }
    out << "\n]}\n";
  });
  if (error)
    return createStringError("cannot write the baseline to '" + file +
                             "': " + llvm::errorToErrorCode(std::move(error)).message());
  return error;
}

void Baseline::add(llvm::ArrayRef<Finding> findings, const Texts &texts) {
  SourceLines lines(texts);
  for (const Finding &finding : findings)
    entries.push_back(entryFor(finding, lines));
}

void Baseline::renew(Report report, const Choices &choices) {
  llvm::StringSet<> covered;
  for (const FileResult &file : report.files)
    if (file.status != FileStatus::Skipped)
      covered.insert(asUtf8(file.path));
  std::erase_if(entries, [&](const Entry &entry) {
    const auto choice = choices.find(entry.check);
    return !fs::exists(entry.path) ||
           (covered.contains(entry.path) && (choice == choices.end() || choice->second));
  });
  removeFrom(report);
  add(report.findings, report.texts);
  std::ranges::stable_sort(entries, {}, [](const Entry &e) { return std::tie(e.path, e.check); });
}

unsigned Baseline::removeFrom(Report &report) const {
  std::map<std::pair<StringRef, StringRef>, std::vector<const Entry *>> unused;
  for (const Entry &entry : entries)
    unused[{entry.path, entry.check}].push_back(&entry);
  using Test = bool (*)(const Entry &known, const Entry &found);
  constexpr std::array<Test, 3> surestFirst{
      [](const Entry &known, const Entry &found) {
        return known.fingerprint == found.fingerprint && known.context == found.context;
      },
      [](const Entry &known, const Entry &found) { return known.fingerprint == found.fingerprint; },
      [](const Entry &known, const Entry &found) {
        return llvm::is_contained(known.related, found.fingerprint);
      }};
  SourceLines lines(report.texts);
  unsigned removed = 0;
  for (const Test matches : surestFirst)
    removed += std::erase_if(report.findings, [&](const Finding &finding) {
      const Entry found = entryFor(finding, lines);
      const auto group = unused.find({found.path, found.check});
      if (group == unused.end())
        return false;
      const auto known = llvm::find_if(group->second, [&](const Entry *entry) {
        return matches(*entry, found) && hasEveryPlace(*entry, finding, lines);
      });
      if (known == group->second.end())
        return false;
      group->second.erase(known);
      return true;
    });
  return removed;
}

} // namespace cuvet
