#include "tool/grade/Keeper.h"

#include "checks/finding/Finding.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Files.h"
#include "tool/project/Texts.h"
#include "tool/project/WriteWhole.h"
#include "tool/report/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::StringRef;

std::error_code makeFolderFor(StringRef file) {
  return fs::create_directories(llvm::sys::path::parent_path(file), true, fs::all_all);
}

Error save(const std::string &file, StringRef text) {
  Error error = llvm::errorCodeToError(makeFolderFor(file));
  if (!error)
    error = writeWhole(file, [&](llvm::raw_ostream &out) { out << text; });
  if (error)
    return llvm::createStringError("cannot write '" + file +
                                   "': " + llvm::toString(std::move(error)));
  return Error::success();
}

} // namespace

Keeper::Keeper(std::string folder) : folder(std::move(folder)) {
  for (unsigned number = 1; kept.empty() || fs::exists(kept); ++number)
    kept = join(StringRef(this->folder).rtrim('/'), "/kept/", number);
}

std::string Keeper::noteOf(const std::string &name) const {
  return join(folder, "/records/written/", name, ".digest");
}

std::string Keeper::withdrawnAt(const std::string &name) const {
  return join(folder, "/records/written/", name);
}

std::string Keeper::lastDigestOf(const std::string &name) const {
  return Texts().at(noteOf(name)).str();
}

Error Keeper::keep(const std::string &file, const std::string &name) const {
  const std::string place = join(kept, "/", name);
  std::error_code error = makeFolderFor(place);
  error = error ? error : fs::rename(file, place);
  // Another worker may have been first.
  if (error && fs::exists(file))
    return llvm::createStringError(
        join("cannot keep '", file, "' as '", place, "': ", error.message()));
  return Error::success();
}

Error Keeper::replace(const std::string &name, StringRef text, bool isHistory) const {
  const std::string file = join(folder, "/", name);
  const std::string digest = digestOf(text);
  const std::optional<std::string> present = digestOfContents(file);
  const std::string last = lastDigestOf(name);
  if (present && last == digest && !isHistory)
    return Error::success();
  if (present != digest) {
    if (fs::exists(file) && (isHistory || present != last))
      if (Error error = keep(file, name))
        return error;
    if (Error error = save(file, text))
      return error;
  }
  // If the run ends just before this, the file is only kept without need.
  return save(noteOf(name), digest);
}

bool Keeper::isUntouched(const std::string &name) const {
  return digestOfContents(join(folder, "/", name)) == lastDigestOf(name);
}

void Keeper::withdraw(const std::string &name) const {
  if (isUntouched(name))
    std::ignore = fs::rename(join(folder, "/", name), withdrawnAt(name));
}

Error Keeper::keepWithdrawn(const std::string &name) const {
  return fs::exists(withdrawnAt(name)) ? keep(withdrawnAt(name), name) : Error::success();
}

void Keeper::dropWithdrawn(const std::string &name) const {
  std::ignore = fs::remove(withdrawnAt(name));
}

void Keeper::forget(const std::string &name) const { std::ignore = fs::remove(noteOf(name)); }

std::string Keeper::notice() const {
  std::vector<std::string> parts;
  for (const std::string &entry : entriesIn(kept))
    parts.push_back(fs::is_directory(entry) ? counted(entriesIn(entry).size(), "student page")
                                            : llvm::sys::path::filename(entry).str());
  return parts.empty() ? ""
                       : join("what may have been edited, or was for other work, is now in '", kept,
                              "': ", llvm::join(parts, ", "));
}

} // namespace cuvet::grade
