#include "tool/frontend/flags/CompileCommands.h"

#include "tool/project/Files.h"
#include "tool/project/ParseJson.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet::frontend {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

constexpr StringRef fileName = "/compile_commands.json";

} // namespace

llvm::Expected<CompileCommands> CompileCommands::load(StringRef path, const Texts &texts) {
  const std::string file = fs::is_directory(path) ? (path.rtrim('/') + fileName).str() : path.str();
  if (!fs::is_regular_file(file))
    return llvm::createStringError("there is no regular file '" + file +
                                   "'; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  const auto text = llvm::MemoryBuffer::getFile(file);
  if (!text)
    return llvm::createStringError("cannot read '" + file + "': " + text.getError().message());
  // Clang reads it as YAML, and so accepts half a file and prints its own complaints.
  StringRef json = texts.heldAt(file).value_or((*text)->getBuffer());
  json.consume_front("\xEF\xBB\xBF");
  std::string cause = llvm::toString(parseJson(json).takeError());
  CompileCommands commands;
  commands.origin = file;
  if (cause.empty())
    commands.database = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
        json, cause, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!commands.database)
    return llvm::createStringError("'" + file + "' is not a list of compile commands: " + cause);
  return commands;
}

std::vector<std::string> CompileCommands::usualPlaces(llvm::ArrayRef<std::string> folders) {
  std::vector<std::string> places;
  for (const std::string &folder : folders) {
    places.push_back(folder);
    for (const std::string &inner : entriesIn(folder))
      if (const StringRef name = llvm::sys::path::filename(inner);
          name.contains_insensitive("build") || name == "out")
        places.push_back(inner);
    for (const StringRef presets : {"/build", "/out/build"})
      llvm::append_range(places, entriesIn(folder + presets));
  }
  for (std::string &place : places)
    place += fileName;
  std::erase_if(places, [](const std::string &place) { return !fs::exists(place); });
  return places;
}

bool CompileCommands::lists(StringRef file) const {
  return database && !database->getCompileCommands(file).empty();
}

llvm::Expected<Flags> CompileCommands::flagsOf(StringRef file) const {
  if (!lists(file))
    return Flags{};
  const clang::tooling::CompileCommand command = database->getCompileCommands(file).front();
  auto flags = Flags::read(command.CommandLine, command.Directory);
  // A build may name plugins and outputs, so only the flags that are understood are passed on.
  if (flags)
    flags->others.clear();
  return flags;
}

} // namespace cuvet::frontend
