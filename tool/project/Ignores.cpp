#include "tool/project/Ignores.h"

#include "tool/project/Git.h"
#include "tool/project/Listing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <fnmatch.h>

namespace cuvet {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

bool matches(llvm::ArrayRef<std::string> pattern, llvm::ArrayRef<StringRef> names) {
  // Entry n says whether the pattern so far can match the first n names.
  std::vector<bool> fits(names.size() + 1);
  fits[0] = true;
  for (const std::string &part : pattern) {
    const bool isWild = part == "**";
    if (!isWild || &part == &pattern.back()) {
      for (std::size_t count = names.size(); count > 0; --count)
        fits[count] =
            fits[count - 1] && fnmatch(part.c_str(), names[count - 1].str().c_str(), 0) == 0;
      fits[0] = false;
    }
    for (std::size_t count = 1; isWild && count <= names.size(); ++count)
      fits[count] = fits[count] || fits[count - 1];
  }
  return fits.back();
}

} // namespace

Ignores Ignores::within(StringRef folder) {
  std::vector<StringRef> chain{folder};
  const StringRef repository = repositoryOf(folder);
  while (!repository.empty() && chain.back() != repository)
    chain.push_back(llvm::sys::path::parent_path(chain.back()));
  Ignores ignores;
  for (const StringRef above : llvm::reverse(chain))
    ignores.enter(above);
  return ignores;
}

void Ignores::enter(StringRef folder) {
  // A repository inside another has rules of its own only.
  if (fs::exists(folder + "/.git")) {
    *this = {};
    // A submodule or a further working tree has a file that leads to its index.
    if (fs::exists(folder + "/.git/index") || fs::is_regular_file(folder + "/.git"))
      repository = std::make_shared<Repository>(folder.str());
  }
  for (const StringRef name : {"/.git/info/exclude", "/.gitignore"})
    if (fs::is_regular_file(folder + name))
      if (const auto text = llvm::MemoryBuffer::getFile(folder + name))
        add(folder, (*text)->getBuffer());
}

void Ignores::add(StringRef folder, StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  for (const StringRef written : llvm::split(text, '\n')) {
    StringRef line = written.rtrim("\r ");
    if (line.ends_with("\\"))
      line = written.take_front(line.size() + 1);
    if (line.empty() || line.starts_with("#"))
      continue;
    Rule &rule = rules.emplace_back(folder.rtrim('/').size());
    rule.isException = line.consume_front("!");
    rule.isForFolders = line.consume_back("/");
    if (!line.contains('/'))
      rule.pattern.emplace_back("**");
    for (const StringRef part : llvm::split(line.ltrim('/'), '/'))
      rule.pattern.push_back(part.str());
  }
}

llvm::Expected<bool> Ignores::isTracked(StringRef path, bool isFolder) const {
  if (!repository)
    return false;
  auto &[root, tracked] = *repository;
  if (!tracked) {
    tracked.emplace();
    auto answer = askGit(root, {"ls-files", "-z"});
    if (!answer)
      return answer.takeError();
    for (const StringRef name : fieldsOf(*answer))
      tracked->push_back(name.str());
    llvm::sort(*tracked);
  }
  const std::string name = path.substr(root.size()).ltrim('/').str() + (isFolder ? "/" : "");
  const auto next = std::ranges::lower_bound(*tracked, name);
  return next != tracked->end() && (isFolder ? next->starts_with(name) : *next == name);
}

bool Ignores::excludes(StringRef path, bool isFolder) const {
  const std::string name = llvm::sys::path::filename(path).str();
  // Most rules fail at the last name.
  for (const Rule &rule : llvm::reverse(rules))
    if ((isFolder || !rule.isForFolders) &&
        fnmatch(rule.pattern.back().c_str(), name.c_str(), 0) == 0 &&
        matches(rule.pattern,
                llvm::to_vector(llvm::split(path.substr(rule.folderLength + 1), '/'))))
      return !rule.isException;
  return false;
}

} // namespace cuvet
