#include "tool/frontend/SourceFiles.h"

#include "tool/frontend/StandIns.h"
#include "tool/frontend/text/Respell.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/xxhash.h>

namespace cuvet::frontend {
namespace {

using namespace llvm;

class TextFile final : public vfs::File {
public:
  TextFile(vfs::Status described, std::unique_ptr<MemoryBuffer> text)
      : described(std::move(described)), text(std::move(text)) {}

  ErrorOr<vfs::Status> status() override { return described; }
  /// Clang reads a file once each time that it opens it.
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine & /*name*/, int64_t /*size*/,
                                                   bool /*terminated*/,
                                                   bool /*isVolatile*/) override {
    return std::move(text);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status described;
  std::unique_ptr<MemoryBuffer> text;
};

/// `#pragma once` goes by the identity, so that is the same for each spelling of a file's path.
vfs::Status inventedStatus(StringRef path, sys::fs::file_type type, std::size_t size) {
  const sys::fs::UniqueID identity(
      0, xxh3_64bits(path.starts_with("/<") ? path.str() : canonicalPath(path)));
  return {path, identity, {}, 0, 0, size, type, sys::fs::all_read};
}

/// The line marker makes the header the user's own, though it may be found after the system's.
std::string includeOf(const std::string &header) {
  return "# 1 \"<project>\"\n#include \"" + header + "\"\n";
}

} // namespace

std::optional<std::string> SourceFiles::redirection(StringRef spelling) const {
  if (const auto header = contents.project->findHeader(spelling))
    return includeOf(*header);
  // Windows finds the system's headers whatever their case and slashes, too.
  if (spelling.contains('\\'))
    return "#include <" + sys::path::convert_to_slash(spelling, sys::path::Style::windows) + ">\n";
  const std::string lower = spelling.lower();
  if (lower != spelling && llvm::any_of(systemFolders, [&](const std::string &folder) {
        return sys::fs::exists(folder + "/" + lower);
      }))
    return "#include <" + lower + ">\n";
  return std::nullopt;
}

std::optional<std::string> SourceFiles::textOf(StringRef path) const {
  if (path == preludeFile)
    return contents.prelude;
  if (path == repairsFile)
    return contents.repairs;
  if (path.consume_front(standInFolder))
    return standInFor(path.substr(1));
  if (!contents.project)
    return std::nullopt;
  if (path.consume_front(projectFolder))
    return path.consume_front("/") ? redirection(path) : std::nullopt;
  if (const auto text = contents.project->texts.heldAt(absolutePath(path)))
    return mended(path, text->str());
  const auto cell = splitCellPath(path).cell != 0 ? contents.project->findCell(path) : std::nullopt;
  return cell ? std::optional(includeOf(*cell)) : std::nullopt;
}

void SourceFiles::confineTo(ArrayRef<std::string> places) {
  for (const std::string &place : places)
    allowed.insert(allowed.end(), {place, realPath(place)});
  std::erase(allowed, "");
}

bool SourceFiles::isOutside(StringRef path) const {
  const auto isAllowed = [&](StringRef name) {
    return llvm::any_of(allowed, [&](StringRef place) {
      return isWithin(name, place) && !name.drop_front(place.size()).contains("..");
    });
  };
  if (allowed.empty() || isAllowed(path))
    return false;
  const std::string real = realPath(path);
  // Clang looks at a file's folder before the file.
  return llvm::none_of(
      allowed, [&](StringRef place) { return isWithin(real, place) || isWithin(place, path); });
}

bool SourceFiles::isHidden(StringRef path) const {
  static const Regex toolkitHeader(
      "^(/usr(/local)?/include)/(cu|nv|npp|nccl|thrust/|cccl/|crt/|cooperative_groups)");
  SmallVector<StringRef, 4> parts;
  return contents.hidesToolkit && toolkitHeader.match(path, &parts) &&
         sys::fs::exists(parts[1] + "/cuda_runtime.h");
}

std::string SourceFiles::mended(StringRef path, std::string text) const {
  blankMagics(text);
  respellLaunches(text);
  partLinkages(text);
  if (llvm::none_of(systemFolders,
                    [&](const std::string &folder) { return path.starts_with(folder + "/"); }) &&
      contents.project) {
    renameNvccMacros(text);
    if (StringRef(text).contains("system_header") && contents.focus->isOn(absolutePath(path)))
      blankSystemPragmas(text);
  }
  if (const auto found = contents.edits.find(absolutePath(path)); found != contents.edits.end())
    for (const auto &[offset, replacement] : found->second)
      if (offset + replacement.size() <= text.size())
        text.replace(offset, replacement.size(), replacement);
  return text;
}

std::string SourceFiles::consult(const Twine &path) const {
  std::string name = path.str();
  if (contents.project && !name.starts_with("/<"))
    contents.project->texts.consulted.files.insert(name);
  return name;
}

ErrorOr<vfs::Status> SourceFiles::status(const Twine &path) {
  const std::string name = consult(path);
  if (isHidden(name))
    return std::errc::no_such_file_or_directory;
  if (name == precompiledFile)
    return inventedStatus(name, sys::fs::file_type::regular_file, contents.precompiled.size());
  if (const auto text = textOf(name))
    return inventedStatus(name, sys::fs::file_type::regular_file, text->size());
  auto real =
      isOutside(name) ? std::errc::no_such_file_or_directory : ProxyFileSystem::status(name);
  // The folder of a file on standard input need not exist either.
  if (!real && (name.starts_with("/<") || splitCellPath(name).cell != 0 ||
                (contents.project && contents.project->folders().front() == name)))
    return inventedStatus(name, sys::fs::file_type::directory_file, 0);
  return real;
}

ErrorOr<std::unique_ptr<vfs::File>> SourceFiles::openFileForRead(const Twine &path) {
  const std::string name = consult(path);
  if (name == precompiledFile)
    return std::make_unique<TextFile>(
        *status(name), MemoryBuffer::getMemBuffer(contents.precompiled, name, false));
  if (const auto text = textOf(name))
    return std::make_unique<TextFile>(
        inventedStatus(name, sys::fs::file_type::regular_file, text->size()),
        MemoryBuffer::getMemBufferCopy(*text, name));
  if (isHidden(name) || isOutside(name) || splitCellPath(name).cell != 0)
    return std::errc::no_such_file_or_directory;
  // A FIFO would never open, and a device never end.
  if (const auto kind = ProxyFileSystem::status(name); kind && !kind->isDirectory())
    if (Error error = checkSourceFile(name, kind->isRegularFile(), kind->getSize()))
      report_fatal_error(
          "it includes '" + sys::path::filename(name) + "': " + toString(std::move(error)), false);
  auto file = ProxyFileSystem::openFileForRead(name);
  if (!file)
    return file;
  auto described = (*file)->status();
  auto text = (*file)->getBuffer(name);
  if (!described || !text)
    return file;
  return std::make_unique<TextFile>(
      std::move(*described),
      MemoryBuffer::getMemBufferCopy(mended(name, (*text)->getBuffer().str()), name));
}

} // namespace cuvet::frontend
