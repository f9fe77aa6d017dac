#include "tool/server/Answers.h"

#include "tool/pages/Views.h"
#include "tool/project/Files.h"
#include "tool/project/PythonFiles.h"
#include "tool/report/Report.h"

namespace cuvet::server {
namespace {

namespace json = llvm::json;
namespace lsp = llvm::lsp;
using llvm::StringRef;
using Level = lsp::DiagnosticSeverity;

/// A half-typed line can lose much that follows it, so only the first loss is marked, with the
/// next ones as its notes.
constexpr std::size_t mostLosses = 10;

/// As in "line 7", or "other.cuh, line 7" outside the file at `path`.
std::string spellFrom(const std::string &path, const Place &place) {
  return place.path == path ? join("line ", place.line)
                            : spellPlace({lastName(place.path).str(), place.line});
}

std::string titleOf(const Cure &cure) {
  switch (cure.kind) {
  case Cure::Kind::Replace:
    return join("Fix: use ", cure.to, " in place of ", cure.from);
  case Cure::Kind::Scale:
    return join("Fix: multiply the size by sizeof(", cure.to, ")");
  case Cure::Kind::CheckLaunch:
    return "Fix: check the launch";
  }
  llvm_unreachable("a cure has a kind");
}

/// Without its scopes and template arguments.
StringRef plainName(StringRef name) {
  name = name.split('<').first;
  return name.substr(name.rfind(':') + 1);
}

} // namespace

Answers::Answers(const lsp::URIForFile &uri, const Analysis &analysis, Texts buffers,
                 bool showsRelated)
    : uri(uri), path(absolutePath(uri.file())), analysis(analysis), texts(std::move(buffers)),
      positions(texts.at(path)), showsRelated(showsRelated) {}

Place Answers::anchorOf(const Place &place, llvm::ArrayRef<Note> notes) const {
  if (place.path == path || place.path.empty())
    return place;
  for (const Note &note : notes)
    if (note.place.path == path)
      return note.place;
  for (const auto [index, line] : llvm::enumerate(positions.lines))
    if (line.contains("include") && line.contains(lastName(place.path)))
      return {path, static_cast<unsigned>(index + 1)};
  return {};
}

// LLVM's `Diagnostic` has no code, and its JSON does not own the URIs of related places.
json::Object Answers::diagnosticOf(const Place &place, Level severity, std::string message,
                                   std::vector<Note> notes, const std::string &help) {
  const Place anchor = anchorOf(place, notes);
  if (anchor != place) {
    message = join("in ", spellFrom(path, place), ": ", message);
    if (showsRelated)
      notes.insert(notes.begin(), {place, "it is here"});
  }
  json::Array related;
  for (const auto &note : notes) {
    const Place &where = note.place;
    const auto file =
        where.path == path ? uri : llvm::expectedToOptional(lsp::URIForFile::fromFile(where.path));
    if (showsRelated && file)
      related.push_back(json::Object{
          {"location", json::Object{{"uri", asUtf8(file->uri())},
                                    {"range", Positions(texts.at(where.path)).rangeOf(where)}}},
          {"message", asUtf8(note.message)}});
    else
      message +=
          join("\nnote: ", where.line == 0 ? "" : spellFrom(path, where) + ": ", note.message);
  }
  if (!help.empty())
    message += "\nhelp: " + help;
  json::Object diagnostic{{"range", positions.rangeOf(anchor)},
                          {"severity", static_cast<int>(severity)},
                          {"source", "cuvet"},
                          {"message", asUtf8(message)}};
  if (!related.empty())
    diagnostic["relatedInformation"] = std::move(related);
  return diagnostic;
}

json::Object Answers::diagnosticOf(const Finding &finding) {
  constexpr std::array levels{Level::Error, Level::Warning, Level::Hint};
  json::Object diagnostic =
      diagnosticOf(finding.place, levels[static_cast<std::size_t>(finding.severity)],
                   finding.message, finding.notes, finding.help);
  diagnostic["code"] = nameOf(finding.check);
  return diagnostic;
}

json::Array Answers::diagnostics() {
  json::Array list;
  if (!analysis.failure.empty())
    list.push_back(diagnosticOf({}, Level::Error, "this file is not checked: " + analysis.failure));
  for (const Finding &finding : analysis.findings)
    list.push_back(diagnosticOf(finding));
  if (const auto losses = llvm::ArrayRef(analysis.losses).take_front(mostLosses); !losses.empty())
    list.push_back(diagnosticOf(losses.front().place, Level::Information,
                                "not checked: " + losses.front().message, losses.drop_front()));
  for (const std::string &remark : analysis.remarks)
    list.push_back(diagnosticOf({}, Level::Hint, remark));
  return list;
}

Edit Answers::noLintFor(const Finding &finding) const {
  const std::string mark = join("NOLINT(", nameOf(finding.check), ")");
  StringRef code = positions.line(finding.place.line).rtrim();
  // In a macro, `//` would take in the next line too.
  const bool isContinued = code.consume_back("\\");
  return {{path, finding.place.line, static_cast<unsigned>(code.rtrim().size() + 1)},
          isContinued ? join(" /* ", mark, " */") : " // " + mark};
}

json::Object Answers::actionOf(const std::string &title, const Finding &finding,
                               std::vector<Edit> edits) {
  llvm::sort(edits);
  edits.erase(llvm::unique(edits), edits.end());
  lsp::WorkspaceEdit change;
  for (const Edit &edit : edits)
    change.changes[uri.uri().str()].push_back({positions.rangeOf(edit.place), asUtf8(edit.text)});
  return json::Object{{"title", asUtf8(title)},
                      {"kind", lsp::CodeAction::kQuickFix},
                      {"diagnostics", json::Array{diagnosticOf(finding)}},
                      {"edit", change}};
}

json::Array Answers::actions(lsp::Range range) {
  const auto isAskedFor = [&](const Finding &finding) {
    const int line = static_cast<int>(finding.place.line) - 1;
    return finding.place.path == path && line >= 0 && range.start.line <= line &&
           line <= range.end.line;
  };
  const auto findings = llvm::make_filter_range(analysis.findings, isAskedFor);
  json::Array list;
  for (const Finding &finding : findings)
    if (!finding.fix.empty()) {
      json::Object action = actionOf(titleOf(finding.cures.front()), finding, finding.fix);
      action["isPreferred"] = true;
      list.push_back(std::move(action));
    }
  // A line of a Python file may end inside a string or outside, and each needs its own comment.
  if (!isPython(path))
    for (const Finding &finding : findings)
      list.push_back(actionOf(join("Accept with NOLINT(", nameOf(finding.check), ")"), finding,
                              {noLintFor(finding)}));
  return list;
}

std::optional<lsp::Hover> Answers::hover(lsp::Position position) {
  const Place word = positions.wordAt(position);
  const StringRef name = positions.line(word.line).substr(word.column - 1, word.length);
  std::vector<StringRef> accounts;
  for (const Analysis::Kernel &kernel : analysis.kernels) {
    if (name.empty() || plainName(kernel.name) != name)
      continue;
    // Only its definition tells a kernel from others of its name.
    if (kernel.place.path == path && kernel.place.line == word.line) {
      accounts = {kernel.account};
      break;
    }
    accounts.emplace_back(kernel.account);
  }
  if (accounts.empty())
    return std::nullopt;
  lsp::Hover hover(positions.rangeOf(word));
  hover.contents = {lsp::MarkupKind::PlainText, asUtf8(llvm::join(accounts, "\n\n"))};
  return hover;
}

} // namespace cuvet::server
