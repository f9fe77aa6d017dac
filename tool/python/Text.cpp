#include "tool/python/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet::python {
namespace {

using llvm::StringRef;

/// Takes what follows a backslash, and gives what the two stand for.
std::string takeEscape(StringRef &rest) {
  if (rest.consume_front("\r\n") || rest.consume_front("\n"))
    return "";
  if (const std::size_t index = StringRef("\\'\"abfnrtv").find(rest.front());
      index != StringRef::npos) {
    rest = rest.drop_front();
    return {"\\'\"\a\b\f\n\r\t\v"[index]};
  }
  const bool isHex = rest.starts_with("x");
  const StringRef digits =
      isHex ? rest.substr(1, 2)
            : rest.take_front(3).take_while([](char c) { return c >= '0' && c <= '7'; });
  unsigned code = 0;
  if (digits.getAsInteger(isHex ? 16 : 8, code))
    return "\\";
  rest = rest.drop_front(digits.size() + isHex);
  return {code == 0 ? ' ' : static_cast<char>(code)};
}

/// `take` reads what follows a mark, which stands for itself if it is doubled.
std::optional<Text> fillMarks(const Text &pattern, StringRef marks, Filler fill,
                              llvm::function_ref<bool(char, StringRef &, Placeholder &)> take) {
  Text result;
  unsigned position = 0;
  for (StringRef rest = pattern.bytes; !rest.empty();) {
    const std::size_t start = pattern.bytes.size() - rest.size();
    const std::size_t at = std::min(rest.find_first_of(marks), rest.size());
    result += pattern.slice(start, start + at);
    if (at == rest.size())
      break;
    const StringRef mark = rest.substr(at, 1);
    rest = rest.drop_front(at + 1);
    Placeholder placeholder{.origin = pattern.origins[start + at]};
    if (rest.consume_front(mark)) {
      result += Text(mark, placeholder.origin);
      continue;
    }
    if (!take(mark.front(), rest, placeholder))
      return std::nullopt;
    if (placeholder.key.empty())
      placeholder.key = std::to_string(position++);
    result += fill(placeholder);
  }
  return result;
}

bool takeUntil(StringRef &rest, char closer, std::string &taken) {
  const bool isClosed = rest.contains(closer);
  taken = rest.split(closer).first;
  rest = rest.split(closer).second;
  return isClosed;
}

} // namespace

Text &Text::operator+=(const Text &more) {
  bytes += more.bytes;
  origins.insert(origins.end(), more.origins.begin(), more.origins.end());
  return *this;
}

Text Text::slice(std::size_t begin, std::size_t end) const {
  Text part;
  part.bytes = StringRef(bytes).slice(begin, end);
  if (!part.bytes.empty())
    part.origins.assign(&origins[begin], &origins[begin] + part.bytes.size());
  return part;
}

Text decode(StringRef written, unsigned offset, StringRef prefix) {
  const bool isRaw = prefix.contains_insensitive('r');
  const bool isFormatted = prefix.contains_insensitive('f');
  Text text;
  for (StringRef rest = written; !rest.empty();) {
    const unsigned origin = offset + written.size() - rest.size();
    std::string next{rest.front()};
    rest = rest.drop_front();
    if (next == "\\" && !isRaw && !rest.empty())
      next = takeEscape(rest);
    else if (isFormatted && (next == "{" || next == "}"))
      rest.consume_front(next);
    else if (next == "\r")
      continue;
    text.bytes += next;
    text.origins.resize(text.bytes.size(), origin);
  }
  return text;
}

Text dedent(const Text &text) {
  std::size_t margin = StringRef::npos;
  for (const StringRef line : llvm::split(text.bytes, '\n'))
    margin = std::min(margin, line.find_first_not_of(" \t"));
  Text result;
  for (const StringRef line : llvm::split(text.bytes, '\n')) {
    const std::size_t start = line.data() - text.bytes.data();
    result += text.slice(start + std::min(margin, line.size()), start + line.size() + 1);
  }
  return result;
}

Text replace(const Text &text, StringRef from, const Text &to) {
  Text result;
  std::size_t done = 0;
  for (std::size_t at = text.bytes.find(from); !from.empty() && at != StringRef::npos;
       at = text.bytes.find(from, done)) {
    (result += text.slice(done, at)) += placed(to, text.origins[at]);
    done = at + from.size();
  }
  return result += text.slice(done, StringRef::npos);
}

Text placed(const Text &value, unsigned placeholder) {
  return value.bytes.find_first_of(";\n") == StringRef::npos ? Text(value.bytes, placeholder)
                                                             : value;
}

std::optional<Text> fillPercents(const Text &pattern, Filler fill) {
  return fillMarks(pattern, "%", fill, [](char, StringRef &rest, Placeholder &placeholder) {
    if (rest.consume_front("(") && !takeUntil(rest, ')', placeholder.key))
      return false;
    const std::size_t letter = rest.find_first_not_of("0123456789.+-# ");
    if (letter == StringRef::npos || !StringRef("sdiurfFeEgGxXo").contains(rest[letter]))
      return false;
    placeholder.format = rest.take_front(letter + 1);
    rest = rest.drop_front(letter + 1);
    return true;
  });
}

std::optional<Text> fillBraces(const Text &pattern, Filler fill) {
  return fillMarks(pattern, "{}", fill, [](char mark, StringRef &rest, Placeholder &placeholder) {
    std::string field;
    if (mark == '}' || !takeUntil(rest, '}', field) || StringRef(field).contains('\n'))
      return false;
    placeholder.key = StringRef(field).split(':').first;
    placeholder.format = StringRef(field).split(':').second;
    return true;
  });
}

std::optional<Text> fillDollars(const Text &pattern, Filler fill) {
  return fillMarks(pattern, "$", fill, [](char, StringRef &rest, Placeholder &placeholder) {
    if (rest.consume_front("{"))
      return takeUntil(rest, '}', placeholder.key);
    placeholder.key = rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    rest = rest.drop_front(placeholder.key.size());
    return !placeholder.key.empty();
  });
}

} // namespace cuvet::python
