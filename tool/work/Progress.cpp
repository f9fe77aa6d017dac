#include "tool/work/Progress.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace cuvet {
namespace {

using llvm::sys::Process;

constexpr std::chrono::milliseconds quietAtFirst{500};
constexpr std::size_t barWidth = 30;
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
  const std::size_t filled = barWidth * done / total;
  llvm::errs() << clearLine << '[' << std::string(filled, '#')
               << std::string(barWidth - filled, '.') << "] " << done << " of " << total << ' '
               << label;
}

} // namespace cuvet
