#include "tool/frontend/Mentions.h"

#include "checks/finding/Finding.h"
#include "tool/project/Files.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Lex/HeaderSearch.h>

namespace cuvet::frontend {

using namespace clang;

void Mentions::mention(StringRef word) {
  for (std::vector<std::string> open{word.str()}; !open.empty();) {
    const std::string next = std::move(open.back());
    open.pop_back();
    if (const auto found = waiting.find(next);
        mentioned.insert(next).second && found != waiting.end())
      llvm::append_range(open, std::exchange(found->second, {}));
  }
}

/// A header that the parser has yet to come to is likely to lie beside one that it has read.
void Mentions::readIncluded(FileEntryRef includer, StringRef spelling) {
  Preprocessor &preprocessor = transcript.preprocessor;
  llvm::SetVector<StringRef> folders;
  folders.insert(includer.getDir().getName());
  for (const Transcript::File &file : transcript.files)
    folders.insert(llvm::sys::path::parent_path(file.path));
  for (const DirectoryLookup &folder : preprocessor.getHeaderSearchInfo().search_dir_range())
    if (!folder.isSystemHeaderDirectory())
      folders.insert(folder.getName());
  for (const StringRef folder : folders)
    if (const auto file =
            preprocessor.getFileManager().getOptionalFileRef(join(folder, "/", spelling), true))
      return read(*file);
}

void Mentions::read(FileEntryRef file) {
  if (isHelper.contains(&file.getFileEntry()))
    return;
  const auto contents = transcript.preprocessor.getFileManager().getBufferForFile(file);
  const StringRef text = contents ? (*contents)->getBuffer() : "";
  const bool helps =
      isHeader(file.getName()) && !holdsCuda(text) && !focus.isOn(absolutePath(file.getName()));
  isHelper[&file.getFileEntry()] = helps;
  const Tokens tokens(text);
  StringRef function;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const RawToken &token = tokens[index];
    if (tokens.directiveAt(index) == "include")
      readIncluded(file, text.substr(tokens[index + 2].offset + 1).take_until([](char c) {
        return c == '>' || c == '"' || c == '\n';
      }));
    const bool isOutside = !token.isInBraces && !token.isInDirective;
    if (isOutside && (token.text == ";" || tokens[index - 1].text == "}"))
      function = "";
    if (helps && isOutside && function.empty() && token.isWord && !token.text.starts_with("__") &&
        tokens[index + 1].text == "(")
      function = token.text;
    else if (token.isWord && !function.empty() && !token.isInDirective &&
             !mentioned.contains(function))
      waiting[function].push_back(token.text.str());
    else if (token.isWord && !mentioned.contains(token.text))
      mention(token.text);
  }
}

bool Mentions::maySkip(const FunctionDecl &function) {
  const bool isLocal = function.isInlineSpecified() || function.getStorageClass() == SC_Static ||
                       function.getDescribedFunctionTemplate();
  const SourceManager &sources = transcript.preprocessor.getSourceManager();
  const FileID id = sources.getFileID(function.getLocation());
  const OptionalFileEntryRef file = sources.getFileEntryRefForID(id);
  if (!isLocal || !file || id == sources.getMainFileID() || !function.getIdentifier() ||
      !function.getDeclContext()->getRedeclContext()->isFileContext() ||
      function.hasAttr<CUDAGlobalAttr>())
    return false;
  for (const Transcript::File &entered : transcript.files)
    if (const OptionalFileEntryRef entry = sources.getFileEntryRefForID(entered.id))
      read(*entry);
  if (!isHelper.lookup(&file->getFileEntry()) || mentioned.contains(function.getName()))
    return false;
  skipped.push_back(&function);
  return true;
}

bool Mentions::hasErred() const {
  const auto isUsed = [](const FunctionDecl *function) { return function->isUsed(); };
  return llvm::any_of(skipped, [&](const FunctionDecl *function) {
    const FunctionTemplateDecl *pattern = function->getDescribedFunctionTemplate();
    return isUsed(function) || (pattern && llvm::any_of(pattern->specializations(), isUsed));
  });
}

} // namespace cuvet::frontend
