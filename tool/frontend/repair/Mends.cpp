#include "tool/frontend/repair/Mends.h"

#include "tool/frontend/Syntax.h"

#include <clang/Basic/DiagnosticParse.h>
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
    for (const std::size_t index :
         llvm::reverse(llvm::seq_inclusive(tokens.startOfStatement(at), at)))
      if (tokens[index].text == text)
        return index;
    return std::nullopt;
  }

  void replace(StringRef text, const std::string &replacement) {
    if (const auto index = find(text))
      edits[tokens[*index].offset] = replacement;
  }

  /// Blanks the tokens from one index to before another.
  void blank(std::size_t begin, std::size_t end) {
    for (; begin < end; ++begin)
      if (!tokens[begin].text.contains('\n'))
        edits[tokens[begin].offset] = std::string(tokens[begin].text.size(), ' ');
  }

  /// The first token with this text after the error.
  [[nodiscard]] std::size_t next(StringRef text) const {
    std::size_t index = at;
    while (index < tokens.size() && tokens[index].text != text)
      ++index;
    return index;
  }

  /// g++ lets an array of variable length have an initialiser. Without it, the contents are
  /// unknown.
  void dropInitialiser() {
    const std::size_t begin =
        tokens[at].text == "{" || tokens[at].text.starts_with("\"") ? at : next("=");
    std::size_t end = begin;
    for (int depth = 0;
         end < tokens.size() && (depth > 0 || !llvm::is_contained({",", ";"}, tokens[end].text));
         ++end)
      depth +=
          static_cast<int>(tokens[end].text == "{") - static_cast<int>(tokens[end].text == "}");
    blank(tokens[begin - 1].text == "=" ? begin - 1 : begin, end);
  }

  /// Makes a plain function of a specialisation whose template is in a missing header.
  void dropTemplateHead() {
    if (const auto head = find("template"); head && tokens[*head + 2].text == ">") {
      blank(*head, *head + 3);
      blank(at + 1, next("("));
    }
  }

  /// Visual C++ takes `(size_t)0` for a null pointer.
  void dropCastsOfZero() {
    for (std::size_t index = at, end = tokens.afterParentheses(at + 1); index < end; ++index)
      if (tokens[index].text == "(" && tokens[index + 1].text == "size_t" &&
          tokens[index + 3].text == "0")
        blank(index, index + 3);
  }

  /// The keywords of C++ are ordinary names in C.
  void renameKeywords() {
    for (std::size_t index = 0; index < tokens.size(); ++index)
      if (llvm::is_contained({"new", "delete", "class", "this", "template", "private", "public",
                              "try", "operator"},
                             tokens[index].text))
        edits[tokens[index].offset] = tokens[index].text.take_front().upper();
  }

  std::string repeatQualifiers(const std::string &qualifiers, std::size_t number) {
    const RawToken &first = tokens[tokens.startOfStatement(at)];
    return qualifiers.empty() || first.text == "template" ? "" : prefix(first, qualifiers, number);
  }

  /// nvcc needs no `template` before a member template of a dependent type.
  std::string markMemberTemplate(std::size_t number) {
    for (std::size_t index = at, end = next("("); index < end; ++index)
      if (llvm::is_contained({"::", ".", "->"}, tokens[index - 1].text) &&
          tokens[index + 1].text == "<")
        return prefix(tokens[index], "template ", number);
    return "";
  }

  /// nvcc takes a list in braces for a grid or a block. Its first blank makes room for a type.
  std::string nameShape() {
    const RawToken &brace = tokens[at];
    const bool isInLaunch =
        llvm::any_of(llvm::seq(at - std::min<std::size_t>(at, 64), at),
                     [&](std::size_t index) { return tokens.opensLaunch(index); });
    if (brace.text != "{" || !isInLaunch)
      return "";
    const StringRef list(brace.text.begin(), tokens[next("}")].offset - brace.offset);
    if (brace.text.begin()[-1] == ' ')
      edits[brace.offset - 1] = "$";
    else if (list.contains(' '))
      edits[brace.offset] = "$" + list.split(' ').first.str();
    return "#define $ dim3\n";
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
  /// Nothing can be inserted, so the word becomes a macro of its own length that has the words
  /// before it too. Gives the macro's definition.
  std::string prefix(const RawToken &word, const std::string &words, std::size_t number) {
    std::string macro = "_" + llvm::utohexstr(number);
    if (!word.isWord || word.text.size() <= macro.size())
      return "";
    macro.resize(word.text.size(), 'Q');
    edits[word.offset] = macro;
    return join("#define ", macro, " ", words, word.text, "\n");
  }

  const Tokens &tokens;
  std::size_t at;
  std::map<unsigned, std::string> &edits;
};

