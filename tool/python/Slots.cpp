// Symbols, variables and attributes, and the merging of states.
#include "tool/python/Interpreter.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::python {
namespace {

using llvm::StringRef;

bool isCompiled(const Value &value) {
  return value->kind == Kind::Kernel || value->kind == Kind::Module;
}

/// What a program sets up once, and until then leaves as `None`.
bool isFixture(const Value &value) {
  return isCompiled(value) || value->kind == Kind::Import || value->kind == Kind::Function ||
         value->kind == Kind::Class;
}

} // namespace

std::string keyOf(const Value &value) {
  if (value->kind == Kind::String)
    return "'" + value->text.bytes;
  if (value->kind == Kind::Number || value->kind == Kind::None)
    return value->code;
  if (value->kind != Kind::Sequence && value->kind != Kind::Dictionary)
    return symbolName(value->id) + value->code + "@" + std::to_string(value->node.begin());
  std::string key = "(";
  for (const Value &item : value->items)
    key += keyOf(item) + ",";
  return key + ")";
}

Value entryOf(const Value &dictionary, const std::string &key) {
  for (std::size_t end = dictionary->items.size(); end >= 2; end -= 2)
    if (keyOf(dictionary->items[end - 2]) == key)
      return dictionary->items[end - 1];
  return nullptr;
}

unsigned Interpreter::newSymbol(StringRef name, unsigned origin, std::string family) {
  constexpr std::size_t longestName = 60;
  const StringRef shown =
      name.take_front(longestName).take_until([](char c) { return c == '\n' || c == '\r'; });
  symbols.push_back({shown.str() + (shown == name ? "" : "..."), origin, std::move(family)});
  return symbols.size() - 1;
}

Value Interpreter::unknown(Node node, std::string family) {
  return make({.id = newSymbol(node.text(), node.begin(), std::move(family))});
}

Value Interpreter::remembered(const std::string &key, Node node, const std::string &family) {
  Value &value = memory[key];
  return value ? value : value = unknown(node, family);
}

Value Interpreter::imported(const std::string &name, Node node) {
  return make({.kind = Kind::Import, .id = remembered("import " + name, node)->id, .code = name});
}

std::string Interpreter::slotOf(StringRef name, bool isStore) {
  for (unsigned owner = scope;; owner = symbols[owner].outer) {
    std::string slot = std::to_string(owner) + ":" + name.str();
    if (owner == 0 || state.slots.contains(slot) ||
        (isStore && owner == scope && !borrowed.contains(slot)))
      return slot;
  }
}

Value Interpreter::variable(Node name) {
  const auto found = state.slots.find(slotOf(name.text(), false));
  return found != state.slots.end() ? found->second : imported(name.text().str(), name);
}

