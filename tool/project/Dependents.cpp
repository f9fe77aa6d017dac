#include "tool/project/Dependents.h"

#include "tool/project/Files.h"
#include "tool/project/Words.h"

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

std::set<std::string> Dependents::of(StringRef file) {
  readNames();
  const auto seers = [&](StringRef seen) {
    return project.filesThatSee([&](StringRef other) { return other == seen; });
  };
  // What the change may give another value flows to callers, and from any of them to callees. The
  // analysis of a file with CUDA follows both by itself.
  Project::Paths upward = seers(file);
  const std::size_t changed = upward.size();
  for (std::size_t next = 0; next < upward.size(); ++next)
    if (const StringRef source = upward[next]; next < changed || !holdsCuda(source))
      for (const StringRef caller : callersOf(source)) {
        // A header that defines no function only declares this one.
        if (!isHeader(caller))
          upward.insert(caller);
        else if (!upward.contains(caller) && !names[caller].defined.empty())
          upward.insert_range(seers(caller));
      }
  Project::Paths reached = upward;
  std::set<std::string> found;
  for (std::size_t next = 0; next < reached.size(); ++next)
    if (const StringRef source = reached[next]; !holdsCuda(source))
      reached.insert_range(calleesOf(source));
    else if (source != file)
      found.insert(source.str());
  return found;
}

} // namespace cuvet