/// Those of the first declaration of a GPU function by this name. nvcc does not need them again
/// where a method is defined.
std::string qualifiersOf(StringRef name, Transcript &transcript) {
  for (const Transcript::File &file : transcript.files) {
    const Tokens &tokens = transcript.tokensOf(file.id);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      if (tokens[index].text != name || tokens[index + 1].text != "(")
        continue;
      std::string qualifiers;
      for (std::size_t at = tokens.startOfStatement(index); at < index; ++at)
        if (tokens[at].text == "__host__" || tokens[at].text == "__device__")
          qualifiers += tokens[at].text.str() + " ";
      if (!qualifiers.empty())
        return qualifiers;
    }
  }
  return "";
}

} // namespace

void Mends::add(const ParseError &error, Transcript &transcript, bool isNarrow) {
  const SourceManager &sources = transcript.preprocessor.getSourceManager();
  const StringRef message = error.note.message;
  SourceLocation location = sources.getSpellingLoc(error.location);
  if (location.isValid() && sources.isInSystemHeader(location))
    location = sources.getFileLoc(error.location);
  const bool isC = StringRef(error.note.place.path).ends_with(".c");
  if (isC && message.contains("'void *'"))
    lines.insert("#include <cuvet_compat/c_allocation.h>\n");
  // Visual C++ has these two as one.
  if (message.contains("system_clock") && message.contains("steady_clock"))
    lines.insert("#include <chrono>\n#define high_resolution_clock steady_clock\n");
  if (location.isInvalid() || sources.isInSystemHeader(location))
    return;

  const auto [file, offset] = sources.getDecomposedLoc(location);
  const Tokens &tokens = transcript.tokensOf(file);
  const std::size_t at = tokens.indexAt(offset + 1) - 1;
  if (at >= tokens.size())
    return;
  Statement statement(tokens, at, edits[placeOf(sources, location).path]);
  if (error.id == diag::err_shared_var_init)
    statement.replace("__shared__", "__SHARED__");
  if (error.id == diag::err_cuda_nonstatic_constdev &&
      (tokens[at - 1].text == "__shared__" || tokens[at + 1].text == "__shared__"))
    statement.replace("__device__", "          ");
  // nvcc lets a template be static where it is defined, and not where it is first declared.
  if (error.id == diag::err_static_non_static && statement.find("template"))
    statement.replace("static", "      ");
  if (error.id == diag::err_ovl_no_viable_function_in_call)
    statement.dropCastsOfZero();
  if (error.id == diag::err_member_decl_does_not_match && !statement.find("__device__"))
    lines.insert(
        statement.repeatQualifiers(qualifiersOf(tokens[at].text, transcript), lines.size()));
  if (error.id == diag::err_template_kw_missing || error.id == diag::err_ovl_unresolvable ||
      error.id == diag::err_bound_member_function)
    lines.insert(statement.markMemberTemplate(lines.size()));
  if (error.id == diag::err_expected_expression)
    lines.insert(statement.nameShape());
  if (isC) {
    statement.renameKeywords();
    lines.insert("#define restrict __restrict__\n");
  }
  if (error.id == diag::err_variable_object_no_init)
    statement.dropInitialiser();
  if (error.id == diag::err_function_template_spec_no_match && transcript.mayLackDeclarations())
    statement.dropTemplateHead();
  for (const StringRef keyword : {"asm", "__asm", "__asm__"})
    if (const auto start = statement.find(keyword))
      statement.mendAssembly(*start);
  // The program has its own version of a function that older GPUs or other systems lack, such as
  // atomicAdd for doubles. Its calls go to the library's.
  if (isNarrow && error.isRedefinition() && tokens[at + 1].text == "(" && error.related.isValid() &&
      sources.isInSystemHeader(error.related))
    statement.replace(tokens[at].text, "Q");
}

} // namespace cuvet::frontend
