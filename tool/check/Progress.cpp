#include "tool/check/Progress.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace cuvet {
namespace {

using llvm::sys::Process;

constexpr std::chrono::milliseconds quietAtFirst{500};
constexpr const char *clearLine = "\r\x1b[K";

} // namespace

Progress::~Progress() {
  if (isShown)
    llvm::errs() << clearLine;
}

void Progress::advance() {
  if (++done == total || std::chrono::steady_clock::now() - start < quietAtFirst ||
      !Process::StandardErrIsDisplayed() || Process::GetEnv("TERM") == "dumb")
    return;
  isShown = true;
  llvm::errs() << clearLine << "checked " << done << " of " << total << " files";
}

} // namespace cuvet
