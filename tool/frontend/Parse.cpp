#include "tool/frontend/Parse.h"

#include "tool/frontend/Attempt.h"
#include "tool/frontend/SourceFiles.h"
#include "tool/frontend/StandIns.h"

#include <clang/Lex/HeaderSearchOptions.h>

namespace cuvet::frontend {
namespace {

using llvm::createStringError;
using llvm::StringRef;

constexpr unsigned mostRounds = 8;

/// Less is better.
auto badness(const Attempt::Result &result) { return std::pair(result.lost, result.remaining); }

/// Goes on from a first result. Each round declares the names that the last one showed, and so can
/// show more.
Attempt::Result repair(Attempt attempt, Attempt::Result best) {
  std::optional<Repairs> next = best.next;
  for (unsigned round = 1; next && round < mostRounds; ++round) {
    attempt.repairs = std::move(*next);
    Attempt::Result result = attempt.run();
    next = result.next;
    if (badness(result) <= badness(best))
      best = std::move(result);
  }
  return best;
}

/// A way to parse that suits some files only, and costs a precompiled header of its own.
struct Dialect {
  /// The code of such a file, or one of its errors, has one of these.
  std::vector<StringRef> signs;
  bool isSignInErrors = false;
  const char *standard = "";
  const char *architecture = "";
};

std::array<Dialect, 3> dialects() {
  return {Dialect{.signs = {"<span>",
                            "<concepts>",
                            "<ranges>",
                            "<format>",
                            "<numbers>",
                            "<bit>",
                            "<barrier>",
                            "<latch>",
                            "<compare>",
                            "<semaphore>",
                            "<source_location>",
                            "concept ",
                            "requires ",
                            "consteval ",
                            "constinit ",
                            "<=>",
                            "std::bit_cast",
                            "std::jthread",
                            "std::erase_if",
                            "std::ssize",
                            "std::lerp",
                            "std::midpoint",
                            "std::remove_cvref",
                            "std::to_array",
                            ".starts_with(",
                            ".contains(",
                            "(auto",
                            ",auto",
                            ", auto",
                            "(const auto",
                            ", const auto"},
                  .standard = "c++20"},
          Dialect{.signs = {"cp_async_bulk", "ptx::"}, .architecture = "sm_90"},
          Dialect{.signs = {"'byte' is ambiguous", "'data' is ambiguous", "'size' is ambiguous",
                            "'sample' is ambiguous", "'apply' is ambiguous", "'clamp' is ambiguous",
                            "'gcd' is ambiguous", "'lcm' is ambiguous"},
                  .isSignInErrors = true,
                  .standard = "c++14"}};
}

/// With blanks for its comments and strings.
std::string codeOf(StringRef text) {
  std::string code(text.size(), ' ');
  const Tokens tokens(text);
  for (std::size_t index = 0; index < tokens.size(); ++index)
    if (const RawToken &token = tokens[index]; !token.text.ends_with("\""))
      code.replace(token.offset, token.text.size(), token.text);
  return code;
}

bool suits(const Dialect &dialect, const Unit &unit, Texts &texts) {
  const auto hasSign = [&](StringRef text) {
    return llvm::any_of(dialect.signs, [&](StringRef sign) { return text.contains(sign); });
  };
  if (dialect.isSignInErrors)
    return llvm::any_of(unit.errors, [&](const Note &error) { return hasSign(error.message); });
  return llvm::any_of(unit.files, [&](StringRef file) { return hasSign(codeOf(texts.at(file))); });
}

/// The macros that the unit's files test, and that the project's build scripts define.
std::set<std::string> macrosOfBuild(const Unit &unit, Project &project) {
  std::set<std::string> macros;
  for (const std::string &file : unit.files) {
    const Tokens tokens(project.texts.at(file));
    for (std::size_t index = 0; index < tokens.size(); ++index)
      if (const StringRef directive = tokens.directiveAt(index);
          directive == "ifdef" || directive == "if")
        for (std::size_t at = index + 2; tokens[at].isInDirective && tokens[at].text != "#"; ++at)
          if (tokens[at].isWord && tokens[at].text != "defined" && tokens[at - 1].text != "!" &&
              tokens[at - 2].text != "!")
            macros.insert(tokens[at].text.str());
  }
  std::erase_if(macros, [&](const std::string &name) { return !project.isDefinedByBuild(name); });
  return macros;
}

/// Some of them are for other targets, so each is taken only if it cures errors.
void takeMacrosOfBuild(Attempt &attempt, Attempt::Result &best) {
  constexpr std::size_t mostTries = 4;
  std::size_t tries = 0;
  for (const std::string &macro : macrosOfBuild(best.unit, attempt.project)) {
    if (best.remaining == 0 || tries++ == mostTries)
      return;
    Attempt with = attempt;
    with.setup.flags.append({.preprocessor = {"-D", macro}});
    if (Attempt::Result result = with.run();
        result.remaining < best.remaining &&
        result.unit.missingHeaders.size() <= best.unit.missingHeaders.size()) {
      best = std::move(result);
      attempt.setup.flags = with.setup.flags;
    }
  }
}

Unit parseBestWay(Attempt attempt) {
  Attempt::Result first = attempt.run();
  if (first.remaining > 0 && !attempt.areMacrosGiven)
    takeMacrosOfBuild(attempt, first);
  for (const Dialect &dialect : dialects()) {
    const Flags given = attempt.setup.flags;
    const bool isOpen = (*dialect.standard ? given.standard : given.architecture).empty();
    if (first.remaining == 0 || !isOpen || !suits(dialect, first.unit, attempt.project.texts))
      continue;
    attempt.setup.flags.append(
        {.standard = dialect.standard, .architecture = dialect.architecture});
    if (Attempt::Result result = attempt.run(); result.remaining < first.remaining)
      first = std::move(result);
    else
      attempt.setup.flags = given;
  }
  Attempt::Result best = repair(attempt, std::move(first));
  if (best.mayClash) {
    attempt.isNarrow = true;
    if (Attempt::Result narrow = repair(attempt, attempt.run()); badness(narrow) < badness(best))
      best = std::move(narrow);
  }
  return std::move(best.unit);
}

llvm::Error findStandardHeaders(const clang::CompilerInvocation &invocation) {
  for (const StringRef header : {"stdio.h", "vector"})
    if (llvm::none_of(invocation.getHeaderSearchOpts().UserEntries, [&](const auto &folder) {
          return llvm::sys::fs::exists(folder.Path + "/" + header);
        }))
      return createStringError("the standard header <" + header +
                               "> is missing; install the C++ headers, as with 'apt install g++'");
  return llvm::Error::success();
}

} // namespace

llvm::Error checkFlags(const Setup &setup) {
  const auto files = llvm::makeIntrusiveRefCnt<SourceFiles>(SourceFiles::Contents{});
  std::vector<std::string> arguments = setup.baseArguments();
  if (!setup.flags.others.empty() && Compiler(arguments, files).invocation)
    return createStringError("only compiler flags go after '--'; name the files before it");
  arguments.emplace_back(SourceFiles::preludeFile);
  llvm::append_range(arguments, setup.flags.preprocessor);
  const Compiler compiler(arguments, files);
  if (compiler.invocation)
    return findStandardHeaders(*compiler.invocation);
  const StringRef cause =
      compiler.errors.empty() ? StringRef("no compilation") : compiler.errors.front().note.message;
  return createStringError("neither nvcc nor Clang takes the flags after '--': " + cause);
}

llvm::Expected<Unit> parse(const std::string &path, const std::string &subject, const Setup &setup,
                           Project &project, const Configuration &configuration) {
  if (llvm::Error error = project.texts.read(path).takeError())
    return error;
  ir::Focus focus{subject};
  std::uint64_t treeBytes = 0;
  Attempt attempt{path, focus, project, treeBytes, setup};
  Flags &flags = attempt.setup.flags;
  if (llvm::Error error = setup.commands.flagsOf(path).moveInto(flags)) {
    // Its response files may be yet to come.
    project.texts.consulted.hasUnlisted = true;
    return createStringError("its entry in compile_commands.json cannot be used: " +
                             llvm::toString(std::move(error)));
  }
  project.texts.consulted.files.insert_range(flags.origins);
  flags.append(setup.flags);
  attempt.areMacrosGiven = setup.commands.lists(path) ||
                           llvm::is_contained(flags.preprocessor, "-D") ||
                           llvm::is_contained(flags.preprocessor, "-U");

  flags.append(configuration.flags);
  attempt.repairs.mends.edits = configuration.edits;
  // cuvet's declarations of PyTorch need C++17.
  if ((flags.standard.ends_with("11") || flags.standard.ends_with("14")) &&
      seemsToUseTorch(project.textWithNeighbours()))
    flags.standard = "c++17";

  Unit unit = parseBestWay(std::move(attempt));
  if (unit.program.sources.empty())
    return createStringError("Clang gave up on it: " + (unit.errors.empty()
                                                            ? "no reason given"
                                                            : unit.errors.front().message));

  unit.focus = std::move(focus);
  unit.treeBytes = treeBytes;
  return unit;
}

} // namespace cuvet::frontend
