// Which of a project's files include which, by their text alone.
#include "tool/project/Project.h"

#include "tool/project/Files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::StringRef;

namespace {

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
    if (source != included &&
        (beside == included || !fs::exists(beside) || fs::equivalent(beside, included)))
      found.push_back(source);
  }
  return found;
}

std::string Project::textWithNeighbours() {
  std::string text;
  Paths names;
  names.insert(path::filename(file));
  for (std::size_t next = 0; next < names.size(); ++next) {
    const StringRef part = texts.at((path::parent_path(file) + "/" + names[next]).str());
    text += part;
    for (const StringRef spelling : includesIn(part))
      if (spelling.data()[-1] == '"' && !spelling.contains('/'))
        names.insert(spelling);
  }
  return text;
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

} // namespace cuvet
