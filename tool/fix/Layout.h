// Puts a statement after a launch, with the indentation and the braces that its file has.
#pragma once

#include "tool/fix/Enclosure.h"

namespace cuvet {

struct Statement {
  std::string head;
  /// The statements that the head governs, if it is an `if`.
  std::vector<std::string> body;
};

/// `kernel` is the launch's first token. Gives no edits unless the launch is a whole statement in
/// every configuration.
std::vector<Edit> placeAfterLaunch(const SourceText &source, std::size_t kernel,
                                   const Enclosure &function, const Statement &statement);

} // namespace cuvet
