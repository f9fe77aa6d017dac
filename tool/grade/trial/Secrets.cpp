#include "tool/grade/trial/Secrets.h"

#include "tool/project/Files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet::grade {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

bool isReadableByAnyone(StringRef file) {
  fs::perms needed = fs::others_read;
  for (StringRef path = file; !path.empty(); path = llvm::sys::path::parent_path(path)) {
    if (const auto rights = fs::getPermissions(path); rights && (*rights & needed) == 0)
      return false;
    needed = fs::others_exe;
  }
  return true;
}

} // namespace

llvm::Error checkSecrets(const Rubric &rubric, const Options &options) {
  for (const std::string &secret : rubric.secrets) {
    const std::string real = realPath(secret);
    const auto refuse = [&](const std::string &cause) {
      return llvm::createStringError("'" + shortPath(secret) +
                                     "' says what the tests expect, and " + cause);
    };
    for (const std::string &given : {options.grade.starter, options.paths.front()})
      if (const std::string folder = realPath(given);
          !given.empty() && !folder.empty() && isWithin(real, folder))
        return refuse("a submission would get it with '" + given + "'; move it out of there");
    if (options.grade.dropsRoot && isReadableByAnyone(real))
      return refuse("any user can read it; close it or its folder, as with 'chmod go-rwx'");
  }
  return llvm::Error::success();
}

} // namespace cuvet::grade
