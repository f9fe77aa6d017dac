// The part of FunctionLowering that stands in for code which did not parse.
#include "tool/frontend/lower/FunctionLowering.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Lex/Lexer.h>

namespace cuvet::frontend {

using namespace clang;

/// The parser dropped a statement here. It may have changed any variable that its line names.
void FunctionLowering::lostAt(SourceLocation where) {
  const SourceManager &sources = unit.context.getSourceManager();
  if (llvm::any_of(unit.trail.mistakes, [&](SourceLocation mistake) {
        return sources.isWrittenInSameFile(mistake, sources.getExpansionLoc(where));
      }))
    return giveUpAt(where);
  const auto [file, position] = sources.getDecomposedExpansionLoc(where);
  const StringRef text = sources.getBufferData(file);
  const StringRef line = text.slice(text.rfind('\n', position) + 1, text.find(';', position));
  llvm::DenseSet<StringRef> words;
  const auto isInWord = [](char character) { return isAsciiIdentifierContinue(character); };
  for (StringRef rest = line; !rest.empty(); rest = rest.drop_while(isInWord).drop_until(isInWord))
    words.insert(rest.take_while(isInWord));
  callUnknownWith([&](StringRef name) { return words.contains(name); }, where);
}

void FunctionLowering::callUnknownWith(llvm::function_ref<bool(StringRef)> isNamed,
                                       SourceLocation where) {
  const Scope scope(*this);
  ir::Call lost;
  for (const VarDecl *variable : visible) {
    if (!variable->getIdentifier() || !isNamed(variable->getName()))
      continue;
    const Location location = variables[variable];
    const QualType type = variable->getType().getNonReferenceType();
    lost.arguments.push_back(
        objectArgument(addressOf(location, type), type, !type.isConstQualified()));
    if (location.isRegister && !type.isConstQualified())
      out.move(location.operand, out.unknown());
  }
  out.call(std::move(lost), unit.siteOf(where));
  out.noteFlaw(unit.siteOf(where));
}

/// After a mistake, what the parser makes of the rest need not be what was meant, so nothing may
/// rest on it. A thread leaves the function, having done anything, and the host goes no further.
void FunctionLowering::giveUpAt(SourceLocation where) {
  const Scope scope(*this);
  callUnknownWith([](StringRef) { return true; }, where);
  if (!declaration)
    return;
  const ir::SiteId site = unit.siteOf(where);
  unit.givenUp.push_back(unit.program.sites[site].place);
  if (!declaration->hasAttr<CUDAGlobalAttr>() && !declaration->hasAttr<CUDADeviceAttr>()) {
    const ir::FunctionId stop = unit.program.functions.size();
    unit.program.functions.push_back({.name = "(unparsed)",
                                      .site = site,
                                      .isLibrary = true,
                                      .neverReturns = true,
                                      .isUnparsedRest = true});
    out.call({.function = stop}, site);
  }
  if (unit.scalarOf(declaration->getReturnType()).bytes != 0)
    out.move(ir::resultRegister, out.unknown());
  out.emit({.op = ir::Op::Jump, .target = returns.label, .number = 1});
}

void FunctionLowering::giveUpWithin(SourceLocation begin, SourceLocation end) {
  if (unit.trail.mistakes.empty() || begin.isInvalid())
    return;
  const SourceManager &sources = unit.context.getSourceManager();
  begin = sources.getExpansionLoc(begin);
  end = end.isValid() ? sources.getExpansionRange(end).getEnd() : SourceLocation();
  const auto first = llvm::lower_bound(unit.trail.mistakes, begin);
  if (first != unit.trail.mistakes.end() && sources.isWrittenInSameFile(*first, begin) &&
      (end.isInvalid() || *first <= end))
    giveUpAt(*first);
}

/// A statement that uses a broken declaration is dropped without an error of its own, so the text
/// between the statements that were kept is what shows it.
void FunctionLowering::lostBetween(SourceLocation begin, SourceLocation end) {
  if (unit.trail.errors.empty() || begin.isInvalid() || end.isInvalid())
    return;
  const SourceManager &sources = unit.context.getSourceManager();
  const SourceLocation before = sources.getExpansionLoc(end);
  if (begin.isMacroID() && sources.getExpansionLoc(begin) == before) {
    if (llvm::binary_search(unit.trail.errors, before))
      lostAt(before);
    return;
  }
  SourceLocation at = sources.getExpansionRange(begin).getEnd();
  if (!sources.isWrittenInSameFile(at, before))
    return;
  for (bool isNoted = false;;) {
    const std::optional<Token> token =
        Lexer::findNextToken(at, sources, unit.context.getLangOpts());
    if (!token || token->is(tok::eof) || token->getLocation() >= before)
      return;
    at = token->getLocation();
    const bool isWord = unit.trail.words.contains(at);
    if (isWord && !isNoted)
      lostAt(at);
    isNoted = token->isNot(tok::semi) && (isNoted || isWord);
  }
}

/// The parser leaves an empty statement where the body of an `if` or a loop did not parse.
bool FunctionLowering::isInPlaceOfError(const Stmt *empty) const {
  const SourceManager &sources = unit.context.getSourceManager();
  return !unit.trail.errors.empty() && *sources.getCharacterData(empty->getBeginLoc()) != ';';
}

} // namespace cuvet::frontend
