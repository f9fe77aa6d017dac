// Writes a launch from Python as a C++ function. What Python does not know, the function takes as
// a parameter or from a call without a body, so the engine treats it as it does any library code.
#include "tool/python/Interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace cuvet::python {
namespace {

using llvm::formatv;
using llvm::StringRef;

constexpr std::size_t mostLaunches = 200;
constexpr std::size_t longestName = 32;

/// `py__parameter<I, F>::py__type` is the type of a kernel's parameter. `py__item` has the bytes of
/// the number that a pointer leads to, and is 0 for any other type.
constexpr StringRef helpers = R"(
template <int py__I, class py__F> struct py__parameter { typedef int py__type; };
template <class py__A, class... py__R> struct py__parameter<0, void(py__A, py__R...)> { typedef py__A py__type; };
template <int py__I, class py__A, class... py__R>
struct py__parameter<py__I, void(py__A, py__R...)> : py__parameter<py__I - 1, void(py__R...)> {};
template <class py__A, bool = __is_arithmetic(py__A)> constexpr int py__number = 0;
template <class py__A> constexpr int py__number<py__A, true> = sizeof(py__A);
template <class py__A> constexpr int py__item = 0;
template <class py__A> constexpr int py__item<py__A *> = py__number<py__A>;
template <class py__A> py__A py__unknown();
void py__fill(void *);
template <class py__A> py__A py__or(py__A py__given, long long py__value) {
  if constexpr (__is_integral(py__A)) return (py__A)py__value; else return py__given;
}
)";

std::optional<std::string> dimensionsOf(const Value &shape) {
  std::vector<std::string> sides;
  for (const Value &side : shape->kind == Kind::Sequence ? shape->items : std::vector{shape}) {
    const Value number = asNumber(side);
    if (!number || (shape->kind != Kind::Sequence && shape->kind != Kind::Number))
      return std::nullopt;
    sides.push_back("(long long)" + number->code);
  }
  return sides.empty() || sides.size() > 3 ? std::nullopt : std::optional(llvm::join(sides, ", "));
}

} // namespace

/// Gives the declarations of the symbols in some code, and the tests that they have passed.
std::string Interpreter::declareSizes(const std::string &code, const std::set<unsigned> &direct,
                                      std::string &parameters) {
  std::set<unsigned> used = symbolsIn(code);
  std::string tests;
  std::vector<std::string> guards = state.guards;
  while (std::erase_if(guards, [&](const std::string &guard) {
           const std::set<unsigned> own = symbolsIn(guard);
           if (llvm::none_of(own, [&](unsigned id) { return used.contains(id); }))
             return false;
           used.insert(own.begin(), own.end());
           tests += "if (!" + guard + ") return;\n";
           return true;
         }) != 0) {
  }
  // Sizes of different families may be related out of sight, so only those of one are parameters.
  std::string family;
  for (const unsigned id : direct)
    family = family.empty() ? symbols[id].family : family;
  std::string declarations;
  for (const unsigned id : used) {
    if (!family.empty() && symbols[id].family == family)
      parameters += ", long long " + symbolName(id);
    else
      declarations += "long long " + symbolName(id) + " = py__unknown<long long>();\n";
    if (symbols[id].family.starts_with("si"))
      declarations += "if (" + symbolName(id) + " < 0) return;\n";
  }
  return declarations + tests;
}

