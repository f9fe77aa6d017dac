#include "tool/python/Syntax.h"

// NOLINTNEXTLINE(readability-identifier-naming): the grammar's own name
extern "C" const TSLanguage *tree_sitter_python();

namespace cuvet::python {

Node Node::operator[](llvm::StringRef field) const {
  return *this ? Node(ts_node_child_by_field_name(node, field.data(), field.size()), source)
               : Node();
}

std::vector<Node> Node::parts() const {
  std::vector<Node> found;
  if (!*this)
    return found;
  TSTreeCursor cursor = ts_tree_cursor_new(node);
  for (bool isThere = ts_tree_cursor_goto_first_child(&cursor); isThere;
       isThere = ts_tree_cursor_goto_next_sibling(&cursor))
    if (const Node part(ts_tree_cursor_current_node(&cursor), source);
        ts_node_is_named(part.node) && part.kind() != "comment" &&
        part.kind() != "line_continuation")
      found.push_back(part);
  ts_tree_cursor_delete(&cursor);
  return found;
}

Node Node::first() const {
  const std::vector<Node> all = parts();
  return all.empty() ? Node() : all.front();
}

void Node::walk(llvm::function_ref<bool(Node)> visit) const {
  for (std::vector pending{*this}; !pending.empty();) {
    const Node next = pending.back();
    pending.pop_back();
    if (next && visit(next)) {
      const std::vector<Node> below = next.parts();
      pending.insert(pending.end(), below.rbegin(), below.rend());
    }
  }
}

Node Node::firstError() const {
  Node found;
  bool isDone = false;
  walk([&](Node part) {
    if (isDone || !ts_node_has_error(part.node) || (found && part.begin() >= found.end()))
      return false;
    found = part;
    isDone = part.kind() == "ERROR";
    return true;
  });
  return found;
}

Tree::Tree(llvm::StringRef source) : source(source) {
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, tree_sitter_python());
  tree.reset(ts_parser_parse_string(parser, nullptr, source.data(), source.size()));
  ts_parser_delete(parser);
}

} // namespace cuvet::python
