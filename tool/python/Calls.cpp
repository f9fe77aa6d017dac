// Calls of the module's own functions, and of Python's.
#include "tool/python/Interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cuvet::python {
namespace {

using llvm::StringRef;

constexpr std::size_t mostNestedCalls = 12;
constexpr double longestRange = 4;

Value rangeOf(const Arguments &arguments) {
  const bool hasStart = arguments.positional.size() > 1;
  const Value start = hasStart ? asNumber(arguments.at(0)) : numberOf(0);
  const Value end = asNumber(arguments.at(hasStart));
  const Value stride = arguments.at(2) ? asNumber(arguments.at(2)) : numberOf(1);
  if (!start || !end || !stride || stride->symbol == "-" || stride->constant.value_or(1) < 1)
    return nullptr;
  if (!start->constant || !end->constant || stride->code != "1" ||
      *end->constant - *start->constant > longestRange)
    return make({.kind = Kind::Function, .symbol = "range", .items = {start, end, stride}});
  std::vector<Value> items;
  while (*start->constant + items.size() < *end->constant)
    items.push_back(numberOf(*start->constant + items.size()));
  return sequenceOf(std::move(items));
}

} // namespace

Value Arguments::at(std::size_t position, StringRef name) const {
  const auto found = named.find(name);
  return position < positional.size() ? positional[position]
         : found != named.end()       ? found->second
                                      : nullptr;
}

Value Interpreter::call(Node node) {
  const Node function = node["function"];
  const StringRef method = function["attribute"].text();
  const Value subject = evaluate(method.empty() ? function : function["object"]);
  Arguments arguments{.call = node};
  const Node list = node["arguments"];
  for (const Node part : list.kind() == "argument_list" ? list.parts() : std::vector{list}) {
    const bool isSplat = part.kind().ends_with("_splat");
    const bool isNamed = part.kind() == "keyword_argument";
    const Value value = evaluate(isNamed ? part["value"] : isSplat ? part.first() : part);
    if (isNamed) {
      arguments.named[part["name"].text().str()] = value;
    } else if (isSplat && value->kind == Kind::Dictionary) {
      for (std::size_t key = 0; key < value->items.size(); key += 2)
        arguments.named[value->items[key]->text.bytes] = value->items[key + 1];
    } else if (arguments.isOpen || (isSplat && value->kind != Kind::Sequence)) {
      arguments.isOpen = true;
      escape(value, part);
    } else {
      llvm::append_range(arguments.positional, isSplat ? value->items : std::vector{value});
    }
  }

  Value result;
  if (method.empty())
    result = apply(subject, arguments);
  else if (subject->kind == Kind::String)
    result = callOnString(subject, method, arguments);
  else if (subject->kind == Kind::Kernel)
    result = callKernel(subject, method, arguments);
  else if (subject->kind == Kind::Module)
    result = method == "get_function" ? kernelOf(subject, arguments.at(0, "name"), node) : nullptr;
  else if (subject->kind == Kind::Sequence || subject->kind == Kind::Dictionary)
    result = callOnContainer(subject, method, arguments);
  else if (isCompiler(method))
    result = compile(method, arguments);
  else if (const Value known = callOnArray(subject, method, arguments))
    result = known;
  else
    result = apply(attribute(subject, method, function), arguments);
  if (!result)
    for (const Value &argument :
         llvm::concat<Value>(arguments.positional, llvm::make_second_range(arguments.named))) {
      // A timer or the like calls it here, where more is known than at the module's end.
      if (argument->kind == Kind::Function && argument->node &&
          argument->node["parameters"].parts().empty())
        branch(
            asNumber(unknown(node)), [&] { escape(invoke(argument, {.call = node}), node); }, [] {},
            node);
      else
        escape(argument, node);
    }
  return result;
}

