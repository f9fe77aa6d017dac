#include "tool/config/YamlFile.h"

#include "checks/finding/Finding.h"
#include "tool/config/Choices.h"
#include "tool/project/Files.h"

namespace cuvet {

namespace yaml = llvm::yaml;
using llvm::StringRef;

YamlFile::YamlFile(StringRef text) : stream(text, sources, false) {
  sources.setDiagHandler(
      [](const llvm::SMDiagnostic &diagnostic, void *self) {
        std::string &failure = static_cast<YamlFile *>(self)->failure;
        if (failure.empty())
          failure = join(diagnostic.getLineNo(), ": ", diagnostic.getMessage());
      },
      this);
}

llvm::Error YamlFile::read(const std::string &path, StringRef wanted,
                           llvm::function_ref<void(YamlFile &, StringRef, Entry &)> visit,
                           Texts texts) {
  auto text = texts.read(path);
  if (!text)
    return llvm::createStringError("cannot use '" + shortPath(path) +
                                   "': " + llvm::toString(text.takeError()));
  YamlFile file(*text);
  for (yaml::Document &document : file.stream) {
    if (!llvm::isa_and_present<yaml::NullNode>(document.getRoot()))
      file.readTable(document.getRoot(), wanted,
                     [&](StringRef name, Entry &entry) { visit(file, name, entry); });
    if (!file.failure.empty())
      break;
  }
  return file.failure.empty() ? llvm::Error::success()
                              : llvm::createStringError(shortPath(path) + ":" + file.failure);
}

void YamlFile::check(Node *node, llvm::Error error) {
  if (error)
    refuse(node, llvm::toString(std::move(error)));
}

std::optional<std::string> YamlFile::textOf(Node *node, const llvm::Twine &wanted) {
  llvm::SmallString<64> storage;
  if (auto *scalar = llvm::dyn_cast_if_present<yaml::ScalarNode>(node);
      scalar && !scalar->getValue(storage).empty())
    return scalar->getValue(storage).str();
  if (const auto *block = llvm::dyn_cast_if_present<yaml::BlockScalarNode>(node))
    return block->getValue().str();
  if (const auto *alias = llvm::dyn_cast_if_present<yaml::AliasNode>(node))
    sources.PrintMessage(llvm::SMLoc::getFromPointer(alias->getName().begin()),
                         llvm::SourceMgr::DK_Error, "a value that starts with '*' needs quotes");
  else
    refuse(node, wanted);
  return std::nullopt;
}

void YamlFile::readTable(Node *node, const llvm::Twine &wanted,
                         llvm::function_ref<void(StringRef, Entry &)> visit) {
  auto *table = llvm::dyn_cast_if_present<yaml::MappingNode>(node);
  if (!table)
    return refuse(node, wanted);
  llvm::StringSet<> seen;
  for (Entry &entry : *table) {
    const auto name = textOf(entry.getKey(), wanted);
    if (name && !seen.insert(*name).second)
      refuse(entry.getKey(), "'" + *name + "' is given twice");
    else if (name)
      visit(*name, entry);
    if (!failure.empty())
      return;
  }
}

void YamlFile::readList(Node *node, llvm::function_ref<void(Node *)> visit) {
  auto *list = llvm::dyn_cast_if_present<yaml::SequenceNode>(node);
  if (!list)
    return visit(node);
  for (Node &item : *list) {
    visit(&item);
    if (!failure.empty())
      return;
  }
}

bool YamlFile::isKnown(Entry &entry, StringRef name, llvm::ArrayRef<StringRef> names) {
  if (llvm::is_contained(names, name))
    return true;
  refuse(entry.getKey(),
         "unknown key '" + name + "'; the nearest is '" + nearestName(name, names) + "'");
  return false;
}

} // namespace cuvet
