#include "tool/project/Dependents.h"

#include "tool/project/Files.h"
#include "tool/project/Words.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet {

using llvm::StringRef;

void Dependents::readNames() {
  if (!names.empty())
    return;
  for (const std::string &file :
       llvm::concat<const std::string>(llvm::ArrayRef(project.file), project.sources())) {
    Names &own = names[file];
    for (const auto &[name, isDefined] : functionsIn(project.texts.at(file))) {
      (isDefined ? own.defined : own.used).push_back(name);
      // What a header defines reaches only those that include it.
      if (!isDefined || !isHeader(file))
        (isDefined ? definers : users)[name].emplace_back(file);
    }
    own.hasMain = llvm::is_contained(own.defined, "main");
    own.includesByMacro = includesByMacro(project.texts.at(file));
  }
}

std::vector<StringRef> Dependents::definersFor(StringRef user, StringRef name) {
  std::vector<StringRef> found = definers.lookup(name);
  std::erase_if(found, [&](StringRef file) { return names[file].hasMain && names[user].hasMain; });
  std::size_t least = SIZE_MAX;
  for (const StringRef file : found)
    least = std::min(least, distance(user, file));
  std::erase_if(found, [&](StringRef file) { return distance(user, file) > least; });
  return found;
}

std::vector<StringRef> Dependents::callersOf(StringRef file) {
  std::vector<StringRef> found;
  for (const StringRef name : names[file].defined)
    for (const StringRef user : users.lookup(name))
      if (llvm::is_contained(definersFor(user, name), file))
        found.push_back(user);
  return found;
}

std::vector<StringRef> Dependents::calleesOf(StringRef file) {
  std::vector<StringRef> found;
  for (const StringRef name : names[file].used)
    llvm::append_range(found, definersFor(file, name));
  return found;
}

std::set<std::string> Dependents::includersOf(StringRef file) {
  std::set<std::string> found;
  for (const StringRef other : project.filesThatSee([&](StringRef f) { return f == file; }))
    if (other != file && holdsCuda(other))
      found.insert(other.str());
  return found;
}

Project::Paths Dependents::mayInclude(StringRef file, bool isForced) {
  const std::vector<StringRef> direct = project.directIncluders(file);
  const bool mayBeIncluded = isHeader(file) || !isSource(file);
  return project.filesThatSee([&](StringRef other) {
    return other == file || isForced || llvm::is_contained(direct, other) ||
           (mayBeIncluded && names[other].includesByMacro) ||
           (llvm::sys::fs::is_symlink_file(other) && llvm::sys::fs::equivalent(other, file));
  });
}

std::set<std::string> Dependents::cudaBelow(Project::Paths reached) {
  std::set<std::string> found;
  for (std::size_t next = 0; next < reached.size(); ++next)
    if (const StringRef source = reached[next]; holdsCuda(source))
      found.insert(source.str());
    else
      reached.insert_range(calleesOf(source));
  return found;
}

bool Dependents::leadsToCuda(StringRef file) {
  readNames();
  Project::Paths start;
  start.insert(file);
  return !cudaBelow(std::move(start)).empty();
}

std::set<std::string> Dependents::of(StringRef file, bool isForced) {
  readNames();
  // What the change may give another value flows to callers, and from any of them to callees. The
  // analysis of a file with CUDA follows both by itself, but only to its nearest program.
  Project::Paths upward = mayInclude(file, isForced);
  const Project::Paths changed = upward;
  for (std::size_t next = 0; next < upward.size(); ++next)
    for (const StringRef caller : callersOf(upward[next])) {
      // A header that defines no function only declares this one.
      if (!isHeader(caller))
        upward.insert(caller);
      else if (!upward.contains(caller) && !names[caller].defined.empty())
        upward.insert_range(project.filesThatSee([&](StringRef other) { return other == caller; }));
    }
  std::set<std::string> found = cudaBelow(upward);
  for (const StringRef source : upward)
    if (names[source].hasMain && !isHeader(source) && leadsToCuda(source))
      found.insert(source.str());
  for (const std::string &notebook : project.texts.listing(project.root, project.file).notebooks)
    if (const StringRef text = project.texts.at(notebook);
        mayHoldCuda(text) && llvm::any_of(changed, [&](StringRef source) {
          return text.contains(llvm::sys::path::filename(source));
        }))
      found.insert(notebook);
  return found;
}

} // namespace cuvet
