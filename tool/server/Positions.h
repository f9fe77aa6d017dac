// Between cuvet's places, which count bytes, and the protocol's, which count UTF-16 units.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/Support/LSP/Protocol.h>

namespace cuvet::server {

class Positions {
public:
  /// `text` must outlast this object.
  explicit Positions(llvm::StringRef text);

  /// A place without a line is the start of the text, and one without a column all of its line.
  [[nodiscard]] llvm::lsp::Range rangeOf(const Place &place) const;
  /// The identifier at a position, with no path. Its length is 0 if there is none.
  [[nodiscard]] Place wordAt(llvm::lsp::Position position) const;
  /// From 1; empty outside the text.
  [[nodiscard]] llvm::StringRef line(unsigned number) const;

  const std::vector<llvm::StringRef> lines;

private:
  [[nodiscard]] llvm::lsp::Position positionAt(const char *byte) const;

  llvm::StringRef text;
};

} // namespace cuvet::server
