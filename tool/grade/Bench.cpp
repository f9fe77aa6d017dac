#include "tool/grade/Bench.h"

#include "tool/check/Checker.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Path.h>

#include <sys/stat.h>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

std::error_code place(const std::string &from, const std::string &to, bool isStarters) {
  if (const std::error_code error =
          fs::create_directories(llvm::sys::path::parent_path(to), true, fs::all_all))
    return error;
  if (isStarters)
    return fs::create_hard_link(from, to);
  const std::error_code error = fs::copy_file(from, to);
  return error || !fs::can_execute(from)
             ? error
             : fs::setPermissions(to, fs::all_read | fs::all_exe | fs::owner_write);
}

} // namespace

llvm::Expected<Bench> Bench::lay(std::string root, const StarterFiles &files,
                                 const StarterFiles &starter) {
  // The sandbox may read it as another user. The folder above keeps it private.
  const mode_t mask = umask(S_IWGRP | S_IWOTH);
  const llvm::scope_exit restore([&] { umask(mask); });
  Bench bench;
  bench.root = std::move(root);
  // This marks where the project ends, whatever lies above it.
  if (const std::error_code error = fs::create_directories(bench.root + "/.git", true, fs::all_all))
    return llvm::createStringError("cannot make a temporary folder: " + error.message());
  for (const StarterFiles *list : {&files, &starter})
    for (const auto &[name, file] : *list) {
      if (!bench.all.insert(name).second)
        continue;
      if (const std::error_code error = place(file, join(bench.root, "/", name), list == &starter))
        return llvm::createStringError("'" + name + "' cannot be copied: " + error.message());
      if (const auto original = starter.find(name);
          list == &files && (original == starter.end() ||
                             digestOfContents(original->second) != digestOfContents(file)))
        bench.own.insert(name);
    }
  return bench;
}

StringRef Bench::textAt(StringRef path) {
  return all.contains(splitCellPath(path).file.str()) ? texts.at(join(root, "/", path)) : "";
}

std::vector<Bench::Source> Bench::sourcesIn(const std::string &file) {
  if (isSource(file))
    return {{file, textAt(file)}};
  std::vector<Source> sources;
  if (isNotebook(file))
    for (const Cell &cell : llvm::expectedToOptional(texts.openNotebook(join(root, "/", file)))
                                .value_or(std::vector<Cell>()))
      if (const std::string path = cellPath(file, cell.number, cell.name); isSource(cell.name))
        sources.push_back({path, textAt(path)});
  return sources;
}

std::string Bench::digest() const {
  std::string key;
  for (const std::string &name : own)
    key += join(name, "/", digestOfContents(join(root, "/", name)).value_or(""), "/");
  return digestOf(key);
}

llvm::Expected<Report> Bench::check(llvm::ArrayRef<std::string> files, Options options) const {
  options.paths.clear();
  for (const std::string &file : files)
    options.paths.push_back(join(root, "/", file));
  options.configFile = options.buildFolder = "none";
  options.keepsToCuda = true;
  options.suggestsFlags = false;
  auto checker = Checker::prepare(options);
  if (!checker)
    return checker.takeError();
  checker->given.boundary = root;
  checker->cacheFolder = cacheFolder();
  auto report = checker->check(checker->given);
  if (!report)
    return report;
  for (Finding &finding : report->findings)
    makeRelative(finding, root);
  for (KernelAccount &kernel : report->kernels) {
    makeRelative(kernel.place.path, root);
    for (std::string &assumption : kernel.assumes)
      makeRelative(assumption, root);
    for (Note &reason : kernel.reasons) {
      makeRelative(reason.place.path, root);
      makeRelative(reason.message, root);
    }
  }
  for (FileResult &file : report->files) {
    makeRelative(file.path, root);
    for (std::string &text : llvm::concat<std::string>(file.reasons, file.remarks))
      makeRelative(text, root);
  }
  return report;
}

void makeRelative(std::string &text, StringRef root) {
  const std::string prefix = cuvet::join(root, "/");
  text = llvm::join(llvm::split(text, prefix), "");
}

void makeRelative(Finding &finding, StringRef root) {
  makeRelative(finding.place.path, root);
  makeRelative(finding.message, root);
  for (Note &note : finding.notes) {
    makeRelative(note.place.path, root);
    makeRelative(note.message, root);
  }
  finding.fix.clear();
}

} // namespace cuvet::grade
