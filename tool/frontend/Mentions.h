// Finds the functions of a project's helper headers that a file has no use for. Their bodies are
// most of many a parse.
#pragma once

#include "checks/ir/Focus.h"
#include "tool/frontend/Transcript.h"

#include <clang/AST/Decl.h>
#include <llvm/ADT/StringSet.h>

namespace cuvet::frontend {

class Mentions {
public:
  Mentions(Transcript &transcript, ir::Focus &focus) : transcript(transcript), focus(focus) {}

  /// A guess from the names in the text. It holds only for inline functions in headers without
  /// CUDA.
  bool maySkip(const clang::FunctionDecl &function);
  /// At the end of the parse: whether a function that was skipped is used after all.
  [[nodiscard]] bool hasErred() const;

private:
  void read(clang::FileEntryRef file);
  void readIncluded(clang::FileEntryRef includer, llvm::StringRef spelling);
  void mention(llvm::StringRef word);

  Transcript &transcript;
  ir::Focus &focus;
  /// The files that have been read, and whether each is a helper header.
  llvm::DenseMap<const clang::FileEntry *, bool> isHelper;
  llvm::StringSet<> mentioned;
  /// The words in the helpers' functions that nothing has mentioned so far, by the function's name.
  llvm::StringMap<std::vector<std::string>> waiting;
  std::vector<const clang::FunctionDecl *> skipped;
};

} // namespace cuvet::frontend
