// Python's statements.
#include "tool/python/Interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cuvet::python {
namespace {

using llvm::StringRef;

constexpr std::size_t mostRounds = 16;

bool mayJump(Node body) {
  bool isFound = false;
  body.walk([&](Node node) {
    isFound |= node.kind() == "break_statement" || node.kind() == "continue_statement";
    return !isFound;
  });
  return isFound;
}

} // namespace

void Interpreter::execute(Node statement) {
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  if (!statement || !state.isLive || !step(statement))
    return;
  const StringRef kind = statement.kind();
  const std::vector<Node> parts = statement.parts();
  if (kind == "import_statement" || kind == "import_from_statement") {
    import(statement);
  } else if (kind == "decorated_definition") {
    define(statement["definition"], statement);
  } else if (kind == "function_definition" || kind == "class_definition") {
    define(statement, {});
  } else if (kind == "if_statement") {
    executeIf(statement, llvm::ArrayRef(parts).drop_while(
                             [](Node part) { return !part.kind().ends_with("_clause"); }));
  } else if (kind == "for_statement" || kind == "while_statement") {
    executeLoop(statement);
  } else if (kind == "assert_statement") {
    assume(test(statement.first()), true);
  } else if (kind == "return_statement") {
    const Value result = parts.empty() ? make({.kind = Kind::None}) : evaluate(parts.front());
    returns.emplace_back(state, result);
    state.isLive = false;
  } else if (llvm::is_contained({"raise_statement", "break_statement", "continue_statement"},
                                kind)) {
    state.isLive = false;
  } else if (kind == "global_statement" || kind == "nonlocal_statement") {
    for (const Node name : parts)
      borrowed.insert(std::to_string(scope) + ":" + name.text().str());
  } else if (kind == "except_clause" || kind == "case_clause") {
    branch(asNumber(unknown(statement)), [] {}, [&] { execute(parts.back()); }, statement);
  } else if (kind == "as_pattern") {
    escape(evaluate(statement.first()), statement);
    assign(statement["alias"].first(), unknown(statement));
  } else if (kind.ends_with("_statement") || kind.ends_with("_clause") ||
             llvm::is_contained({"module", "block", "with_item", "ERROR"}, kind)) {
    for (const Node part : parts) {
      // A handler runs though what it guards has returned or raised.
      if (part.kind() == "except_clause" && !state.isLive) {
        state.isLive = true;
        state.guards.clear();
        forgetAssigned(statement["body"]);
        execute(part.parts().back());
      } else {
        execute(part);
      }
    }
  } else {
    evaluate(statement);
  }
}

void Interpreter::import(Node statement) {
  const Node from = statement["module_name"];
  for (const Node part : statement.parts()) {
    if (from && part.begin() == from.begin())
      continue;
    const Node name = part["alias"] ? part["name"] : from ? part : part.first();
    const Node bound = part["alias"] ? part["alias"] : name;
    state.slots[slotOf(bound.text(), true)] =
        imported((from ? from.text().str() + "." : "") + name.text().str(), bound);
  }
}

void Interpreter::define(Node definition, Node decorated) {
  Object defined{.kind = Kind::Function, .node = definition, .scope = scope};
  for (const Node decorator : decorated.parts())
    for (const StringRef role : {"staticmethod", "property", "dataclass"})
      if (decorator.kind() == "decorator" &&
          decorator.text().split('(').first.rtrim().ends_with(role))
        defined.symbol = role;
  if (definition.kind() == "function_definition") {
    // A method does not see the variables of its class.
    const auto found = memory.find("class " + std::to_string(scope));
    const Value owner = found == memory.end() ? nullptr : found->second;
    defined.scope = owner ? owner->scope : scope;
    store(definition["name"], make(defined));
    defined.owner = owner;
    functions.push_back(make(std::move(defined)));
    return;
  }
  defined.kind = Kind::Class;
  if (const StringRef bases = definition["superclasses"].text();
      bases.contains("NamedTuple") || bases.contains("BaseModel"))
    defined.symbol = "dataclass";
  defined.id = newSymbol(definition["name"].text(), definition.begin());
  symbols[defined.id].outer = scope;
  for (const Node base : definition["superclasses"].parts())
    if (const Value value = evaluate(base); value->kind == Kind::Class && !defined.owner)
      defined.owner = value;
  const Value type = memory["class " + std::to_string(defined.id)] = make(defined);
  {
    const llvm::SaveAndRestore inside(scope, type->id);
    execute(definition["body"]);
  }
  store(definition["name"], type);
}

