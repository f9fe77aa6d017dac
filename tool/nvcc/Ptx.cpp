#include "tool/nvcc/Ptx.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cuvet::nvcc {
namespace {

using Words = llvm::SmallVector<StringRef, 4>;

bool isInName(char character) {
  return llvm::isAlnum(character) || StringRef("_$%").contains(character);
}

StringRef take(StringRef &text, std::size_t length) {
  const StringRef taken = text.take_front(length);
  text = text.substr(taken.size()).ltrim();
  return taken;
}

/// The first of the characters that stands outside all brackets and strings, or the end.
std::size_t findOutside(StringRef text, StringRef characters) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && characters.contains(text[at]))
      return at;
    if (text[at] == '"')
      at = std::min(text.find('"', at + 1), text.size());
    else
      depth += StringRef("([{").contains(text[at]) - StringRef(")]}").contains(text[at]);
  }
  return text.size();
}

/// Takes a bracket, up to and with its partner.
StringRef takeGroup(StringRef &text) {
  return take(text, findOutside(text.drop_front(), ")]}") + 2);
}

Words splitAtCommas(StringRef text) {
  Words parts;
  for (text = text.trim(); !text.empty(); take(text, 1))
    parts.push_back(take(text, findOutside(text, ",")).rtrim());
  return parts;
}

unsigned bitsOfType(StringRef type) {
  if (type == "pred")
    return 1;
  unsigned bits = 0;
  const unsigned lanes = type.consume_back("x2") ? 2 : 1;
  return type.consume_front("bf") || type.consume_front("b") || type.consume_front("u") ||
                 type.consume_front("s") || type.consume_front("f")
             ? (type.getAsInteger(10, bits) ? 0 : bits * lanes)
             : 0;
}

/// As in ".extern .shared .align 4 .b8 tile[64];". Calls `declare` with each name, what follows it,
/// the space and the bits of an element.
void readDeclaration(StringRef text, auto &&declare) {
  StringRef space;
  unsigned bits = 1;
  text = text.take_front(findOutside(text, "=;"));
  while (text.starts_with(".") || text.starts_with("(") ||
         (!text.empty() && llvm::isDigit(text[0]))) {
    if (text.starts_with("(")) {
      takeGroup(text);
      continue;
    }
    text.consume_front(".");
    const StringRef word = take(text, text.take_while(isInName).size());
    if (llvm::is_contained({"global", "const", "shared", "local", "reg"}, word))
      space = word;
    else if (word == "v2" || word == "v4")
      bits *= word[1] - '0';
    else if (bitsOfType(word))
      bits *= bitsOfType(word);
  }
  if (space.empty())
    return;
  for (StringRef one : splitAtCommas(text)) {
    const StringRef name = take(one, one.take_while(isInName).size());
    declare(name, one, space, bits);
  }
}

Variable variableOf(StringRef dimensions, StringRef space, unsigned bits) {
  Variable variable{space, bits / 8};
  while (dimensions.starts_with("[")) {
    std::uint64_t length = 0;
    takeGroup(dimensions).drop_front().drop_back().trim().getAsInteger(0, length);
    variable.bytes *= length;
  }
  return variable;
}

class BodyReader {
public:
  explicit BodyReader(Function &function) : function(function) {}

  void read(StringRef text) {
    for (text = text.ltrim(); !text.empty();) {
      const StringRef name = text.take_while(isInName);
      const StringRef afterName = text.drop_front(name.size()).ltrim();
      if (text.starts_with("{") || text.starts_with("}")) {
        enterOrLeave(take(text, 1));
      } else if (text.starts_with(".loc ") || text.starts_with(".loc\t")) {
        locate(take(text, text.find('\n')).drop_front(4));
      } else if (!name.empty() && afterName.starts_with(":")) {
        function.body.push_back({.kind = Statement::Kind::Label,
                                 .text = take(text, text.find(':') + 1),
                                 .words = {name}});
      } else if (text.starts_with(".")) {
        declare(take(text, findOutside(text, ";") + 1));
      } else {
        addInstruction(take(text, findOutside(text, ";") + 1));
      }
    }
  }

private:
  using Position = std::array<unsigned, 3>;

  void enterOrLeave(StringRef brace) {
    function.body.push_back({.text = brace});
    if (brace == "{")
      scopes.emplace_back();
    else if (scopes.size() > 1)
      scopes.pop_back();
  }

  static Position positionIn(StringRef text) {
    Position position{};
    for (unsigned &number : position)
      (text = text.ltrim()).consumeInteger(10, number);
    return position;
  }

  /// Inlined code names the position of its call, which an earlier directive has.
  void locate(StringRef directive) {
    const Position own = positionIn(directive);
    lines = {{own[0], own[1]}};
    if (const StringRef call = directive.split("inlined_at").second; !call.empty()) {
      const Position caller = positionIn(call);
      llvm::append_range(
          lines,
          chains.try_emplace(caller, std::vector<Line>{{caller[0], caller[1]}}).first->second);
    }
    chains[own] = lines;
    if (function.line.number == 0)
      function.line = lines.back();
  }

  void declare(StringRef text) {
    function.body.push_back({.text = text});
    readDeclaration(text, [&](StringRef name, StringRef rest, StringRef space, unsigned bits) {
      if (space == "reg")
        scopes.back()[rest.starts_with("<") ? name.str() + "<" : name.str()] = bits;
      else if (scopes.size() == 1)
        function.variables[name] = variableOf(rest, space, bits);
    });
  }

