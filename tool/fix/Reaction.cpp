#include "tool/fix/Reaction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace cuvet {
namespace {

using llvm::is_contained;
using llvm::Regex;
using llvm::StringRef;
using Words = llvm::ArrayRef<StringRef>;

constexpr unsigned deepestCall = 4;

bool isName(StringRef word) {
  return !word.empty() && (llvm::isAlpha(word.front()) || word.front() == '_') &&
         !word.ends_with("\"");
}

StringRef at(Words words, std::size_t index) { return index < words.size() ? words[index] : ""; }

int nesting(StringRef word) {
  return static_cast<int>(word == "(" || word == "{") -
         static_cast<int>(word == ")" || word == "}");
}

/// What stands in the parentheses after a word.
Words argumentsAfter(Words words, std::size_t index) {
  if (at(words, index + 1) != "(")
    return {};
  int depth = 1;
  return words.drop_front(index + 2).take_while(
      [&](StringRef word) { return (depth += nesting(word)) > 0; });
}

/// For what the standard library, NVIDIA's samples, "CUDA by Example" and PyTorch define.
std::optional<Reaction> knownReaction(StringRef name) {
  if (is_contained({"exit", "_exit", "_Exit", "quick_exit", "abort", "terminate", "MPI_Abort",
                    "checkCudaErrors", "cutilSafeCall", "HANDLE_ERROR"},
                   name))
    return Reaction{.exits = true, .isCertain = true};
  if (is_contained({"C10_CUDA_CHECK", "AT_CUDA_CHECK", "AT_ERROR"}, name))
    return Reaction{.throws = true, .isCertain = true};
  // These depend on their arguments, or on NDEBUG.
  if (name == "assert")
    return Reaction{.exits = true};
  if (name == "TORCH_CHECK")
    return Reaction{.throws = true};
  return std::nullopt;
}

/// All but `isCertain`.
void merge(Reaction &whole, const Reaction &part) {
  whole.exits |= part.exits;
  whole.throws |= part.throws;
  whole.returns |= part.returns;
  whole.jumps |= part.jumps;
  whole.isWellFormed &= part.isWellFormed;
  whole.isSelfContained &= part.isSelfContained;
}

StringRef firstParameterOf(const Definition &definition) {
  const Words first =
      Words(definition.parameters).take_until([](StringRef word) { return word == ","; });
  return at(first, 0) == "..." ? "__VA_ARGS__" : at(first, first.size() - 1);
}

/// Whether the `=` at an index has one of the status's holders on its right.
bool copiesStatus(Words body, std::size_t index, Words holders) {
  return is_contained(holders, at(body, index + (at(body, index + 1) == "(" ? 2 : 1)));
}

/// The first parameter, and the variables that are given its value.
std::vector<StringRef> holdersOfStatus(const Definition &definition) {
  std::vector<StringRef> holders{firstParameterOf(definition)};
  const Words body = definition.body;
  for (std::size_t index = 1; index < body.size(); ++index)
    if (body[index] == "=" && copiesStatus(body, index, holders))
      holders.push_back(body[index - 1]);
  return holders;
}

/// The parameters that a call with these arguments leaves to their defaults.
Words defaultedBy(Words arguments, Words parameters) {
  for (auto given = llvm::count(arguments, ",") + 1; given > 0 && !parameters.empty();
       parameters = parameters.drop_front())
    given -= parameters.front() == "," ? 1 : 0;
  return parameters;
}

/// Whether a condition tells all errors from success, or is a parameter that is left true.
bool testsStatus(Words condition, Words holders, Words defaulted) {
  if (condition.size() == 1 &&
      StringRef(llvm::join(defaulted, " ")).contains(cuvet::join(" ", condition[0], " = true")))
    return true;
  const auto isStatus = [&](StringRef word) {
    return is_contained(holders, word) || word.ends_with_insensitive("success");
  };
  return llvm::any_of(condition, isStatus) && llvm::all_of(condition, [&](StringRef word) {
           return isStatus(word) ||
                  is_contained({"(", ")", "!=", "==", "=", "0", "const", "auto", "cudaError_t"},
                               word);
         });
}

/// Whether anything but the status that it was given steers the body.
bool hasOtherConditions(const Definition &definition, Words holders, Words arguments) {
  const Words body = definition.body;
  return llvm::any_of(llvm::enumerate(body), [&](const auto &entry) {
    const auto &[index, word] = entry;
    if (word == "if")
      return !testsStatus(argumentsAfter(body, index), holders,
                          defaultedBy(arguments, definition.parameters));
    if (word == "=" && is_contained(holders, at(body, index - 1)))
      return !copiesStatus(body, index, holders);
    if (word == "while")
      return !is_contained({"0", "false"}, at(body, index + 2));
    return is_contained({"for", "switch", "catch", "?", "&&", "||"}, word) ||
           (word == "#" && !definition.isMacro);
  });
}

bool isWellFormed(const Definition &macro, bool takesCall) {
  const Words body = macro.body;
  int depth = 0;
  unsigned evaluations = 0;
  for (const auto &[index, word] : llvm::enumerate(body)) {
    depth += nesting(word);
    if (is_contained({"break", "continue"}, word) ||
        (word == ";" && depth == 0 && index + 1 < body.size()))
      return false;
    evaluations += word == firstParameterOf(macro) && at(body, index - 1) != "#" ? 1 : 0;
  }
  return !takesCall || evaluations == 1;
}

/// Whether a word of a macro that the project does not define means the same in every function.
bool isUniversal(const Definition &macro, std::size_t index) {
  static const Regex everywhere(
      "^(do|while|if|else|return|throw|const|auto|void|int|unsigned|char|bool|true|false|nullptr|"
      "sizeof|static_cast|f?printf|f?puts|fflush|stderr|stdout|exit|abort|assert|"
      "cuda[A-Z].*|__.*__|[A-Z][A-Z0-9_]+)$");
  const Words body = macro.body;
  const StringRef word = body[index];
  const auto declares = [&](const auto &entry) {
    const StringRef type = at(body, entry.index() - 1);
    return entry.value() == word && isName(type) &&
           !is_contained({"return", "throw", "goto", "else", "do"}, type);
  };
  return everywhere.match(word) || is_contained(macro.parameters, word) ||
         is_contained({".", "->", "::"}, at(body, index - 1)) || at(body, index + 1) == "::" ||
         llvm::any_of(llvm::enumerate(body), declares);
}

class Reader {
public:
  Reader(const SourceText &source, std::size_t token, Surroundings &surroundings)
      : source(source), token(token), surroundings(surroundings) {}