void Interpreter::assume(const Value &condition, bool holds) {
  if (condition->constant) {
    state.isLive &= (*condition->constant != 0) == holds;
  } else if (condition->symbol == "not") {
    assume(condition->items.front(), !holds);
  } else if (condition->symbol == (holds ? "and" : "or")) {
    for (const Value &part : condition->items)
      assume(part, holds);
  } else if (condition->symbol == "same shape" && holds) {
    // The shape of which more is known stands for both.
    Value kept = condition->items.front(), other = condition->items.back();
    const auto worth = [&](const Value &shape) {
      return shape->kind != Kind::Shape ? 3
             : sidesOf(shape, {})       ? 2
                                        : memory.count(std::to_string(shape->id) + ".<side>0");
    };
    if (worth(other) > worth(kept))
      std::swap(kept, other);
    if (other->kind == Kind::Shape && (kept->kind == Kind::Shape || kept->kind == Kind::Sequence))
      state.slots[std::to_string(other->id) + ".<shape>"] = kept;
  } else {
    state.guards.push_back((holds ? "" : "!") + condition->code);
  }
}

void Interpreter::branch(const Value &condition, llvm::function_ref<void()> yes,
                         llvm::function_ref<void()> no, Node cause) {
  steps += state.slots.size();
  State other = state;
  assume(condition, true);
  if (state.isLive)
    yes();
  std::swap(state, other);
  assume(condition, false);
  if (state.isLive)
    no();
  state = merge(condition, std::move(other), std::move(state), cause);
}

void Interpreter::executeIf(Node clause, llvm::ArrayRef<Node> others) {
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  if (clause.kind() == "else_clause")
    execute(clause["body"]);
  else if (step(clause))
    branch(
        test(clause["condition"]), [&] { execute(clause["consequence"]); },
        [&] {
          if (!others.empty())
            executeIf(others.front(), others.drop_front());
        },
        clause["condition"]);
}

/// A short loop over known items is run. Of any other, one round stands for all.
void Interpreter::executeLoop(Node loop) {
  const Node body = loop["body"];
  const Value items = loop["right"] ? evaluate(loop["right"]) : nullptr;
  if (items && items->kind == Kind::Sequence && items->items.size() <= mostRounds &&
      !mayJump(body)) {
    for (const Value &item : items->items) {
      assign(loop["left"], item);
      execute(body);
    }
  } else {
    forgetAssigned(loop);
    State before = state;
    if (!items) {
      assume(test(loop["condition"]), true);
    } else if (items->symbol == "range") {
      const Value round = unknown(loop["left"]);
      const Value count = orUnknown(
          compute("+", items->items[0], compute("*", items->items[2], round)), loop["left"]);
      for (const Value &limit :
           {compute(">=", round, numberOf(0)), compute("<", count, items->items[1])})
        if (limit)
          assume(limit, true);
      assign(loop["left"], count);
    } else {
      escape(items, loop);
      assign(loop["left"], unknown(loop["left"]));
    }
    execute(body);
    for (const auto &[slot, value] : state.slots)
      before.slots.try_emplace(slot, value);
    state = std::move(before);
    forgetAssigned(loop);
  }
  execute(loop["alternative"]);
}

} // namespace cuvet::python
