// Runs other programs.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/Error.h>

#include <functional>
#include <map>

namespace cuvet::run {

struct Invocation {
  std::vector<std::string> arguments;
  /// Set on top of cuvet's own.
  std::map<std::string, std::string> environment;
  /// It gets no other variable, and no open file but its three streams.
  bool inheritsNothing = false;
  /// Files; empty leaves the stream as cuvet's.
  std::string input;
  std::string outputAndErrors;
  /// For the standard output alone, in place of the file above.
  std::string output;
  bool sendsOutputToErrors = false;
  /// When they have passed, the program is killed with all that it started. 0 is no limit.
  unsigned seconds = 0;
  /// Asked ten times a second. If it says so, the program's time is up at once.
  std::function<bool()> mustStop;
};

/// Entries of the form `NAME=value`: these, on top of cuvet's own if it `inherits` those.
std::vector<std::string> environmentWith(const std::map<std::string, std::string> &values,
                                         bool inherits = true);

/// Ctrl-C and a request to terminate go to the program, so that cuvet lives to report.
llvm::Expected<ProcessEnd> execute(const Invocation &invocation);

/// From now on, the children of a descendant that ends become this process's. `execute` sees to
/// that.
void adoptOrphans();
/// Kills all descendants, if orphans are adopted.
void killChildren();

struct ToolResult {
  bool hasSucceeded = false;
  /// Both streams, without the last line's end.
  std::string output;
};

llvm::Expected<ToolResult> runTool(std::vector<std::string> arguments, const std::string &logFile);

} // namespace cuvet::run
