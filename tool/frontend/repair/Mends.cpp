#include "tool/frontend/repair/Mends.h"

#include "tool/frontend/lower/UnitLowering.h"

#include <clang/Basic/DiagnosticSema.h>

namespace cuvet::frontend {
namespace {

using namespace clang;

/// The statement or declaration that an error is in, where that is written.
class Statement {
public:
  Statement(const Tokens &tokens, std::size_t at, std::map<unsigned, std::string> &edits)
      : tokens(tokens), at(at), edits(edits) {}

  /// The last token with this text, at the error or before it.
  [[nodiscard]] std::optional<std::size_t> find(StringRef text) const {
    for (std::size_t index = at; !llvm::is_contained({"", ";", "{", "}"}, tokens[index].text);
         --index)
      if (tokens[index].text == text)
        return index;
    return std::nullopt;
  }

  void replace(StringRef text, const std::string &replacement) {
    if (const auto index = find(text))
      edits[tokens[*index].offset] = replacement;
  }

  /// nvcc needs no `%%` before a register's name, and no commas between operands.
  void mendAssembly(std::size_t start) {
    const std::size_t end =
        tokens.afterParentheses(tokens[start + 1].isWord ? start + 2 : start + 1);
    for (std::size_t index = start; index < end; ++index) {
      const StringRef text = tokens[index].text;
      if (!text.starts_with("\""))
        continue;
      for (std::size_t percent = text.find('%'); percent != StringRef::npos;
           percent = text.find('%', percent + 2))
        if (llvm::isAlpha(text[percent + 1]))
          edits[tokens[index].offset + percent] = " ";
      if (tokens[index - 1].text == ")" && text.data()[-1] == ' ')
        edits[tokens[index].offset - 1] = ",";
    }
  }

private:
  const Tokens &tokens;
  std::size_t at;
  std::map<unsigned, std::string> &edits;
};

bool isRedefinition(unsigned id) {
  return llvm::is_contained<unsigned>({diag::err_redefinition, diag::err_cuda_ovl_target,
                                       diag::err_ovl_diff_return_type, diag::err_static_non_static,
                                       diag::err_using_decl_conflict_reverse},
                                      id);
}

} // namespace

void Mends::add(const ParseError &error, Transcript &transcript, bool isNarrow) {
  const SourceManager &sources = transcript.preprocessor.getSourceManager();
  const StringRef message = error.note.message;
  const SourceLocation location = sources.getSpellingLoc(error.location);
  if (StringRef(error.note.place.path).ends_with(".c") && message.contains("'void *'"))
    lines.insert("#include <cuvet_compat/c_allocation.h>\n");
  // Visual C++ has these two as one.
  if (message.contains("system_clock") && message.contains("steady_clock"))
    lines.insert("#include <chrono>\n#define high_resolution_clock steady_clock\n");
  if (location.isInvalid() || sources.isInSystemHeader(location))
    return;

  const auto [file, offset] = sources.getDecomposedLoc(location);
  const Tokens &tokens = transcript.tokensOf(file);
  const std::size_t at = tokens.indexAt(offset + 1) - 1;
  Statement statement(tokens, at, edits[placeOf(sources, location).path]);
  if (error.id == diag::err_shared_var_init)
    statement.replace("__shared__", "__SHARED__");
  if (error.id == diag::err_main_returns_nonint)
    statement.replace("void", "int ");
  for (const StringRef keyword : {"asm", "__asm", "__asm__"})
    if (const auto start = statement.find(keyword))
      statement.mendAssembly(*start);
  // The program has its own version of a function that older GPUs or other systems lack, such as
  // atomicAdd for doubles. Its calls go to the library's.
  if (isNarrow && isRedefinition(error.id) && tokens[at + 1].text == "(" &&
      error.related.isValid() && sources.isInSystemHeader(error.related))
    statement.replace(tokens[at].text, "Q");
}

} // namespace cuvet::frontend
