// Python's expressions, other than strings and calls.
#include "tool/python/Interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cuvet::python {
namespace {

using llvm::StringRef;

constexpr std::size_t longestString = 1U << 22U;
constexpr std::size_t mostItems = 4096;

Value numberFrom(Node literal) {
  std::string digits = literal.text().str();
  std::erase(digits, '_');
  std::int64_t whole = 0;
  double real = 0;
  if (literal.kind() == "integer")
    return StringRef(digits).getAsInteger(0, whole) ? nullptr : numberOf(whole);
  return StringRef(digits).getAsDouble(real) ? nullptr : numberOf(real, true);
}

/// An index or a bound of a slice, if it is a constant.
std::optional<std::size_t> positionIn(const Value &sequence, const Value &index) {
  if (!index->constant)
    return std::nullopt;
  const double size = sequence->items.size();
  return std::clamp(*index->constant + (*index->constant < 0 ? size : 0), 0.0, size);
}

} // namespace

Value Interpreter::evaluate(Node node) {
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  const Value value = node && step(node) ? evaluateKind(node) : nullptr;
  const bool isHuge =
      value && (value->text.bytes.size() > longestString || value->items.size() > mostItems);
  steps += value ? value->text.bytes.size() / 64 : 0;
  return orUnknown(isHuge ? nullptr : value, node);
}

Value Interpreter::evaluateKind(Node node) {
  const StringRef kind = node.kind();
  if (kind == "identifier")
    return variable(node);
  if (kind == "integer" || kind == "float")
    return numberFrom(node);
  if (kind == "true" || kind == "false")
    return make({.kind = Kind::Number,
                 .code = kind == "true" ? "1" : "0",
                 .symbol = node.text().str(),
                 .constant = kind == "true"});
  if (kind == "none")
    return make({.kind = Kind::None});
  if (kind == "string" || kind == "concatenated_string")
    return literal(node);
  if (kind == "call")
    return call(node);
  if (kind == "parenthesized_expression")
    return evaluate(node.first());
  if (kind == "attribute")
    return attribute(evaluate(node["object"]), node["attribute"].text(), node);
  if (llvm::is_contained({"tuple", "list", "expression_list", "dictionary"}, kind))
    return collection(node);
  if (kind.ends_with("_comprehension") || kind == "generator_expression")
    return comprehension(node);
  if (kind == "unary_operator")
    return compute(node["operator"].text(), evaluate(node["argument"]));
  if (kind == "not_operator" || kind == "comparison_operator")
    return test(node);
  if (kind == "lambda") {
    functions.push_back(make({.kind = Kind::Function, .node = node, .scope = scope}));
    return functions.back();
  }
  if (kind == "subscript") {
    const Value object = evaluate(node["value"]);
    const bool isSlice = node["subscript"].kind() == "slice";
    const Value index = isSlice ? unknown(node) : evaluate(node["subscript"]);
    return node.parts().size() == 2 ? subscript(object, index, node) : nullptr;
  }
  if (kind == "binary_operator" || kind == "augmented_assignment") {
    const Value left = evaluate(node["left"]);
    const Value result = orUnknown(
        binary(node["operator"].text().rtrim('='), left, evaluate(node["right"]), node), node);
    // An array is changed in place.
    if (kind == "augmented_assignment" && left->kind != Kind::Array)
      assign(node["left"], result);
    return result;
  }
  if ((kind == "assignment" && node["right"]) || kind == "named_expression") {
    const bool isStatement = kind == "assignment";
    const Value value = evaluate(node[isStatement ? "right" : "value"]);
    assign(node[isStatement ? "left" : "name"], value);
    return value;
  }
  const std::vector<Node> parts = node.parts();
  if ((kind == "conditional_expression" && parts.size() == 3) || kind == "boolean_operator") {
    // `a or b` is `a if a else b`, and `a and b` is `b if a else a`.
    const bool isChoice = parts.size() == 3;
    const bool isAnd = node["operator"].text() == "and";
    const Value condition = test(parts[isChoice ? 1 : 0]);
    Value yes;
    Value no;
    branch(
        condition, [&] { yes = evaluate(isAnd ? parts.back() : parts.front()); },
        [&] { no = evaluate(isAnd ? parts.front() : parts.back()); }, node);
    return yes && no ? merge(condition, yes, no, node) : yes ? yes : no;
  }
  for (const Node part : parts)
    escape(evaluate(part), part);
  return nullptr;
}

