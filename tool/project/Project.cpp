#include "tool/project/Project.h"

#include "tool/project/Files.h"
#include "tool/project/Listing.h"
#include "tool/project/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cuvet {
namespace {

namespace path = llvm::sys::path;
using llvm::StringRef;

StringRef folderOf(StringRef file) { return path::parent_path(splitCellPath(file).file); }

/// Whether a folder seems meant for the file too, rather than for another program beside it.
bool isSharedWith(StringRef folder, StringRef file) {
  static const llvm::Regex sharedName(
      "^(inc|common|shared|util|lib|src|helper|header|third|3rd|ext)", llvm::Regex::IgnoreCase);
  if (folder.starts_with(path::parent_path(file)))
    return true;
  for (folder = folder.rtrim('/'); !file.starts_with((folder + "/").str()) && folder.size() > 1;
       folder = path::parent_path(folder))
    if (!sharedName.match(path::filename(folder)))
      return false;
  return true;
}

} // namespace

Project::Project(Texts &texts, std::string file, StringRef givenFolder,
                 std::vector<std::string> cells)
    : texts(texts), root(rootAbove(folderOf(file), givenFolder)), file(std::move(file)),
      cells(std::move(cells)) {}

Project Project::seenFrom(const std::string &other) {
  std::vector<std::string> unlisted = cells;
  std::erase(unlisted, other);
  if (other != file && !texts.listing(root, other).has(file))
    unlisted.insert(unlisted.begin(), file);
  return {*this, other, std::move(unlisted)};
}

llvm::ArrayRef<std::string> Project::sources() {
  if (listed)
    return *listed;
  const auto &[found, notebooks, isWhole] = texts.listing(root, file);
  complete = isWhole;
  texts.consulted.hasListing = true;
  auto ranked = llvm::map_to_vector(found, [&](StringRef name) {
    return std::pair(std::pair(distance(file, name), distance(name, file)), name);
  });
  llvm::sort(ranked);
  listed = cells;
  for (const StringRef name : llvm::make_second_range(ranked))
    if (name != file)
      listed->push_back(name.str());
  return *listed;
}

bool Project::isComplete() {
  std::ignore = sources();
  return complete;
}

std::optional<std::string> Project::findCell(StringRef wanted) {
  const std::string written = pathAsWritten(path::convert_to_slash(wanted, path::Style::windows));
  for (const std::string &cell : cells)
    if (pathAsWritten(cell) == written)
      return cell;
  // The command that compiles it may name further folders.
  for (const std::string &cell : cells)
    if (path::filename(cell) == path::filename(written) && !holdsOtherSettings(cell))
      return cell;
  return std::nullopt;
}

bool Project::holdsOtherSettings(StringRef header) {
  const auto isProgram = [&](StringRef source) { return definesMain(texts.at(source)); };
  const bool hasCode = llvm::any_of(llvm::split(texts.at(header), '\n'), [](StringRef line) {
    line = line.split("//").first.ltrim();
    return line.contains('(') && !line.starts_with("#") && !line.contains('=');
  });
  const auto isBeside = [&](StringRef source) {
    return path::parent_path(pathAsWritten(source)) == path::parent_path(pathAsWritten(header));
  };
  return !hasCode && isProgram(file) && !isBeside(file) &&
         llvm::any_of(sources(),
                      [&](StringRef source) { return isBeside(source) && isProgram(source); });
}

std::optional<std::string> Project::findHeader(StringRef spelling) {
  const std::string slashed = path::convert_to_slash(spelling, path::Style::windows);
  std::vector<std::string> endings{"/" + StringRef(slashed).ltrim("./").str()};
  // Folders that are named from outside the project are those of its author's machine.
  if (spelling.starts_with("..") || spelling.starts_with("/") || spelling.contains(':'))
    endings.push_back("/" + lastName(spelling).str());
  for (const std::string &ending : endings) {
    std::vector<StringRef> candidates;
    for (const std::string &candidate :
         llvm::concat<const std::string>(sources(), llvm::ArrayRef(file)))
      if (StringRef(candidate).ends_with_insensitive(ending))
        candidates.emplace_back(candidate);
    const auto shared = llvm::find_if(candidates, [&](StringRef candidate) {
      return isSharedWith(candidate.drop_back(ending.size() - 1), file);
    });
    if (shared != candidates.end())
      return shared->str();
    if (!candidates.empty() && !holdsOtherSettings(candidates.front()))
      return candidates.front().str();
  }
  return std::nullopt;
}

std::vector<std::string> Project::folders() const {
  std::vector<std::string> chain;
  for (StringRef above = folderOf(file); above.size() >= root.size();
       above = path::parent_path(above))
    chain.push_back(above.str());
  return chain;
}

} // namespace cuvet