  /// What a name is given first: the CUDA call itself, its status, or something else.
  enum class Given : std::uint8_t { Call, Status, Other };

  Reaction read(StringRef name, Given given, Words arguments) {
    const std::vector<Definition> &definitions = surroundings.definitionsOf(name);
    if (definitions.empty() || active.size() == deepestCall || is_contained(active, name))
      return knownReaction(name).value_or(Reaction{});
    active.push_back(name);
    Reaction result{.isCertain = true};
    for (const Definition &definition : definitions) {
      const Reaction one = read(definition, given, arguments);
      merge(result, one);
      result.isCertain &= one.isCertain;
      result.isSelfContained &= definition.file != &source || definition.name < token;
    }
    active.pop_back();
    return result;
  }

  /// Whether the project's functions of that name can be called without a namespace's.
  [[nodiscard]] bool isGlobal(StringRef name) const {
    return llvm::all_of(surroundings.definitionsOf(name), [&](const Definition &definition) {
      const std::size_t outer = definition.file->openerOf(definition.name);
      return definition.isMacro || outer == SourceText::none ||
             is_contained({"namespace", "\"C\""}, definition.file->tokens[outer - 1].text) ||
             (definition.file == &source && token < source.closerOf(outer));
    });
  }

private:
  Reaction read(const Definition &definition, Given given, Words arguments) {
    const Words body = definition.body;
    const auto holders =
        given == Given::Other ? std::vector<StringRef>{} : holdersOfStatus(definition);
    Reaction result;
    for (const auto &[index, word] : llvm::enumerate(body)) {
      if (!isName(word))
        continue;
      const Reaction part = readWord(definition, index, given, holders);
      merge(result, part);
      result.isCertain |= part.isCertain;
      result.isSelfContained &= !definition.isMacro || isUniversal(definition, index) ||
                                (!surroundings.definitionsOf(word).empty() && isGlobal(word));
    }
    result.isCertain &= !hasOtherConditions(definition, holders, arguments);
    if (definition.isMacro) {
      result.isWellFormed &= isWellFormed(definition, given == Given::Call);
    } else {
      // A function's body keeps its names and its jumps to itself.
      result.isWellFormed = result.isSelfContained = true;
      result.isCertain &= result.exits || result.throws;
      result.returns = result.jumps = false;
    }
    return result;
  }

  Reaction readWord(const Definition &definition, std::size_t index, Given given, Words holders) {
    const Words body = definition.body;
    const StringRef word = body[index];
    if (word == "throw")
      return {.throws = true, .isCertain = true};
    if (word == "return" || word == "goto")
      return {
          .returns = word == "return", .jumps = word == "goto", .isCertain = definition.isMacro};
    const bool isMacro =
        llvm::any_of(surroundings.definitionsOf(word), std::mem_fn(&Definition::isMacro));
    if ((at(body, index + 1) != "(" && !isMacro) || is_contained({".", "->"}, at(body, index - 1)))
      return {};
    const Words arguments = argumentsAfter(body, index);
    const StringRef first = at(arguments.drop_while([](StringRef w) { return w == "("; }), 0);
    const bool passesCall =
        given == Given::Call && definition.isMacro && first == firstParameterOf(definition);
    const Given passed = is_contained(holders, first) ? Given::Status : Given::Other;
    return read(word, passesCall ? Given::Call : passed, arguments);
  }

  const SourceText &source;
  std::size_t token;
  Surroundings &surroundings;
  llvm::SmallVector<StringRef> active;
};

} // namespace

Reaction reactionOf(StringRef wrapper, const SourceText &source, std::size_t token,
                    Surroundings &surroundings) {
  const auto role = surroundings.roles.find(wrapper);
  if (role != surroundings.roles.end() && surroundings.definitionsOf(wrapper).empty())
    return {.exits = true,
            .throws = true,
            .isCertain = role->second == ir::Role::ChecksErrors,
            .isSelfContained = false};
  Reader reader(source, token, surroundings);
  Reaction result = reader.read(wrapper, Reader::Given::Call, {});
  result.isSelfContained &= reader.isGlobal(wrapper);
  return result;
}

} // namespace cuvet
