#include "tool/project/ParseJson.h"

namespace cuvet {

llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text) {
  constexpr int mostDepth = 200;
  text.consume_front("\xEF\xBB\xBF");
  int depth = 0;
  bool isInString = false;
  // Python writes these words for the numbers that JSON lacks. A number of their length stands in.
  std::string mended;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (isInString && character == '\\')
      ++at;
    else if (character == '"')
      isInString = !isInString;
    else if (!isInString)
      depth += (character == '[' || character == '{') - (character == ']' || character == '}');
    for (const llvm::StringRef word : {"NaN", "Infinity"})
      if (!isInString && character == word.front() && text.substr(at).starts_with(word)) {
        if (mended.empty())
          mended = text;
        mended.replace(at, word.size(), word.size(), '1');
      }
    if (depth > mostDepth)
      return llvm::createStringError("it nests deeper than the limit of " + llvm::Twine(mostDepth));
  }
  return llvm::json::parse(mended.empty() ? text : llvm::StringRef(mended));
}

} // namespace cuvet