Value Interpreter::apply(const Value &callee, const Arguments &arguments) {
  if (callee->kind == Kind::Kernel)
    return callKernel(callee, "", arguments);
  if (callee->kind == Kind::Function && callee->node)
    return invoke(callee, arguments);
  if (callee->kind == Kind::Class || (callee->kind == Kind::Unknown && callee->owner)) {
    const bool isNew = callee->kind == Kind::Class;
    const Value instance =
        isNew ? make({.id = unknown(arguments.call)->id, .owner = callee}) : callee;
    const Value method = attribute(instance, isNew ? "__init__" : "__call__", arguments.call);
    const Value result = method->kind == Kind::Function ? invoke(method, arguments) : nullptr;
    // The fields of a record only default to what its class says.
    if (isNew && callee->symbol == "dataclass")
      for (const Node statement : callee->node["body"].parts())
        if (const Node field = statement.first()["left"]; statement.first()["type"]) {
          const Value given = arguments.at(-1, field.text());
          if (given || arguments.isOpen || !arguments.positional.empty())
            state.slots[std::to_string(instance->id) + "." + field.text().str()] =
                orUnknown(given, field);
        }
    return isNew ? instance : result;
  }
  const StringRef written = arguments.call["function"].text();
  const StringRef path = callee->kind == Kind::Import ? StringRef(callee->code) : written;
  const StringRef name = path.substr(path.rfind('.') + 1);
  if (isCompiler(name))
    return compile(name, arguments);
  if (callee->kind != Kind::Import || arguments.isOpen)
    return nullptr;
  if (path == "sys.exit" || path == "exit" || path == "quit")
    state.isLive = false;
  const bool isLibrary =
      llvm::is_contained({"numpy", "cupy", "pycuda", "torch"}, path.split('.').first);
  if (const Value array = isLibrary ? createArray(path, arguments) : nullptr)
    return array;
  return isLibrary || path == name ||
                 llvm::is_contained({"math", "textwrap", "string", "ctypes", "triton"},
                                    path.split('.').first)
             ? callBuiltin(name, arguments)
             : nullptr;
}

Value Interpreter::invoke(const Value &function, Arguments arguments) {
  const Node definition = function->node;
  if (running.size() >= mostNestedCalls || !running.insert(definition.begin()).second) {
    passedOn.insert(definition.begin());
    return nullptr;
  }
  called.insert(definition.begin());
  if (function->owner && function->symbol != "staticmethod")
    arguments.positional.insert(arguments.positional.begin(), function->owner);
  const unsigned inner = newSymbol("", definition.begin());
  symbols[inner].outer = function->scope;
  const llvm::SaveAndRestore inside(scope, inner);
  const bool isUncalled = arguments.call.begin() == definition.begin() ||
                          arguments.call.kind() == "function_definition";
  std::size_t position = 0;
  for (const Node parameter : definition["parameters"].parts()) {
    Node name = parameter;
    while (name && name.kind() != "identifier")
      name = name.first();
    Value value;
    if (parameter.text().starts_with("*")) {
      const auto rest = llvm::ArrayRef(arguments.positional)
                            .drop_front(std::min(position, arguments.positional.size()));
      if (!arguments.isOpen && !parameter.text().starts_with("**"))
        value = sequenceOf(rest);
      position = arguments.positional.size();
    } else if (name) {
      value = arguments.at(position++, name.text());
    }
    if (!value && parameter["value"] && !arguments.isOpen)
      value = evaluate(parameter["value"]);
    // A parameter with a default is seldom meant to take just any value.
    if (name)
      store(name, value ? value
                        : unknown(name, isUncalled && !parameter["value"]
                                            ? "parameter of " + std::to_string(inner)
                                            : ""));
  }

  const std::size_t known = state.guards.size();
  auto outer = std::exchange(returns, {});
  Value result = make({.kind = Kind::None});
  if (definition.kind() == "lambda")
    result = evaluate(definition["body"]);
  else
    execute(definition["body"]);
  for (auto &[left, value] : llvm::reverse(returns)) {
    const auto since = llvm::ArrayRef(left.guards).drop_front(std::min(known, left.guards.size()));
    const Value condition =
        since.empty() ? asNumber(unknown(arguments.call))
                      : make({.kind = Kind::Number, .code = "(" + llvm::join(since, " && ") + ")"});
    result = state.isLive ? merge(condition, value, result, arguments.call) : value;
    state = merge(condition, std::move(left), std::move(state), arguments.call);
  }
  returns = std::move(outer);
  running.erase(definition.begin());
  // Only a closure needs the variables any longer.
  if (const StringRef body = definition["body"].text();
      !body.contains("def ") && !body.contains("lambda"))
    state.slots.erase(state.slots.lower_bound(std::to_string(inner) + ":"),
                      state.slots.lower_bound(std::to_string(inner) + ";"));
  // One that only raises is overridden somewhere, and a generator's results are not followed.
  const bool isLost = !std::exchange(state.isLive, true) || definition.text().contains("yield");
  return isLost ? unknown(arguments.call) : result;
}

