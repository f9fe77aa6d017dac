#include "tool/fix/Includes.h"

namespace cuvet {
namespace {

using llvm::StringRef;

/// What stands between the quotes or angle brackets; empty for another directive.
StringRef headerAt(const SourceText &source, std::size_t directive) {
  if (source.tokens.directiveAt(directive) != "include")
    return "";
  const StringRef rest = source.text.substr(source.tokens[directive + 2].offset + 1);
  return rest.take_front(rest.find_first_of("\">\n"));
}

/// The project's header of that name, if there is just one.
const SourceText *resolve(StringRef header, Surroundings &surroundings) {
  while (header.consume_front("../") || header.consume_front("./")) {
  }
  const std::string ending = cuvet::join("/", header);
  const auto matches = llvm::to_vector(llvm::make_filter_range(
      surroundings.files, [&](StringRef file) { return file.ends_with(ending); }));
  return matches.size() == 1 ? &surroundings.source(matches.front()) : nullptr;
}

} // namespace

bool seesHeader(const SourceText &source, std::size_t token, llvm::ArrayRef<StringRef> headers,
                Surroundings &surroundings) {
  std::vector<const SourceText *> seen{&source};
  for (std::size_t next = 0; next < seen.size(); ++next) {
    const SourceText &file = *seen[next];
    for (const std::size_t directive : file.directives) {
      const StringRef header = headerAt(file, directive);
      if (header.empty() || (next == 0 ? directive > token || !file.isCompiledWith(directive, token)
                                       : file.branchOf(directive) != SourceText::none))
        continue;
      if (llvm::is_contained(headers, header))
        return true;
      if (const SourceText *own = resolve(header, surroundings);
          own && !llvm::is_contained(seen, own))
        seen.push_back(own);
    }
  }
  return false;
}

Edit includeHeader(const SourceText &source, StringRef header) {
  const frontend::Tokens &tokens = source.tokens;
  const auto lineOf = [&](std::size_t token) { return source.placeAt(tokens[token].offset).line; };
  std::size_t index = 0;
  const auto isPlainInclude = [&] {
    return tokens.directiveAt(index) == "include" && source.branchOf(index) == SourceText::none &&
           !source.lineOf(index).contains("/*") && !source.lineOf(index).ends_with("\\");
  };
  // A line that starts with `%` is a notebook's command.
  while (!isPlainInclude() &&
         (tokens[index].isInDirective || source.lineOf(index).starts_with("%")))
    ++index;
  const bool followsInclude = isPlainInclude();
  while (source.branchOf(index) != SourceText::none)
    index = source.branchOf(index);
  // The top is outside every branch, as an `#else` is not.
  if (tokens.directiveAt(index).starts_with("el"))
    index = 0;
  const Place place = followsInclude ? Place{source.path, lineOf(index) + 1, 1}
                                     : source.placeAt(tokens[index].offset);
  return {place, cuvet::join("#include <", header, ">", source.lineEnd(place))};
}

} // namespace cuvet
