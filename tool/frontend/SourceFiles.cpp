#include "tool/frontend/SourceFiles.h"

#include "tool/frontend/Respell.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace cuvet::frontend {
namespace {

using namespace llvm;

class TextFile final : public vfs::File {
public:
  TextFile(vfs::Status described, std::unique_ptr<MemoryBuffer> text)
      : described(std::move(described)), text(std::move(text)) {}

  ErrorOr<vfs::Status> status() override { return described; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &name, int64_t /*size*/,
                                                   bool /*terminated*/,
                                                   bool /*isVolatile*/) override {
    return MemoryBuffer::getMemBufferCopy(text->getBuffer(), name);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status described;
  std::unique_ptr<MemoryBuffer> text;
};

vfs::Status inventedStatus(StringRef path, sys::fs::file_type type, std::size_t size) {
  return {path, sys::fs::UniqueID(0, xxh3_64bits(path)), {}, 0, 0, size, type, sys::fs::all_read};
}

} // namespace

SourceFiles::SourceFiles(std::string prelude, Project *project)
    : ProxyFileSystem(vfs::getRealFileSystem()), prelude(std::move(prelude)), project(project) {}

std::optional<std::string> SourceFiles::invented(StringRef path) {
  if (path == preludeFile)
    return prelude;
  if (!project || !path.consume_front(projectFolder))
    return std::nullopt;
  // The line marker makes the header the user's own, though it is found after the system's.
  if (const auto header = project->findHeader(path))
    return "# 1 \"<project>\"\n#include \"" + *header + "\"\n";
  if (path.contains('\\'))
    return "#include <" +
           sys::path::convert_to_slash(path.drop_front(), sys::path::Style::windows) + ">\n";
  return std::nullopt;
}

ErrorOr<vfs::Status> SourceFiles::status(const Twine &path) {
  const std::string name = path.str();
  if (!name.starts_with("/<"))
    return ProxyFileSystem::status(name);
  if (name != projectFolder)
    if (const auto text = invented(name))
      return inventedStatus(name, sys::fs::file_type::regular_file, text->size());
  return inventedStatus(name, sys::fs::file_type::directory_file, 0);
}

ErrorOr<std::unique_ptr<vfs::File>> SourceFiles::openFileForRead(const Twine &path) {
  const std::string name = path.str();
  if (const auto text = invented(name))
    return std::make_unique<TextFile>(
        inventedStatus(name, sys::fs::file_type::regular_file, text->size()),
        MemoryBuffer::getMemBufferCopy(*text));
  auto file = ProxyFileSystem::openFileForRead(name);
  if (!file || name.ends_with(".pch"))
    return file;
  auto described = (*file)->status();
  auto text = (*file)->getBuffer(name);
  if (!described || !text)
    return file;
  if (const auto mended = respellLaunches((*text)->getBuffer()))
    *text = MemoryBuffer::getMemBufferCopy(*mended);
  return std::make_unique<TextFile>(std::move(*described), std::move(*text));
}

} // namespace cuvet::frontend
