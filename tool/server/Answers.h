// An analysis in the protocol's terms: diagnostics, code actions and hovers.
#pragma once

#include "tool/server/Analysis.h"
#include "tool/server/Positions.h"

namespace cuvet::server {

class Answers {
public:
  /// `analysis` is that of the file at `uri`, as `buffers` has it. Unless the editor
  /// `showsRelated` places, notes go into the message.
  Answers(const llvm::lsp::URIForFile &uri, const Analysis &analysis, Texts buffers,
          bool showsRelated);

  llvm::json::Array diagnostics();
  /// For the findings on the range's lines.
  llvm::json::Array actions(llvm::lsp::Range range);
  std::optional<llvm::lsp::Hover> hover(llvm::lsp::Position position);

private:
  /// Where this file shows what lies at a place, which may be in another.
  [[nodiscard]] Place anchorOf(const Place &place, llvm::ArrayRef<Note> notes) const;
  llvm::json::Object diagnosticOf(const Place &place, llvm::lsp::DiagnosticSeverity severity,
                                  std::string message, std::vector<Note> notes = {},
                                  const std::string &help = "");
  llvm::json::Object diagnosticOf(const Finding &finding);
  llvm::json::Object actionOf(const std::string &title, const Finding &finding,
                              std::vector<Edit> edits);
  [[nodiscard]] Edit noLintFor(const Finding &finding) const;

  const llvm::lsp::URIForFile &uri;
  const std::string path;
  const Analysis &analysis;
  Texts texts;
  const Positions positions;
  const bool showsRelated;
};

} // namespace cuvet::server
