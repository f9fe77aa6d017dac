#include "tool/check/RelatedUnits.h"

#include "checks/ir/Append.h"
#include "checks/ir/Link.h"
#include "tool/frontend/text/Tokens.h"
#include "tool/project/Files.h"
#include "tool/project/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>

#include <unistd.h>

namespace cuvet {
namespace {

using llvm::StringRef;

constexpr unsigned mostParses = 48;
/// Of the syntax trees of files that only share a name with a function. They take about a third of
/// the default timeout.
constexpr std::uint64_t mostBytesInVain = 2ULL << 30;

/// The word that any file which calls or defines the function must contain.
std::string wordFor(const ir::Function &function) {
  const auto parts = llvm::to_vector(llvm::split(function.name, "::"));
  const bool isSpecial = parts.back().starts_with("(") || parts.back().starts_with("operator");
  return (isSpecial && parts.size() > 1 ? parts.end()[-2] : parts.back()).str();
}

std::string ownerOf(const ir::Function &method) {
  const StringRef scope = StringRef(method.name).rsplit("::").first;
  return scope.substr(scope.rfind(':') + 1).str();
}

bool mayLaunch(StringRef text) {
  return text.contains("<<<") || text.contains("<< <") || text.contains("cudaLaunch") ||
         text.contains("KernelNode");
}

/// The line on which the last declaration that has one of the words ends.
unsigned lastLineWith(StringRef text, llvm::ArrayRef<StringRef> words) {
  const frontend::Tokens tokens(text);
  std::size_t end = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index)
    if (llvm::is_contained(words, tokens[index].text))
      // A macro can be used anywhere below.
      end = tokens[index].isInDirective ? tokens.size() : std::max(end, index);
  while (end < tokens.size() &&
         (tokens[end + 1].isInBraces || (tokens[end].text != "}" && tokens[end].text != ";")))
    ++end;
  return (end < tokens.size() ? text.take_front(tokens[end].offset) : text).count('\n') + 1;
}

bool mayHaveLostCall(const frontend::Unit &unit, StringRef path, StringRef text,
                     llvm::ArrayRef<StringRef> words) {
  const ir::Program &program = unit.program;
  const bool isGuessed =
      !unit.guessed.empty() && llvm::any_of(program.functions, [&](const ir::Function &function) {
        return !function.hasBody() && llvm::is_contained(words, wordFor(function)) &&
               unit.guessed.contains(StringRef(function.name).split("::").first.str());
      });
  const unsigned last = lastLineWith(text, words);
  const auto isBefore = [&](const Place &place) {
    return place.path == path && place.line <= last;
  };
  return isGuessed ||
         llvm::any_of(unit.errors, [&](const Note &error) { return isBefore(error.place); }) ||
         llvm::any_of(program.functions, [&](const ir::Function &function) {
           return isBefore(program.sites[function.flaw].place);
         });
}

bool isUnreadable(StringRef path) {
  return access(path.str().c_str(), R_OK) != 0 && errno == EACCES;
}

class Search {
public:
  Search(SharedWork::Unit &subject, const SharedWork &work,
         const frontend::Configuration &configuration)
      : program(subject.program), digest(subject.digest), work(work), project(work.project),
        configuration(configuration) {}

  void run() {
    ir::link(program);
    listWanted();
    for (std::size_t next = 0;
         (!callees.empty() || !callers.empty()) && next < project.sources().size();)
      if (consider(project.sources()[next++])) {
        // Linking a file can make others wanted, and those are likely to be near.
        listWanted();
        next = 0;
      }
    if (!callers.empty() && !project.isComplete())
      doubt(llvm::to_vector(callers.keys()), "the project's folders could not all be listed");
    for (ir::Function &function : program.functions)
      if (function.hasBody() && function.isExternal &&
          (function.isKernel || (function.traits & ir::Launches) != 0))
        function.doubt = doubts.lookup(wordFor(function));
  }

private:
  void doubt(llvm::ArrayRef<StringRef> words, const std::string &reason) {
    for (const StringRef word : words)
      doubts.try_emplace(word, "not all callers were searched, since " + reason);
  }

  void listWanted() {
    callees.clear();
    callers.clear();
    const bool isWhole = program.hasMain();
    const bool isOwnMain = program.hasOwnMain();
    if (!isOwnMain && llvm::none_of(program.functions, [](const ir::Function &f) {
          return (f.traits & ir::CallsCuda) || f.isKernel;
        }))
      return;
    std::vector<const ir::Function *> starts;
    for (const ir::Function &function : program.functions)
      if (function.isMain() || program.isInSubject(function))
        starts.push_back(&program.functions[function.definition]);
    for (const ir::Function *caller : ir::reachableFrom(program, starts, ir::targetsOf))
      for (const ir::FunctionId id : ir::targetsOf(program, *caller))
        if (const ir::Function &callee = program.functions[id];
            callee.isExternal && !callee.hasBody())
          callees.insert(wordFor(callee));
    for (const ir::Function &function : program.functions) {
      if (function.isLibrary || !function.isExternal || function.isMain())
        continue;

      const bool isSubject = program.isInSubject(function);
      const bool isCuda =
          function.isKernel || (function.traits & (isSubject ? ir::CallsCuda : ir::Launches)) != 0;
      // Once there is a whole program, more callers would only be other programs.
      if (!function.hasBody() || !isCuda || isOwnMain ||
          (isWhole && (!isSubject || function.hasCallers)))
        continue;
      // A class of the same name in another file is, as a rule, that file's own.
      if (function.owner != 0 && !function.isDeclaredInHeader &&
          (function.traits & ir::Launches) == 0)
        continue;
      Wanted &wanted = callers[wordFor(function)];
      wanted.needsNoCall |= function.isDeclaredInHeader || function.owner != 0;
      wanted.isMethod |= function.owner != 0;
      wanted.declarations.emplace(function.owner != 0,
                                  function.owner ? ownerOf(function) : wordFor(function));
      wanted.needsNoLaunch |= !function.isKernel;
    }
  }

