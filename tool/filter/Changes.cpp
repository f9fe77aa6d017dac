#include "tool/filter/Changes.h"

#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/project/Listing.h"
#include "tool/project/Notebook.h"
#include "tool/project/Tools.h"

namespace cuvet {
namespace {

using llvm::createStringError;
using llvm::StringRef;

/// The lines that a hunk's header, such as `@@ -3,2 +5,4 @@`, gives for the new file. A removal
/// touches the lines on both sides of it.
std::pair<unsigned, unsigned> spanOf(StringRef header) {
  StringRef range = header.split('+').second;
  unsigned first = 0;
  unsigned count = 1;
  range.consumeInteger(10, first);
  if (range.consume_front(","))
    range.consumeInteger(10, count);
  return {first, count == 0 ? first + 1 : first + count - 1};
}

} // namespace

llvm::Expected<std::string> Changes::git(std::initializer_list<StringRef> words) const {
  llvm::SmallVector<StringRef> command{
      "git", "-C", root, "-c", "core.fsmonitor=false", "--literal-pathspecs"};
  command.append(words);
  auto output = outputOf(command);
  if (output)
    return output;
  const std::string cause = llvm::toString(output.takeError());
  return createStringError("--diff needs git" + (cause.empty() ? "" : ": " + cause));
}

llvm::Expected<Changes> Changes::since(const std::string &revision, StringRef path) {
  Changes changes;
  changes.root = repositoryOf(realPath(path));
  if (changes.root.empty())
    return createStringError("--diff needs a git repository, and '" + path + "' is in none");
  if (llvm::Error error = changes.git({"rev-parse", "--git-dir"}).takeError())
    return error;
  const auto base = llvm::expectedToOptional(changes.git({"merge-base", revision, "HEAD"}));
  if (!base)
    return createStringError("git knows no commit that '" + revision +
                             "' and HEAD share; check the name, or fetch more of a shallow clone");
  changes.base = StringRef(*base).trim();
  if (llvm::Error error = changes.listFiles())
    return error;
  return changes;
}

llvm::Error Changes::listFiles() {
  auto changed = git({"diff", "-z", "--name-status", "--find-renames", base, "--"});
  if (!changed)
    return changed.takeError();
  for (StringRef rest = *changed; !rest.empty();) {
    const auto next = [&] {
      const auto [word, after] = rest.split('\0');
      rest = after;
      return word;
    };
    const StringRef status = next();
    const StringRef origin = next();
    files[status.starts_with("R") ? next() : origin].origin = status == "A" ? "" : origin;
  }
  auto untracked = git({"ls-files", "-z", "--others", "--exclude-standard"});
  if (untracked)
    for (const StringRef path : llvm::split(*untracked, '\0'))
      files[path] = {};
  return untracked.takeError();
}

llvm::Expected<bool> Changes::touch(const Place &place) {
  const auto [file, cell] = splitCellPath(place.path);
  const auto found = files.find(relativePath(realPath(file), root));
  if (found == files.end())
    return false;
  auto &[origin, spans] = found->second;
  if (origin.empty() || cell != 0)
    return true;
  if (!spans) {
    auto diff = git({"diff", "--unified=0", "--inter-hunk-context=0", "--find-renames", "--text",
                     "--ignore-cr-at-eol", "--no-color", "--no-ext-diff", "--no-textconv", base,
                     "--", origin, found->first()});
    if (!diff)
      return diff.takeError();
    spans.emplace();
    for (const StringRef line : llvm::split(*diff, '\n'))
      if (line.starts_with("@@"))
        spans->push_back(spanOf(line));
  }
  return llvm::any_of(*spans, [&](const auto &span) {
    return span.first <= place.line && place.line <= span.second;
  });
}

llvm::Expected<std::vector<Finding>> Changes::takeUntouched(std::vector<Finding> &findings) {
  std::vector<Finding> untouched;
  for (Finding &finding : std::exchange(findings, {})) {
    std::vector places{finding.place};
    llvm::append_range(places, llvm::map_range(finding.notes, std::mem_fn(&Note::place)));
    bool isTouched = false;
    for (const Place &place : places) {
      auto isChanged = touch(place);
      if (!isChanged)
        return isChanged.takeError();
      isTouched |= *isChanged;
    }
    (isTouched ? findings : untouched).push_back(std::move(finding));
  }
  return untouched;
}

} // namespace cuvet
