// The open files, and the worker that analyses them in turn.
#pragma once

#include "tool/server/Analysis.h"

#include <llvm/Support/LSP/Protocol.h>

#include <deque>

namespace cuvet::server {

struct Document {
  llvm::lsp::URIForFile uri;
  std::int64_t version = 0;
  std::string text;
  /// Nothing until this version has one.
  std::optional<Analysis> analysis;
};

/// Any file may bear on any other, so each change cancels the analysis under way and has all done
/// again, the changed file's first. The cache answers for those that it did not touch.
class Documents {
public:
  explicit Documents(const Options &options) : options(options) {}

  void set(Document document);
  void close(const llvm::lsp::URIForFile &uri);
  void closeAll();
  /// For a change on disk.
  void renew();

  /// Null if it is not open.
  [[nodiscard]] const Document *find(const llvm::lsp::URIForFile &uri) const;
  [[nodiscard]] Texts buffers() const;

  /// Works until the standard input can be read, and tells of each analysis that is news.
  void work(llvm::function_ref<void(const Document &)> analysed);

private:
  void start();

  const Options &options;
  std::map<llvm::lsp::URIForFile, Document> open;
  /// All that are open, the one changed last first.
  std::deque<llvm::lsp::URIForFile> order;
  /// How many of those are up to date. The worker has the next.
  std::size_t done = 0;
  std::optional<Worker> worker;
};

} // namespace cuvet::server
