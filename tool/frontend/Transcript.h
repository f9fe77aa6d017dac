// What the preprocessor did during one parse.
#pragma once

#include "tool/frontend/text/Tokens.h"

#include <clang/Lex/Preprocessor.h>

#include <deque>

namespace cuvet::frontend {

class Transcript {
public:
  struct File {
    clang::FileID id;
    std::string path;
    /// The offsets between which conditions left text out.
    std::vector<std::pair<unsigned, unsigned>> skipped;

    [[nodiscard]] bool isSkipped(unsigned offset) const;
  };
  struct MissingHeader {
    std::string name;
    /// It is a library's or a course's, rather than the program's own.
    bool isLibrary = false;
  };
  /// CUDA code that reached the parser.
  struct Landmark {
    enum class Kind : std::uint8_t { Launch, Kernel, Call };
    Kind kind = Kind::Launch;
    clang::SourceLocation location;
    llvm::StringRef name;
  };

  /// Starts to listen. From then on a missing header is not fatal, which would hide later errors
  /// and stop templates from instantiating.
  explicit Transcript(clang::Preprocessor &preprocessor);
  Transcript(const Transcript &) = delete;
  Transcript &operator=(const Transcript &) = delete;

  const Tokens &tokensOf(clang::FileID file);
  [[nodiscard]] bool lacksOwnHeader() const;
  [[nodiscard]] bool mayLackDeclarations() const { return usesStandIns || !missingHeaders.empty(); }

  clang::Preprocessor &preprocessor;
  /// The user's own, once for each time that they were entered.
  std::deque<File> files;
  std::vector<MissingHeader> missingHeaders;
  bool usesStandIns = false;
  std::vector<Landmark> landmarks;
  /// The user's uses of names of CUB's and Thrust's.
  std::vector<std::pair<std::string, clang::SourceRange>> mentions;
  /// Where the names and keywords that reached the parser stand, outside any macro.
  std::vector<clang::SourceLocation> words;

private:
  class Listener;
  void see(const clang::Token &token);

  std::map<clang::FileID, Tokens> tokens;
  clang::Token previous{};
  clang::Token beforePrevious{};
  /// The `__global__` of the declaration that is being read, if it has one.
  clang::SourceLocation kernel;
};

} // namespace cuvet::frontend