  /// C can call what it has not declared, and a missing header may declare anything.
  bool sees(StringRef path, const std::pair<bool, std::string> &declaration) {
    const auto [entry, isNew] = seers.try_emplace(declaration);
    if (isNew)
      entry->second = project.filesThatSee([&](StringRef file) {
        return (declaration.first ? seemsToDeclareClass : seemsToDeclare)(project.texts.at(file),
                                                                          declaration.second);
      });
    return path.ends_with(".c") || entry->second.contains(path) || project.lacksHeader(path);
  }

  bool consider(const std::string &path) {
    if (tried.contains(path) || llvm::is_contained(program.sources, path))
      return false;
    const std::optional<StringRef> contents = llvm::expectedToOptional(project.texts.read(path));
    const StringRef text = contents.value_or("");
    const auto isDefined = [&](StringRef word) { return seemsToDefine(text, word); };
    // A file with a function of its own by that name calls that one, unless it may be a wrapper or
    // an overload of what a header declares.
    auto called = llvm::to_vector(callers.keys());
    llvm::erase_if(called, [&](StringRef word) {
      const Wanted &wanted = callers.at(word);
      // No kernel is called as `name(`, though one that is declared so may be launched by address.
      const StringRef starts = wanted.needsNoCall                                         ? ""
                               : wanted.needsNoLaunch || seemsToDeclareKernel(text, word) ? "(<"
                                                                                          : "<";
      if (!mentions(text, word, starts, wanted.isMethod) ||
          (!wanted.needsNoLaunch && !mayLaunch(text)))
        return contents || !isUnreadable(path);
      return ((isDefined("main") || !wanted.needsNoLaunch || !wanted.needsNoCall) &&
              isDefined(word) && !mentions(text, word, ":")) ||
             llvm::none_of(wanted.declarations,
                           [&](const auto &declaration) { return sees(path, declaration); });
    });
    const bool mayDefine = !isHeader(path) && llvm::any_of(callees.keys(), isDefined) &&
                           !(program.hasMain() && isDefined("main"));
    if (called.empty() && !mayDefine)
      return false;
    tried.insert(path);
    if (tried.size() > mostParses) {
      doubt(called, "more than " + std::to_string(mostParses) + " other files name its functions");
      return false;
    }

    if (bytesInVain > mostBytesInVain) {
      doubt(called, "too much other code uses the names of its functions");
      return false;
    }

    auto unit = work.parse(path, configuration);
    const bool isParsed = !llvm::errorToBool(unit.takeError());
    ir::Program grown = program;
    if (isParsed) {
      ir::append(grown, unit->program);
      ir::link(grown);
    }
    const bool isOther = isRival(grown);
    const bool joins = !isOther && isJoined(grown);
    if (isParsed && !joins)
      bytesInVain += unit->treeBytes;
    if (isOther)
      return false;
    // An error may have swallowed the very call that is looked for.
    if (!joins && (!isParsed || (mayHaveLostCall(*unit, path, text, called) && !isHeader(path))))
      doubt(called, "'" + llvm::sys::path::filename(path).str() + "' does not parse");
    if (joins) {
      program = std::move(grown);
      digest += unit->digest;
    }
    return joins;
  }

  /// The newest unit has its own version of one of the subject's functions: it is another program.
  [[nodiscard]] bool isRival(const ir::Program &grown) const {
    llvm::StringSet<> own;
    for (const ir::Function &function : grown.functions) {
      const bool isInSubject = grown.isInSubject(function);
      if (!function.hasBody() || !function.isExternal)
        continue;
      if (isInSubject)
        own.insert(function.linkName);
      else if (function.unit == program.sources.size() && own.contains(function.linkName))
        return true;
    }
    return false;
  }

  /// A call goes between the newest unit and an older one.
  [[nodiscard]] bool isJoined(const ir::Program &grown) const {
    const std::size_t newest = program.sources.size();
    return llvm::any_of(grown.functions, [&](const ir::Function &function) {
      return llvm::any_of(ir::targetsOf(grown, function), [&](ir::FunctionId callee) {
        return callee != 0 && grown.functions[callee].hasBody() &&
               (function.unit == newest) != (grown.functions[callee].unit == newest);
      });
    });
  }

  ir::Program &program;
  std::string &digest;
  const SharedWork &work;
  Project &project;
  const frontend::Configuration &configuration;
  llvm::StringSet<> callees;
  struct Wanted {
    /// A file can use the word without a declaration or a call of its own.
    bool needsNoCall = false;
    bool needsNoLaunch = false;
    bool isMethod = false;
    /// What a caller must have in sight: a class, or else a function, by name.
    std::set<std::pair<bool, std::string>> declarations;
  };
  llvm::StringMap<Wanted> callers;
  std::map<std::pair<bool, std::string>, Project::Paths> seers;
  llvm::StringSet<> tried;
  std::uint64_t bytesInVain = 0;
  llvm::StringMap<std::string> doubts;
};

} // namespace

void linkRelatedUnits(SharedWork::Unit &subject, const SharedWork &work,
                      const frontend::Configuration &configuration) {
  Search(subject, work, configuration).run();
}

} // namespace cuvet
