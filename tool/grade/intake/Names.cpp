#include "tool/grade/intake/Names.h"

#include "checks/finding/Finding.h"
#include "tool/grade/Outline.h"
#include "tool/project/Files.h"
#include "tool/project/Texts.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cuvet::grade {
namespace {

namespace path = llvm::sys::path;
using llvm::StringRef;

bool isCode(StringRef name) { return isSource(name) || isNotebook(name); }

void rename(Inventory &inventory, const std::string &from, const std::string &to) {
  inventory.files[to] = inventory.files.extract(from).mapped();
  inventory.notes.push_back(join("'", from, "' is graded as '", to, "'"));
}

/// The folder that holds the whole project, if nothing of it lies beside that.
std::optional<std::string> wrapperOf(const Inventory &inventory, const StarterFiles &starter) {
  std::set<StringRef> folders;
  for (const StringRef name : llvm::make_first_range(inventory.files))
    if (name.contains('/'))
      folders.insert(name.split('/').first);
    else if (isCode(name) || isBuildFile(name))
      return std::nullopt;
  if (folders.size() != 1)
    return std::nullopt;
  const std::string folder = cuvet::join(*folders.begin(), "/");
  const auto next = starter.lower_bound(folder);
  return next != starter.end() && next->first.starts_with(folder) ? std::nullopt
                                                                  : std::optional(folder);
}

void unwrap(Inventory &inventory, const StarterFiles &starter) {
  while (const auto wrapper = wrapperOf(inventory, starter)) {
    std::map<std::string, std::string> inside;
    for (const auto &[name, file] : inventory.files)
      if (name.starts_with(*wrapper))
        inside[name.substr(wrapper->size())] = file;
      else
        inside.emplace(name, file);
    inventory.files = std::move(inside);
  }
}

bool soundsLikeBackup(StringRef name) {
  static const llvm::Regex word(
      "(^|[^a-z])(old|backups?|bak|orig|original)([^a-z]|$)| copy[^a-z]|^copy of ",
      llvm::Regex::IgnoreCase);
  return word.match(name);
}

/// The file that one is an earlier version of, by its name and its lines, unless something names
/// it.
std::optional<std::string> currentVersionOf(const std::string &name, const Inventory &inventory,
                                            Texts &texts) {
  if (!soundsLikeBackup(name))
    return std::nullopt;
  std::optional<std::string> current;
  for (const auto &[other, file] : inventory.files)
    if (!current && isSource(other) && !soundsLikeBackup(other) &&
        shareKept(texts.at(inventory.files.at(name)), texts.at(file)) >= enoughKept &&
        keepsKernels(texts.at(inventory.files.at(name)), texts.at(file)))
      current = other;
  const StringRef spelling = current && path::filename(*current) == path::filename(name)
                                 ? StringRef(name)
                                 : path::filename(name);
  return current && llvm::none_of(inventory.files,
                                  [&](const auto &other) {
                                    return !soundsLikeBackup(other.first) &&
                                           (isSource(other.first) ||
                                            isBuildFile(path::filename(other.first))) &&
                                           texts.at(other.second).contains(spelling);
                                  })
             ? current
             : std::nullopt;
}

/// The starter's file that a student's stands for: the one of its name, or else the likest.
std::optional<std::string> originalOf(const std::string &name, const Inventory &inventory,
                                      const StarterFiles &starter, Texts &texts) {
  std::optional<std::string> best;
  double bestShare = enoughKept;
  for (const auto &[original, file] : starter) {
    if (inventory.files.contains(original) || !isSource(original))
      continue;
    // A student who has folders of their own has includes that rest on them.
    if (path::filename(original) == name)
      return original;
    if (isHeader(name) || isHeader(original) || path::has_parent_path(name))
      continue;
    if (const double share = shareKept(texts.at(file), texts.at(inventory.files.at(name)));
        share >= bestShare) {
      best = original;
      bestShare = share;
    }
  }
  return best;
}

} // namespace

bool hasFileNamed(const StarterFiles &files, StringRef name) {
  return llvm::any_of(llvm::make_first_range(files),
                      [&](StringRef file) { return path::filename(file) == name; });
}

bool isBuildFile(StringRef name) {
  return name.equals_insensitive("makefile") || name == "CMakeLists.txt";
}

void arrange(Inventory &inventory, const StarterFiles &starter) {
  const auto names = [&] {
    return llvm::to_vector_of<std::string>(llvm::make_first_range(inventory.files));
  };
  for (const std::string &name : names())
    if (StringRef plain = name; plain.consume_back_insensitive(".txt") && isCode(plain) &&
                                !inventory.files.contains(plain.str()))
      rename(inventory, name, plain.str());
  unwrap(inventory, starter);
  Texts texts;
  for (const std::string &name : names())
    if (const auto current =
            isSource(name) ? currentVersionOf(name, inventory, texts) : std::nullopt) {
      inventory.files.erase(name);
      inventory.notes.push_back(join("'", name, "' is left out as a backup of '", *current, "'"));
    }
  for (const bool byName : {true, false})
    for (const std::string &name : names())
      if (isSource(name) && !starter.contains(name) && hasFileNamed(starter, name) == byName)
        if (const auto original = originalOf(name, inventory, starter, texts))
          rename(inventory, name, *original);
}

} // namespace cuvet::grade