Value Interpreter::test(Node node) {
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  const StringRef kind = step(node) ? node.kind() : "";
  Value result;
  if (kind == "parenthesized_expression") {
    result = test(node.first());
  } else if (kind == "not_operator") {
    result = compute("not", test(node["argument"]));
  } else if (kind == "boolean_operator") {
    const Value left = test(node["left"]);
    result = compute(node["operator"].text(), left, test(node["right"]));
  } else if (kind == "comparison_operator") {
    const std::vector<Node> parts = node.parts();
    Value left = evaluate(parts.front());
    for (const auto &[before, after] : llvm::zip(parts, llvm::drop_begin(parts))) {
      const StringRef between =
          node.text().slice(before.end() - node.begin(), after.begin() - node.begin());
      const Value right = evaluate(after);
      const Value link = asNumber(orUnknown(compare(between.trim(" \t\r\n\\"), left, right), node));
      result = result ? asNumber(orUnknown(compute("and", result, link), node)) : link;
      left = right;
    }
  } else if (const Value value = evaluate(node); value->kind == Kind::None) {
    result = numberOf(0);
  } else if (value->kind == Kind::Sequence) {
    result = numberOf(!value->items.empty());
  } else {
    result = asNumber(value);
  }
  return result ? result : asNumber(unknown(node));
}

Value Interpreter::compare(StringRef operation, const Value &left, const Value &right) {
  if (operation == "is not" || operation == "not in")
    return compute("not", compare(operation == "is not" ? "is" : "in", left, right));
  if (operation == "is")
    return right->kind != Kind::None || left->kind == Kind::Unknown || left->kind == Kind::Import
               ? nullptr
               : numberOf(left->kind == Kind::None);
  if (operation == "in") {
    Value any = right->kind == Kind::Sequence ? numberOf(0) : nullptr;
    for (const Value &item : right->items)
      any = compute("or", any, compare("==", left, item));
    return any;
  }
  if ((left->kind == Kind::Shape || right->kind == Kind::Shape) &&
      (operation == "==" || operation == "!=")) {
    const Value same = make({.kind = Kind::Number,
                             .code = symbolName(newSymbol("", 0)),
                             .symbol = "same shape",
                             .items = {left, right}});
    return operation == "==" ? same : compute("not", same);
  }
  if (left->kind == Kind::String && right->kind == Kind::String &&
      (operation == "==" || operation == "!=") && symbolsIn(keyOf(left) + keyOf(right)).empty())
    return numberOf((keyOf(left) == keyOf(right)) == (operation == "=="));
  return llvm::is_contained({"<", "<=", ">", ">=", "==", "!="}, operation)
             ? compute(operation, left, right)
             : nullptr;
}

Value Interpreter::binary(StringRef operation, const Value &left, const Value &right, Node node) {
  if (operation == "%" && left->kind == Kind::String) {
    Arguments arguments{.positional =
                            right->kind == Kind::Sequence ? right->items : std::vector{right},
                        .call = node};
    for (std::size_t key = 0; right->kind == Kind::Dictionary && key < right->items.size();
         key += 2)
      arguments.named[right->items[key]->text.bytes] = right->items[key + 1];
    return format(left, "%", arguments);
  }
  if (operation == "+" && (left->kind == Kind::String || right->kind == Kind::String)) {
    const auto textOf = [&](const Value &part, Node written) {
      return part->kind == Kind::String ? part->text : spell(part, {.origin = written.begin()});
    };
    return stringOf(textOf(left, node["left"]) += textOf(right, node["right"]));
  }
  if (operation == "+" && left->kind == Kind::Sequence && right->kind == Kind::Sequence) {
    std::vector<Value> items = left->items;
    llvm::append_range(items, right->items);
    return sequenceOf(std::move(items));
  }
  escape(left, node);
  escape(right, node);
  const bool isWhole = dividesWholly && operation == "/" && !left->isFloat && !right->isFloat;
  return compute(isWhole ? "//" : operation, left, right);
}

