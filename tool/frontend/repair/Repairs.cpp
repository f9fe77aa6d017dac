#include "tool/frontend/repair/Repairs.h"

#include "tool/frontend/repair/KnownNames.h"
#include "tool/frontend/repair/UnknownNames.h"

namespace cuvet::frontend {
namespace {

using llvm::StringRef;
using MissingHeader = Transcript::MissingHeader;

constexpr std::size_t mostGuesses = 2000;

std::string membersUsed(Transcript &transcript) {
  Usage usage;
  for (const Transcript::File &file : transcript.files)
    usage.readMembers(transcript.tokensOf(file.id));
  const clang::Preprocessor &preprocessor = transcript.preprocessor;
  std::erase_if(usage.inner, [&](const auto &member) {
    const clang::IdentifierInfo *name = preprocessor.getIdentifierInfo(member.first);
    return name->isKeyword(preprocessor.getLangOpts()) || name->hasMacroDefinition() ||
           llvm::is_contained({"begin", "end", "Unknown", "Member", "Rest"}, name->getName());
  });
  return Guesser::declareMembers(usage);
}

std::string inNamespace(StringRef scope, std::string text) {
  const auto names = llvm::to_vector(llvm::split(scope, "::"));
  for (const StringRef name : llvm::reverse(names))
    if (!name.empty())
      text = join("namespace ", name, " {\n", text, "}\n");
  return text;
}

class Learner {
public:
  Learner(Repairs &repairs, const Repairs::Lesson &lesson)
      : repairs(repairs), lesson(lesson), missing(lesson.transcript.missingHeaders) {}

  /// A variable's declaration may have been lost to another error, so those come last.
  void declareAll(bool mayBeVariable) {
    for (const ParseError &error : lesson.errors) {
      const auto unknown = unknownNameOf(error, lesson.transcript, lesson.context);
      const std::string whole = unknown ? unknown->scope + unknown->name : "";
      if (unknown && !repairs.guesses.contains(whole) && !repairs.withdrawn.contains(whole) &&
          !declared.contains(whole) && repairs.guesses.size() < mostGuesses &&
          (lookUp(*unknown) || guess(*unknown, error, mayBeVariable)))
        declared.insert(whole);
    }
  }

  /// A name may have been unknown only because an error had swallowed its declaration.
  void withdrawClashes() {
    for (const ParseError &error : lesson.errors) {
      const std::string name = wordAt(error, lesson.context.getSourceManager()).str();
      if ((error.isRedefinition() || error.isAmbiguity()) && repairs.guesses.erase(name) > 0) {
        repairs.withdrawn.insert(name);
        declared.insert(name);
      }
    }
  }

  /// The names whose declarations have changed.
  std::set<std::string> declared;

private:
  bool lookUp(const UnknownName &unknown) {
    const std::optional<std::string> lines = knownDeclaration(unknown.scope, unknown.name);
    if (!lines || !repairs.known.insert(unknown.scope + unknown.name).second)
      return false;
    repairs.mends.lines.insert(*lines);
    return true;
  }

  /// As `ncclSuccess` is of `nccl.h`.
  [[nodiscard]] bool isNamedAfterHeader(StringRef name) const {
    const StringRef prefix = name.take_while(clang::isLowercase);
    return prefix.size() > 1 && prefix != name &&
           llvm::any_of(missing, [&](const MissingHeader &header) {
             return llvm::sys::path::filename(header.name).starts_with_insensitive(prefix);
           });
  }

  [[nodiscard]] bool seemsMisspelt(StringRef name) const {
    const unsigned slips = name.size() < 5 ? 1 : 2;
    return llvm::any_of(lesson.transcript.files, [&](const Transcript::File &file) {
      const Tokens &tokens = lesson.transcript.tokensOf(file.id);
      return llvm::any_of(llvm::seq(tokens.size()), [&](std::size_t index) {
        const StringRef other = tokens[index].text;
        const bool isDeclared = (tokens[index - 1].isWord || tokens[index - 1].text == "*") &&
                                tokens[index - 1].text != "return";
        return tokens[index].isWord && isDeclared && other != name &&
               name.edit_distance(other, true, slips) <= slips;
      });
    });
  }

