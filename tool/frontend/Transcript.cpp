#include "tool/frontend/Transcript.h"

#include "tool/frontend/SourceFiles.h"
#include "tool/frontend/Syntax.h"
#include "tool/frontend/repair/KnownNames.h"

namespace cuvet::frontend {

using namespace clang;

class Transcript::Listener final : public PPCallbacks {
public:
  explicit Listener(Transcript &transcript)
      : transcript(transcript), sources(transcript.preprocessor.getSourceManager()) {}

  bool FileNotFound(StringRef /*name*/) override { return true; }

  void InclusionDirective(SourceLocation /*hash*/, const Token & /*directive*/, StringRef name,
                          bool isAngled, CharSourceRange /*range*/, OptionalFileEntryRef file,
                          StringRef /*folder*/, StringRef /*relative*/, const Module * /*module*/,
                          bool /*isImported*/, SrcMgr::CharacteristicKind /*kind*/) override {
    transcript.usesStandIns |= file && file->getName().starts_with(SourceFiles::standInFolder);
    if (!file && llvm::none_of(transcript.missingHeaders,
                               [&](const MissingHeader &known) { return known.name == name; }))
      transcript.missingHeaders.push_back({name.str(), isAngled || isLibraryHeader(name)});
  }

  void LexedFileChanged(FileID id, LexedFileChangeReason reason, SrcMgr::CharacteristicKind kind,
                        FileID /*previous*/, SourceLocation /*location*/) override {
    const OptionalFileEntryRef file = sources.getFileEntryRefForID(id);
    if (reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(kind) && file &&
        !file->getName().starts_with("/<"))
      transcript.files.push_back({id, placeOf(sources, sources.getLocForStartOfFile(id)).path});
  }

  void SourceRangeSkipped(SourceRange range, SourceLocation end) override {
    const auto [id, offset] = sources.getDecomposedLoc(range.getBegin());
    if (const auto file = std::ranges::find(transcript.files, id, &File::id);
        file != transcript.files.end())
      file->skipped.emplace_back(offset, sources.getFileOffset(end));
  }

private:
  Transcript &transcript;
  const SourceManager &sources;
};

bool Transcript::File::isSkipped(unsigned offset) const {
  const auto next = std::ranges::upper_bound(skipped, std::pair(offset, 0U));
  return next != skipped.begin() && offset < std::prev(next)->second;
}

Transcript::Transcript(Preprocessor &preprocessor) : preprocessor(preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<Listener>(*this));
  preprocessor.setTokenWatcher([this](const Token &token) { see(token); });
}

const Tokens &Transcript::tokensOf(FileID file) {
  return tokens.try_emplace(file, preprocessor.getSourceManager().getBufferData(file))
      .first->second;
}

bool Transcript::lacksOwnHeader() const {
  return !llvm::all_of(missingHeaders, std::mem_fn(&MissingHeader::isLibrary));
}

void Transcript::see(const Token &token) {
  const auto note = [&](Landmark::Kind kind, SourceLocation location, StringRef name = "") {
    if (!preprocessor.getSourceManager().isInSystemHeader(location))
      landmarks.push_back({kind, location, name});
  };
  const StringRef before =
      previous.is(tok::identifier) ? previous.getIdentifierInfo()->getName() : "";
  if (token.is(tok::lesslessless) && previous.isNot(tok::kw_operator))
    note(Landmark::Kind::Launch, token.getLocation());
  else if (token.is(tok::l_paren) && isRuntimeName(before))
    note(Landmark::Kind::Call, previous.getLocation(), before);
  else if (token.is(tok::r_paren) && before == "global" &&
           preprocessor.getSourceManager().isInSystemMacro(token.getLocation()))
    kernel = previous.getLocation();
  else if (token.is(tok::l_brace) && kernel.isValid())
    note(Landmark::Kind::Kernel, kernel);
  if (token.isOneOf(tok::l_brace, tok::semi))
    kernel = {};
  if (!token.isAnnotation() && token.getIdentifierInfo())
    words.push_back(preprocessor.getSourceManager().getExpansionLoc(token.getLocation()));
  if (token.is(tok::identifier) && previous.is(tok::coloncolon) &&
      beforePrevious.is(tok::identifier))
    if (const StringRef scope = beforePrevious.getIdentifierInfo()->getName();
        (scope == "cub" || scope == "thrust") &&
        !preprocessor.getSourceManager().isInSystemHeader(token.getLocation()))
      mentions.emplace_back(join(scope, "::", token.getIdentifierInfo()->getName()),
                            SourceRange(beforePrevious.getLocation(), token.getLocation()));
  beforePrevious = std::exchange(previous, token);
}

} // namespace cuvet::frontend