  [[nodiscard]] unsigned bitsOfRegister(StringRef name) const {
    const std::string family = name.rtrim("0123456789").str() + "<";
    for (const llvm::StringMap<unsigned> &scope : llvm::reverse(scopes))
      if (const unsigned bits = std::max(scope.lookup(name), scope.lookup(family)))
        return bits;
    return 0;
  }

  void addInstruction(StringRef text) {
    Statement &one = function.body.emplace_back(Statement::Kind::Instruction, text);
    one.lines = lines;
    text = text.drop_back();
    const auto takeWord = [&] { return take(text, text.find_first_of(" \t\r\n{[(%", 1)); };
    if (text.consume_front("@"))
      one.guard = take(text, text.find_first_of(" \t\r\n"));
    takeWord().split(one.words, '.');
    one.operands = splitAtCommas(text);
    while (!(text = text.drop_until(isInName)).empty())
      if (const StringRef name = take(text, text.take_while(isInName).size());
          const unsigned bits = bitsOfRegister(name))
        one.registers.emplace_back(name, bits);
  }

  Function &function;
  std::vector<llvm::StringMap<unsigned>> scopes{1};
  std::vector<Line> lines;
  std::map<Position, std::vector<Line>> chains;
};

Function readFunction(StringRef head, StringRef body) {
  Function function{.isKernel = head.contains(".entry")};
  head = head.split(function.isKernel ? ".entry" : ".func").second.ltrim();
  if (head.starts_with("("))
    function.result = takeGroup(head);
  function.name = take(head, head.take_while(isInName).size());
  if (head.starts_with("("))
    function.parameters = elementsOf(takeGroup(head));
  function.directives = head;
  BodyReader(function).read(body.drop_front().drop_back());
  return function;
}

} // namespace

bool Statement::has(StringRef modifier) const {
  return llvm::any_of(llvm::drop_begin(words), [&](StringRef word) {
    return word == modifier || word.split("::").first == modifier;
  });
}

unsigned Statement::bitsOf(StringRef operand) const {
  for (const auto &[name, bits] : registers)
    if (name == operand)
      return bits;
  return 0;
}

unsigned Statement::elementBits() const {
  for (const StringRef word : llvm::reverse(llvm::drop_begin(words)))
    if (const unsigned bits = bitsOfType(word))
      return bits;
  return 0;
}

Words Statement::targets() const {
  if (kind != Kind::Instruction || operands.empty() ||
      ((is("bar") || is("barrier")) && !has("red")) || is("nanosleep") || is("brx") ||
      (is("call") && calleeIndex() == 0))
    return {};
  Words found;
  for (const StringRef element : elementsOf(operands[0]))
    for (const StringRef part : llvm::split(element, '|'))
      if (bitsOf(part.trim()))
        found.push_back(part.trim());
  return found;
}

Words elementsOf(StringRef operand) {
  return operand.starts_with("{") || operand.starts_with("(")
             ? splitAtCommas(operand.drop_front().drop_back())
             : Words{operand};
}

Address::Address(StringRef operand) {
  StringRef rest = operand.drop_front().ltrim();
  base = take(rest, rest.take_while(isInName).size());
  rest = rest.split(']').first.ltrim("+ \t").rtrim();
  isUnderstood = rest.empty() || !rest.getAsInteger(0, offset);
}

Module::Module(StringRef text) {
  for (text = text.ltrim(); !text.empty();) {
    const StringRef first = text.take_until(llvm::isSpace);
    if (llvm::is_contained({".version", ".target", ".address_size", ".file"}, first)) {
      StringRef rest = take(text, text.find('\n')).drop_front(first.size()).trim();
      isForDebugger |= first == ".target" && rest.contains("debug");
      if (first == ".target" && rest.consume_front("sm_"))
        rest.consumeInteger(10, architecture);
      if (std::uint32_t number = 0; first == ".file" && !rest.consumeInteger(10, number))
        files[number] = rest.split('"').second.rsplit('"').first;
      continue;
    }
    const std::size_t end = findOutside(text, "{=;");
    if (!text.substr(end).starts_with("{")) {
      readDeclaration(take(text, findOutside(text, ";") + 1),
                      [&](StringRef name, StringRef rest, StringRef space, unsigned bits) {
                        variables[name] = variableOf(rest, space, bits);
                      });
      continue;
    }
    const StringRef head = take(text, end);
    const StringRef body = takeGroup(text);
    if (head.contains(".entry") || head.contains(".func"))
      functions.push_back(readFunction(head, body));
  }
}

const Function *Module::find(StringRef name) const {
  const auto found = llvm::find_if(functions, [&](const Function &f) { return f.name == name; });
  return found == functions.end() ? nullptr : &*found;
}

std::string withoutComments(StringRef text) {
  std::string kept;
  while (!text.empty()) {
    std::size_t length = std::max<std::size_t>(text.find_first_of("\"/"), 1);
    if (text.starts_with("//") || text.starts_with("/*")) {
      text = text[1] == '/' ? text.substr(text.find('\n')) : text.split("*/").second;
      kept += ' ';
      continue;
    }
    if (text.starts_with("\""))
      length = std::min(text.find_first_of("\"\n", 1), text.size()) + 1;
    kept += text.take_front(length);
    text = text.substr(length);
  }
  return kept;
}

} // namespace cuvet::nvcc