  bool guess(const UnknownName &unknown, const ParseError &error, bool mayBeVariable) {
    const auto &[scope, name, isType, isNamespace, isDemanded, isQualifier] = unknown;
    Usage usage{.isNamespace = isNamespace};
    for (const Transcript::File &file : lesson.transcript.files)
      usage.read(lesson.transcript.tokensOf(file.id), name, !scope.empty());
    if (isQualifier)
      usage = {.macro = Usage::Macro::Qualifier};
    usage.isType |= isType && usage.macro == Usage::Macro::No;
    // A missing header may have opened the standard library's namespace.
    const bool isStandard =
        scope.empty() && !usage.isObject && isInStandardLibrary(lesson.context, name);
    const bool isVariable = scope.empty() && !isStandard && Guesser::isVariable(name, usage) &&
                            !isNamedAfterHeader(name);
    const bool isFromBuild =
        scope.empty() && looksConstant(name) && lesson.project.isDefinedByBuild(name);
    if ((isVariable && !mayBeVariable) || (isDemanded && !isFromBuild))
      return false;

    Repairs::Guess &guess = repairs.guesses[scope + name];
    guess.isFromBuild = isFromBuild;
    usage.mustBeConstant |= isFromBuild;
    // To declare a misspelt variable would change what the program means.
    const bool isSlip = (isVariable || (scope.empty() && usage.standsAlone)) &&
                        (!lesson.transcript.lacksOwnHeader() || seemsMisspelt(name));
    const bool isRuntimeCall = scope.empty() && usage.isCalled && isRuntimeName(name) &&
                               !usage.isGivenStatus && !looksLikeCheck(name) &&
                               !lesson.transcript.lacksOwnHeader() && !isNamedAfterHeader(name);
    if (isSlip || isRuntimeCall || (!lesson.transcript.mayLackDeclarations() && !isFromBuild))
      guess.mistake = error.note;
    if (isStandard)
      guess.declaration = join("using std::", name, ";\n");
    else if (!isSlip)
      guess.declaration =
          inNamespace(scope, repairs.guesser.declare(name, usage,
                                                     !scope.empty() ||
                                                         (lesson.transcript.mayLackDeclarations() &&
                                                          !lesson.transcript.lacksOwnHeader())));
    if (isDemanded)
      guess.declaration += join("#define ", name, " ", name, "\n");
    return true;
  }

  Repairs &repairs;
  const Repairs::Lesson &lesson;
  const std::vector<MissingHeader> &missing;
};

} // namespace

bool Repairs::learn(const Lesson &lesson) {
  const Mends before = mends;
  for (const ParseError &error : lesson.errors)
    mends.add(error, lesson.transcript, lesson.isNarrow);
  std::erase_if(mends.edits, [](const auto &file) { return file.second.empty(); });
  // Operators have no names to guess at. Any name that is unknown may be this header's too.
  for (const MissingHeader &header : lesson.transcript.missingHeaders)
    if (!lesson.errors.empty() && isVectorArithmetic(header.name) &&
        mends.lines.insert("#include <cuvet_compat/helper_math.h>\n").second)
      return true;
  Learner learner(*this, lesson);
  learner.withdrawClashes();
  learner.declareAll(false);
  if (learner.declared.empty() && mends == before)
    learner.declareAll(true);
  if (!learner.declared.empty() && members.empty())
    members = membersUsed(lesson.transcript);
  return !learner.declared.empty() || mends != before;
}

std::string Repairs::text() const {
  std::string text = "#pragma clang system_header\n#include <cuvet_file.h>\n";
  if (!guesses.empty() || !known.empty())
    text += "#define CUVET_MEMBERS " + members + "\n#include <cuvet_unknown.h>\n";
  text += llvm::join(mends.lines, "");
  for (const Guess &guess : llvm::make_second_range(guesses))
    text += guess.declaration;
  return text;
}

} // namespace cuvet::frontend