void Interpreter::write(const Launch &launch) {
  const std::string &kernel = launch.kernel->code;
  const unsigned origin = launch.call.begin();
  // Of a tuple from out of sight, the items that Python has used must keep their identity.
  const auto itemsOf = [&](const Value &shape) {
    std::vector<Value> items;
    for (const char *axis : {"[0", "[1", "[2"})
      if (const auto item = memory.find(std::to_string(shape->id) + axis); item != memory.end())
        items.push_back(item->second);
    return items.empty() ? shape : sequenceOf(std::move(items));
  };
  const std::optional<std::string> grid = dimensionsOf(itemsOf(launch.grid));
  const std::optional<std::string> block = dimensionsOf(itemsOf(launch.block));
  const Value shared = launch.shared ? asNumber(launch.shared) : numberOf(0);
  std::string sizes =
      grid.value_or("") + " " + block.value_or("") + " " + (shared ? shared->code : "");
  std::string key = formatv("{0} {1} {2}", origin, kernel, llvm::join(state.guards, " "));
  for (const Value &argument : launch.arguments) {
    sizes += " " + (argument->kind == Kind::Number ? argument->code : "");
    key += " " + keyOf(argument);
  }
  Compiled &target = compiled[launch.kernel->id];
  if (!shared || target.launches.size() >= mostLaunches) {
    escape(launch.kernel, launch.call);
    return;
  }
  // A shape that is not a tuple in sight may have more axes than the engine gives it.
  if (!grid || !block || !dimensionsOf(launch.grid) || !dimensionsOf(launch.block))
    escape(launch.kernel, launch.call);
  if (!target.launches.insert(key + sizes).second)
    return;

  // An array's length is of use only if it is in terms that the launch has too.
  const std::set<unsigned> direct = symbolsIn(sizes);
  std::set<unsigned> passed = direct;
  for (const Value &argument : launch.arguments)
    if (argument->kind == Kind::Unknown || argument->kind == Kind::Import)
      passed.insert(argument->id);

  // A kernel may take each complex element for two of its own.
  const bool hasPairs = module.text().contains("complex");
  std::string parameters;
  Text body;
  const auto add = [&](const std::string &code) { body += Text(code, origin); };
  std::vector<std::string> names;
  std::map<unsigned, std::string> arrays;
  std::set<std::string> &assumptions = target.unit.assumptions[kernel];
  for (const auto &[index, argument] : llvm::enumerate(launch.arguments)) {
    const bool hasName = argument->kind == Kind::Unknown || argument->kind == Kind::Array ||
                         argument->kind == Kind::Import;
    const bool isShort = hasName && symbols[argument->id].name.size() <= longestName;
    const std::string written =
        isShort ? symbols[argument->id].name : formatv("argument {0}", index + 1).str();
    const std::string type = formatv("py__parameter<{0}, decltype({1})>::py__type", index, kernel);
    const std::string name = symbolName(newSymbol(written, origin));
    const std::string given = symbolName(newSymbol(written, origin));
    names.push_back(name);
    if (const auto same = hasName ? arrays.find(argument->id) : arrays.end();
        same != arrays.end()) {
      add(formatv("{0} {1} = ({0}){2};\n", type, name, same->second));
      continue;
    }
    if (hasName)
      arrays[argument->id] = name;
    parameters += formatv(", {0} {1}", type, given);

    const Value shape = shapeOf(argument);
    const bool isPlain = shape && (argument->itemSize != 0 || !hasPairs) &&
                         !memory.contains(std::to_string(argument->id) + ".<strided>");
    const Value size = isPlain ? asNumber(sizeOf(shape, launch.call)) : nullptr;
    const std::set<unsigned> lengths = symbolsIn(size ? size->code : "");
    const bool isMade = size && argument->itemSize != 0 && argument->owner &&
                        argument->owner->kind == Kind::Sequence;
    const bool isSized = isMade || (size && std::ranges::includes(passed, lengths));
    // Whether an unknown is a pointer or a number, only the kernel can say.
    const Value number = asNumber(argument);
    add(formatv("{0} {1} = {2};\n", type, name, given));
    if (argument->kind == Kind::None || argument->constant) {
      add(formatv("{1} = ({0})({2});\n", type, name, number ? number->code : "0"));
    } else if (number && !isSized) {
      add(formatv("{0} = py__or({0}, {1});\n", name, number->code));
      sizes += " " + number->code;
    } else if (isSized) {
      const std::string item = argument->itemSize != 0 ? std::to_string(argument->itemSize)
                                                       : formatv("py__item<{0}>", type).str();
      body += Text(formatv("if (__is_pointer({0}) && {2} != 0) {{ cudaMalloc((void **)&{1}, (long "
                           "long){3} * {2}); py__fill(*(void **)&{1}); }\n",
                           type, name, item, size->code)
                       .str(),
                   symbols[argument->id].origin);
      sizes += " " + size->code;
      if (argument->itemSize == 0)
        assumptions.insert(
            formatv("'{0}' has the type of element that the kernel declares", written));
      if (!isMade)
        assumptions.insert("separate pointers do not overlap");
    }
  }
  const std::string declarations = declareSizes(sizes, direct, parameters);
  const std::string gridName = symbolName(newSymbol("grid", origin));
  const std::string blockName = symbolName(newSymbol("block", origin));
  for (const auto &[name, sides] : {std::pair(gridName, grid), std::pair(blockName, block)})
    add(formatv("dim3 {0} = {1};\n", name, sides ? "dim3(" + *sides + ")" : "py__unknown<dim3>()"));
  if (module.text().contains_insensitive("max_dynamic_shared_size_bytes"))
    add(formatv("cudaFuncSetAttribute({0}, cudaFuncAttributeMaxDynamicSharedMemorySize, {1});\n",
                kernel, shared->code));

  if (!std::exchange(target.unit.hasLaunchers, true))
    target.unit.text += Text(helpers, origin);
  target.launched.insert(kernel);
  const std::string function = symbolName(newSymbol(launch.call["function"].text(), origin));
  Text &text = target.unit.text;
  text += Text(
      formatv("void {0}({1}) {{\n{2}", function, StringRef(parameters).ltrim(", "), declarations)
          .str(),
      origin);
  text += body;
  // The launch spans what Python calls.
  const std::size_t start = text.bytes.size();
  text += Text(formatv("{0}<<<{1}, {2}, {3}>>>({4});\n}\n", kernel, gridName, blockName,
                       shared->code, llvm::join(names, ", "))
                   .str(),
               std::max(launch.call["function"].end(), origin + 1) - 1);
  text.origins[start] = origin;
}

} // namespace cuvet::python
