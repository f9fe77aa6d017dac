// Runs other programs.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/Error.h>

#include <map>

namespace cuvet::run {

struct Invocation {
  std::vector<std::string> arguments;
  /// Set on top of cuvet's own.
  std::map<std::string, std::string> environment;
  /// Files; empty leaves the stream as cuvet's.
  std::string input;
  std::string outputAndErrors;
  bool sendsOutputToErrors = false;
  /// When they have passed, the program is killed with all that it started. 0 is no limit.
  unsigned seconds = 0;
};

/// Ctrl-C and a request to terminate go to the program, so that cuvet lives to report.
llvm::Expected<ProcessEnd> execute(const Invocation &invocation);

struct ToolResult {
  bool hasSucceeded = false;
  /// Both streams, without the last line's end.
  std::string output;
};

llvm::Expected<ToolResult> runTool(std::vector<std::string> arguments, const std::string &logFile);

} // namespace cuvet::run
