// Reads a YAML file that holds a table, and stops at its first mistake, which it names by line.
#pragma once

#include "tool/project/Texts.h"

#include <llvm/Support/Error.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLParser.h>

namespace cuvet {

class YamlFile {
public:
  using Node = llvm::yaml::Node;
  using Entry = llvm::yaml::KeyValueNode;

  /// Visits the entries of the table. Here and below, `wanted` is the complaint at another shape.
  static llvm::Error read(const std::string &path, llvm::StringRef wanted,
                          llvm::function_ref<void(YamlFile &, llvm::StringRef, Entry &)> visit,
                          Texts texts = {});

  void readTable(Node *node, const llvm::Twine &wanted,
                 llvm::function_ref<void(llvm::StringRef, Entry &)> visit);
  /// Anything but a list counts as a list of one.
  void readList(Node *node, llvm::function_ref<void(Node *)> visit);
  std::optional<std::string> textOf(Node *node, const llvm::Twine &wanted);

  /// Refuses a key that is none of the `names`.
  bool isKnown(Entry &entry, llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> names);
  void refuse(Node *node, const llvm::Twine &mistake) { stream.printError(node, mistake); }
  void check(Node *node, llvm::Error error);

private:
  explicit YamlFile(llvm::StringRef text);

  llvm::SourceMgr sources;
  llvm::yaml::Stream stream;
  std::string failure;
};

} // namespace cuvet
