#include "tool/project/Project.h"

#include "tool/project/Files.h"
#include "tool/project/Listing.h"
#include "tool/project/Words.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::StringRef;

StringRef folderOf(StringRef file) { return path::parent_path(splitCellPath(file).file); }

/// How many folders up from `file` the first one that also holds `other` is.
std::size_t distance(StringRef file, StringRef other) {
  const auto *differs = std::ranges::mismatch(file, other).in1;
  return std::count(differs, file.end(), '/');
}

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

StringRef lastName(StringRef spelling) { return path::filename(spelling, path::Style::windows); }

/// What the text's `#include` lines name, whether or not they are in force.
std::vector<StringRef> includesIn(StringRef text) {
  constexpr StringRef directive = "include";
  std::vector<StringRef> spellings;
  for (std::size_t at = text.find(directive); at != StringRef::npos;
       at = text.find(directive, at + 1)) {
    StringRef before = text.take_front(at).rtrim(" \t");
    StringRef after = text.substr(at + directive.size()).ltrim(" \t");
    if (before.consume_back("#") && !before.rtrim(" \t").ends_with("//") &&
        (after.consume_front("\"") || after.consume_front("<")))
      spellings.push_back(after.take_front(after.find_first_of("\">\n")));
  }
  return spellings;
}

} // namespace

Project::Project(Texts &texts, std::string file, StringRef givenFolder,
                 std::vector<std::string> cells)
    : texts(texts), root(rootAbove(folderOf(file), givenFolder)), file(std::move(file)),
      cells(std::move(cells)) {}

llvm::ArrayRef<std::string> Project::sources() {
  if (listed)
    return *listed;
  auto [found, isWhole] = Listing::of(root, splitCellPath(file).file);
  std::erase(found, file);
  complete = isWhole;
  texts.consulted.hasListing = true;
  std::ranges::sort(found, {}, [&](const std::string &name) {
    return std::tuple(distance(file, name), distance(name, file), StringRef(name));
  });
  found.insert(found.begin(), cells.begin(), cells.end());
  return listed.emplace(std::move(found));
}

bool Project::isComplete() {
  std::ignore = sources();
  return complete;
}

std::optional<std::string> Project::findCell(StringRef spelling) const {
  for (const std::string &cell : cells)
    if (path::filename(cell) == lastName(spelling))
      return cell;
  return std::nullopt;
}

bool Project::holdsOtherSettings(StringRef header) {
  const auto isProgram = [&](StringRef source) { return definesMain(texts.at(source)); };
  const bool hasCode = llvm::any_of(llvm::split(texts.at(header), '\n'), [](StringRef line) {
    line = line.split("//").first.ltrim();
    return line.contains('(') && !line.starts_with("#") && !line.contains('=');
  });
  return !hasCode && isProgram(file) && llvm::any_of(sources(), [&](StringRef source) {
    return path::parent_path(source) == path::parent_path(header) && isProgram(source);
  });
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

std::vector<StringRef> Project::directIncluders(StringRef included) {
  if (!std::exchange(areIncludesRead, true)) {
    for (const std::string &source : sources())
      for (const StringRef spelling : includesIn(texts.at(source)))
        includes[lastName(spelling).lower()].emplace_back(source, spelling);
  }
  std::vector<StringRef> found;
  for (const auto &[source, spelling] : includes.lookup(path::filename(included).lower())) {
    const std::string beside = absolutePath((path::parent_path(source) + "/" + spelling).str());
    texts.consulted.files.insert(beside);
    if (source != included && (beside == included || !fs::exists(beside)))
      found.push_back(source);
  }
  return found;
}

bool Project::lacksHeader(StringRef source) {
  return llvm::any_of(includesIn(texts.at(source)), [&](StringRef spelling) {
    return spelling.data()[-1] == '"' && llvm::none_of(sources(), [&](StringRef header) {
             return path::filename(header).equals_insensitive(lastName(spelling));
           });
  });
}

Project::Paths Project::filesThatSee(llvm::function_ref<bool(StringRef)> isWanted) {
  Paths reached;
  for (const std::string &source : llvm::concat<const std::string>(llvm::ArrayRef(file), sources()))
    if (isWanted(source))
      reached.insert(source);
  for (std::size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(directIncluders(reached[next]));
  return reached;
}

std::vector<std::string> Project::includers() {
  std::vector<std::string> outermost;
  for (const StringRef source : filesThatSee([&](StringRef other) { return other == file; }))
    if (source != file && directIncluders(source).empty())
      outermost.push_back(source.str());
  std::ranges::stable_sort(outermost, {}, [&](const std::string &name) {
    return std::tuple(isHeader(name), distance(file, name), !isCudaFile(name));
  });
  return outermost;
}

llvm::ArrayRef<std::string> Project::buildScripts() {
  if (scripts)
    return *scripts;
  const llvm::Regex isScript(
      "^(makefile|cmakelists|readme)|\\.(mk|cmake|sh|py|slurm|sbatch|pbs|bat|vcxproj)$",
      llvm::Regex::IgnoreCase);
  // The command may also be in a comment, or in another cell.
  std::vector<std::string> found{splitCellPath(file).file.str()};
  for (const std::string &folder : folders()) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error))
      if (isScript.match(path::filename(entry->path())))
        found.push_back(entry->path());
  }
  llvm::sort(found);
  return scripts.emplace(std::move(found));
}

bool Project::isDefinedByBuild(StringRef name) {
  const llvm::Regex flag(
      ("([-/]D ?|(efinitions|EFINITIONS)([^\n]*[ (>;]))" + name + "([^A-Za-z0-9_]|$)").str());
  return llvm::any_of(buildScripts(), [&](StringRef script) {
    return texts.at(script).contains(name) && flag.match(texts.at(script));
  });
}

std::vector<std::string> Project::folders() const {
  std::vector<std::string> chain;
  for (StringRef above = folderOf(file); above.size() >= root.size();
       above = path::parent_path(above))
    chain.push_back(above.str());
  return chain;
}

} // namespace cuvet