void Interpreter::assign(Node target, Value value) {
  if (!llvm::is_contained({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"},
                          target.kind())) {
    store(target, value);
    return;
  }
  const std::vector<Node> parts = target.parts();
  if (parts.size() == 1 && !target.text().contains(',') && target.text().starts_with("(")) {
    assign(parts.front(), value);
    return;
  }
  const bool isExact = !target.text().contains('*');
  if (value->kind == Kind::Shape && isExact) {
    state.slots[std::to_string(value->id) + ".<rank>"] = numberOf(parts.size());
    value = sidesOf(value, target);
  }
  if (value->kind == Kind::Unknown && !value->owner && isExact) {
    std::vector<Value> items;
    items.reserve(parts.size());
    for (const Node part : parts)
      items.push_back(unknown(part, symbols[value->id].family));
    const Value whole = std::exchange(value, sequenceOf(std::move(items)));
    mutate(whole, value);
  }
  const bool isKnown =
      isExact && value->kind == Kind::Sequence && value->items.size() == parts.size();
  if (!isKnown)
    escape(value, target);
  for (const auto &[index, part] : llvm::enumerate(parts))
    assign(part.text().starts_with("*") ? part.first() : part,
           isKnown ? value->items[index] : unknown(part));
}

void Interpreter::store(Node target, const Value &value) {
  if (value->kind == Kind::String && definesKernel(value->text.bytes))
    strings.push_back(value);
  if (target.kind() == "subscript") {
    const Value container = evaluate(target["value"]);
    const Value key = evaluate(target["subscript"]);
    if (container->kind == Kind::Dictionary && symbolsIn(keyOf(key)).empty()) {
      Object changed = *container;
      changed.items.insert(changed.items.end(), {key, value});
      mutate(container, make(std::move(changed)));
      return;
    }
    if (container->kind == Kind::Dictionary || container->kind == Kind::Sequence) {
      escape(container, target);
      mutate(container, unknown(target["value"]));
    }
    // A cache of kernels is read back by the same key.
    if (isCompiled(value))
      state.slots[std::to_string(evaluate(target["value"])->id) + "[" + keyOf(key)] = value;
    escape(value, target);
    return;
  }
  if (value->kind == Kind::Unknown || value->kind == Kind::Array)
    if (Symbol &symbol = symbols[value->id]; std::exchange(symbol.isAnonymous, false))
      symbol.name = target.text();
  if (target.kind() == "identifier")
    state.slots[slotOf(target.text(), true)] = value;
  else if (target.kind() == "attribute")
    if (const Value object = evaluate(target["object"]); !isCompiled(object))
      state.slots[std::to_string(object->id) + "." + target["attribute"].text().str()] = value;
}

void Interpreter::mutate(const Value &container, const Value &changed) {
  steps += state.slots.size() / 16;
  for (Value &value : llvm::make_second_range(state.slots)) {
    bool isHolder = false;
    for (const Value &item : value->items)
      isHolder |= item == container;
    if (value == container)
      value = changed;
    else if (isHolder && container->kind != Kind::Unknown)
      forget(value, module);
  }
}

void Interpreter::forget(Value &slot, Node cause) {
  escape(slot, cause);
  slot = unknown(cause);
}

void Interpreter::forgetAssigned(Node code) {
  const auto forgetTarget = [&](Node target) {
    if (target.kind() == "subscript" || target.kind() == "attribute") {
      const Value changed = evaluate(target.kind() == "subscript" ? target["value"] : target);
      if (changed->kind == Kind::Sequence || changed->kind == Kind::Dictionary) {
        escape(changed, target);
        mutate(changed, unknown(target));
      }
      if (target.kind() == "attribute")
        store(target, unknown(target));
      return false;
    }
    if (target.kind() == "identifier")
      if (const auto slot = state.slots.find(slotOf(target.text(), true));
          slot != state.slots.end())
        forget(slot->second, target);
    return true;
  };
  bool callsOwn = false;
  code.walk([&](Node node) {
    if (llvm::is_contained({"assignment", "augmented_assignment", "for_statement"}, node.kind()))
      node["left"].walk(forgetTarget);
    else if (node.kind() == "named_expression")
      forgetTarget(node["name"]);
    else if (const Node callee = node["function"]; node.kind() == "call") {
      const StringRef name = (callee["attribute"] ? callee["attribute"] : callee).text();
      callsOwn |= llvm::any_of(functions,
                               [&](const Value &own) { return own->node["name"].text() == name; });
      if (llvm::is_contained({"append", "extend", "insert", "pop", "remove", "update"}, name) &&
          callee["object"].kind() == "identifier")
        if (const Value changed = variable(callee["object"]);
            !changed->items.empty() || changed->kind == Kind::Sequence) {
          escape(changed, node);
          mutate(changed, unknown(callee["object"]));
        }
    }
    return ++steps != 0;
  });
  if (callsOwn)
    forgetChangeable(code);
}

void Interpreter::forgetChangeable(Node cause) {
  steps += state.slots.size() / 16;
  for (auto &[slot, value] : state.slots) {
    const std::size_t split = slot.find_first_of(":.[");
    const StringRef name = StringRef(slot).substr(split + 1);
    const bool isLocal =
        slot[split] == ':' && scope != 0 && slot.starts_with(std::to_string(scope) + ":");
    // A source is often put together in several steps, and left alone after that.
    const bool isSource = value->kind == Kind::String && definesKernel(value->text.bytes);
    if (changeable.contains(name) && !isLocal && !isFixture(value) && !isSource) {
      forget(value, cause);
      symbols.back().name = name;
    }
  }
}

Value Interpreter::merge(const Value &condition, const Value &yes, const Value &no, Node cause) {
  if (yes == no || (yes->kind == no->kind && keyOf(yes) == keyOf(no)))
    return yes;
  for (const auto &[one, other] : {std::pair(yes, no), std::pair(no, yes)})
    if (isFixture(one) &&
        (other->kind == Kind::None || (isCompiled(one) && other->kind == Kind::Unknown)))
      return one;
  if (yes->kind == Kind::Sequence && no->kind == Kind::Sequence &&
      yes->items.size() == no->items.size()) {
    std::vector<Value> items;
    for (const auto &[one, other] : llvm::zip(yes->items, no->items))
      items.push_back(merge(condition, one, other, cause));
    return sequenceOf(std::move(items));
  }
  if (yes->kind == Kind::Number || no->kind == Kind::Number)
    if (Value chosen = choose(condition, yes, no))
      return chosen;
  escape(yes, cause);
  escape(no, cause);
  return unknown(cause);
}

Interpreter::State Interpreter::merge(const Value &condition, State yes, State no, Node cause) {
  if (!yes.isLive || !no.isLive)
    return std::move(yes.isLive ? yes : no);
  steps += yes.slots.size();
  // A variable that only one side sets cannot be used after the other, but an attribute can.
  const auto complete = [&](State &lacking, const State &other) {
    for (const auto &[slot, value] : other.slots)
      if (!lacking.slots.contains(slot))
        lacking.slots[slot] = slot[slot.find_first_of(":.[")] == ':' ? value : unknown(cause);
  };
  complete(yes, no);
  complete(no, yes);
  for (auto &[slot, value] : yes.slots)
    if (const Value &other = no.slots[slot]; value != other) {
      const std::size_t known = symbols.size();
      value = merge(condition, value, other, cause);
      if (symbols.size() > known)
        symbols.back().name = slot.substr(slot.find_first_of(":.[") + 1);
    }
  yes.guards.erase(std::ranges::mismatch(yes.guards, no.guards).in1, yes.guards.end());
  return yes;
}

} // namespace cuvet::python
