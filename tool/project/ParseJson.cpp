#include "tool/project/ParseJson.h"

namespace cuvet {

llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text) {
  constexpr int mostDepth = 200;
  text.consume_front("\xEF\xBB\xBF");
  int depth = 0;
  bool isInString = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (isInString && character == '\\')
      ++at;
    else if (character == '"')
      isInString = !isInString;
    else if (!isInString)
      depth += (character == '[' || character == '{') - (character == ']' || character == '}');
    if (depth > mostDepth)
      return llvm::createStringError("it nests deeper than the limit of " + llvm::Twine(mostDepth));
  }
  return llvm::json::parse(text);
}

} // namespace cuvet