Value Interpreter::collection(Node node) {
  Object made{.kind = node.kind() == "dictionary" ? Kind::Dictionary : Kind::Sequence};
  bool isKnown = true;
  for (const Node part : node.parts())
    if (part.kind() == "pair") {
      made.items.insert(made.items.end(), {evaluate(part["key"]), evaluate(part["value"])});
    } else if (part.kind().ends_with("_splat")) {
      const Value more = evaluate(part.first());
      isKnown &= more->kind == made.kind;
      llvm::append_range(made.items, more->items);
    } else {
      isKnown &= made.kind == Kind::Sequence;
      made.items.push_back(evaluate(part));
    }
  const Value value = make(std::move(made));
  if (!isKnown)
    escape(value, node);
  return isKnown ? value : nullptr;
}

Value Interpreter::comprehension(Node node) {
  const std::vector<Node> parts = node.parts();
  const Node body = node["body"];
  const Value items = evaluate(parts.size() > 1 ? parts[1]["right"] : Node());
  const unsigned inner = newSymbol("", node.begin());
  symbols[inner].outer = scope;
  const llvm::SaveAndRestore inside(scope, inner);
  if (parts.size() != 2 || items->kind != Kind::Sequence || node.kind() == "set_comprehension") {
    escape(items, node);
    for (const Node clause : llvm::drop_begin(parts))
      assign(clause["left"], unknown(clause["left"]));
    escape(evaluate(body), node);
    return nullptr;
  }
  Object made{.kind = body.kind() == "pair" ? Kind::Dictionary : Kind::Sequence};
  for (const Value &item : items->items) {
    assign(parts[1]["left"], item);
    for (const Node part : body.kind() == "pair" ? body.parts() : std::vector{body})
      made.items.push_back(evaluate(part));
  }
  return make(std::move(made));
}

Value Interpreter::attribute(const Value &object, StringRef name, Node node) {
  if (object->kind == Kind::Import)
    return imported(object->code + "." + name.str(), node);
  if (object->kind != Kind::Unknown && object->kind != Kind::Array && object->kind != Kind::Class) {
    // A kernel's other attributes only describe it.
    if (object->kind == Kind::Module || name.starts_with("prepared") || name == "kernel")
      escape(object, node);
    return unknown(node);
  }
  const std::string slot = std::to_string(object->id) + "." + name.str();
  if (const auto found = state.slots.find(slot); found != state.slots.end())
    return found->second;
  for (Value type = object->kind == Kind::Class ? object : object->owner;
       type && type->kind == Kind::Class; type = type->owner)
    for (const char *separator : {".", ":"})
      if (const auto found = state.slots.find(std::to_string(type->id) + separator + name.str());
          found != state.slots.end()) {
        Object member = *found->second;
        if (member.kind != Kind::Function || member.symbol == "staticmethod")
          return found->second;
        member.owner = object;
        return member.symbol == "property" ? invoke(make(member), {.call = node}) : make(member);
      }
  const Value known = arrayAttribute(object, name, node);
  return known ? known : remembered(slot, node);
}

Value Interpreter::subscript(const Value &object, const Value &index, Node node) {
  const Node slice = node["subscript"];
  if (const Value sides = object->kind == Kind::Shape ? sidesOf(object, node) : nullptr)
    return subscript(sides, index, node);
  if (object->kind == Kind::Shape && index->constant)
    return sideOf(object, *index->constant, node);
  if (const Value end = evaluate(slice.text().starts_with(":") ? slice.first() : Node());
      slice.text().count(':') == 1 && end->constant) {
    const double count = end->constant.value_or(0);
    std::vector<Value> items;
    if (object->kind == Kind::Sequence)
      return sequenceOf(
          llvm::ArrayRef(object->items).take_front(positionIn(object, end).value_or(0)));
    while (object->kind == Kind::Shape && items.size() < std::min(count, 8.0))
      items.push_back(sideOf(object, items.size(), node));
    if (!items.empty())
      return sequenceOf(std::move(items));
  }
  if (object->kind == Kind::Sequence)
    if (const auto position = positionIn(object, index);
        position && *position < object->items.size())
      return object->items[*position];
  if (object->kind == Kind::Dictionary)
    if (Value entry = entryOf(object, keyOf(index)))
      return entry;
  escape(object, node);
  if (object->kind != Kind::Unknown && object->kind != Kind::Import)
    return nullptr;
  const std::string slot = std::to_string(object->id) + "[" + keyOf(index);
  const auto found = state.slots.find(slot);
  return found != state.slots.end() ? found->second : remembered(slot, node);
}

} // namespace cuvet::python