Value Interpreter::callBuiltin(StringRef name, const Arguments &arguments) {
  const Node node = arguments.call;
  Value first = arguments.at(0);
  if (name == "dict" || name == "locals" || name == "globals") {
    Object made{.kind = Kind::Dictionary};
    const std::string prefix = std::to_string(name == "locals" ? scope : 0) + ":";
    for (const auto &[slot, value] : state.slots)
      if (name != "dict" && slot.starts_with(prefix))
        made.items.insert(made.items.end(), {stringOf({slot.substr(prefix.size()), 0}), value});
    for (const auto &[key, value] : arguments.named)
      made.items.insert(made.items.end(), {stringOf({key, 0}), value});
    return first ? nullptr : make(std::move(made));
  }
  if (!first)
    return nullptr;
  if (name == "range" || name == "xrange")
    return rangeOf(arguments);
  if (name == "str")
    return stringOf(spell(first, {.origin = node.begin()}));
  if (first->kind == Kind::String)
    return name == "dedent" ? stringOf(dedent(first->text)) : name == "Template" ? first : nullptr;
  if (name == "tuple" || name == "list")
    return first->kind == Kind::Sequence || first->kind == Kind::Shape ? first : nullptr;
  if (name == "len")
    return first->kind == Kind::Sequence || first->kind == Kind::Shape
               ? rankOf(first, node)
               : subscript(orUnknown(shapeOf(first), node), numberOf(0), node);
  // It may fetch any kernel that the object has.
  if (name == "getattr")
    for (const auto &[slot, value] : state.slots)
      if (slot.starts_with(std::to_string(first->id) + "."))
        escape(value, node);
  if (const Value second = arguments.at(1); name == "divmod" && second)
    return sequenceOf({orUnknown(compute("//", first, second), node),
                       orUnknown(compute("%", first, second), node)});
  if (name == "zip") {
    std::vector<Value> rows;
    for (const Value &list : arguments.positional) {
      const Value items = sidesOf(list, node);
      if (!items)
        return nullptr;
      rows.resize(&list == &arguments.positional.front()
                      ? items->items.size()
                      : std::min(rows.size(), items->items.size()),
                  sequenceOf({}));
      for (auto [row, item] : llvm::zip(rows, items->items))
        row = binary("+", row, sequenceOf({item}), node);
    }
    return sequenceOf(std::move(rows));
  }
  if (name == "prod")
    return sizeOf(first, node);
  if ((name == "min" || name == "max") && arguments.positional.size() > 1 &&
      arguments.named.empty() && arguments.call["function"].kind() == "identifier") {
    Value result = first;
    for (const Value &other : llvm::drop_begin(arguments.positional))
      result = compute(name, result, other);
    return result;
  }
  if (const Value second = arguments.at(1); name == "cdiv")
    return compute("//", compute("-", compute("+", first, second), numberOf(1)), second);
  if (llvm::is_contained({"int32", "int64", "uint32", "uint64", "intc", "uintc", "int_", "intp",
                          "uintp", "c_int", "c_void_p"},
                         name))
    name = "int";
  if (llvm::is_contained({"float32", "float64", "double"}, name))
    name = "float";
  // It may be an address.
  if (name == "int" && (first->kind == Kind::Array || first->kind == Kind::Unknown))
    return first;
  return arguments.positional.size() == 1 ? compute(name, first) : nullptr;
}

Value Interpreter::callOnContainer(const Value &container, StringRef method,
                                   const Arguments &arguments) {
  const Value first = arguments.at(0);
  if (method == "copy")
    return make(*container);
  if (method == "get" && first)
    if (Value entry = entryOf(container, keyOf(first)))
      return entry;
  if (first && (method == "append" ||
                ((method == "extend" || method == "update") && first->kind == container->kind))) {
    Object changed = *container;
    llvm::append_range(changed.items, method == "append" ? std::vector{first} : first->items);
    mutate(container, make(std::move(changed)));
    return make({.kind = Kind::None});
  }
  escape(container, arguments.call);
  if (!llvm::is_contained({"get", "items", "keys", "values", "index", "count"}, method))
    mutate(container, unknown(arguments.call));
  return nullptr;
}

} // namespace cuvet::python
