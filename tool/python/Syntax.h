// Python's syntax tree, as tree-sitter parses it.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>
#include <tree_sitter/api.h>

#include <memory>
#include <vector>

namespace cuvet::python {

/// A part that is not there is an empty node, which has no kind, text or parts.
class Node {
public:
  Node() = default;
  Node(TSNode node, const char *source) : node(node), source(source) {}

  explicit operator bool() const { return !ts_node_is_null(node); }
  [[nodiscard]] llvm::StringRef kind() const { return *this ? ts_node_type(node) : ""; }
  [[nodiscard]] unsigned begin() const { return *this ? ts_node_start_byte(node) : 0; }
  [[nodiscard]] unsigned end() const { return *this ? ts_node_end_byte(node) : 0; }
  [[nodiscard]] llvm::StringRef text() const { return {source + begin(), end() - begin()}; }
  /// The part that has this role in the grammar.
  Node operator[](llvm::StringRef field) const;
  /// Without comments and punctuation.
  [[nodiscard]] std::vector<Node> parts() const;
  [[nodiscard]] Node first() const;
  /// Visits itself and all below, but not what is below a node for which `visit` returns false.
  void walk(llvm::function_ref<bool(Node)> visit) const;
  /// The first piece that is not valid Python.
  [[nodiscard]] Node firstError() const;

private:
  TSNode node{};
  const char *source = "";
};

class Tree {
public:
  /// The source must outlast the tree.
  explicit Tree(llvm::StringRef source);
  [[nodiscard]] Node root() const { return {ts_tree_root_node(tree.get()), source.begin()}; }

private:
  llvm::StringRef source;
  std::unique_ptr<TSTree, void (*)(TSTree *)> tree{nullptr, ts_tree_delete};
};

} // namespace cuvet::python
