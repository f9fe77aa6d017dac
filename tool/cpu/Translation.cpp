#include "tool/cpu/Translation.h"

#include "checks/finding/Finding.h"
#include "tool/cpu/Variables.h"

namespace cuvet::cpu {
namespace {

using llvm::is_contained;
using llvm::StringRef;

class Translator {
public:
  explicit Translator(const std::string &text) : unit(text) {}

  std::string translate() {
    for (Position at = 0; at < unit.size(); ++at) {
      dropQualifier(at);
      describeKernelPointer(at);
    }
    for (const Declaration &declaration : declarationsIn(unit))
      translate(declaration);
    for (Position at = 0; at < unit.size(); ++at)
      translateLaunch(at);
    return unit.changed();
  }

private:
  void dropQualifier(Position at) {
    const StringRef text = unit[at];
    if (is_contained({"__host__", "__device__", "__shared__", "__constant__", "__managed__"},
                     text) ||
        (text == "__noinline__" && !is_contained({"(", ",", "::"}, unit[at - 1])))
      unit.replace(at, "");
    else if (text == "__global__")
      // The device knows a kernel by the address of the function that prepares its launch.
      unit.replace(at, "__attribute__((noipa))");
  }

  /// A kernel that is cast to `void *` loses its type, which a launch by address needs.
  void describeKernelPointer(Position at) {
    if (unit[at] != "void" || unit[at + 1] != "*" ||
        unit.token(at).file.starts_with("\"/usr/include/"))
      return;
    const Position open = at - (unit[at - 1] == "const" ? 2 : 1);
    const bool isCast =
        (unit[open] == "(" && unit[at + 2] == ")" &&
         (!unit.token(open - 1).isWord || unit[open - 1] == "return")) ||
        (unit[open] == "<" && unit[open - 1] == "reinterpret_cast" && unit[at + 2] == ">");
    const Position first = at + (unit[at + 3] == "(" ? 4 : 3);
    Position end = first + (unit[first] == "&" ? 1 : 0);
    while (unit.token(end).isWord && unit[end + 1] == "::")
      end += 2;
    if (!isCast || !unit.token(end).isWord || is_contained({"__null", "nullptr"}, unit[end]))
      return;
    end = unit[end + 1] == "<" ? unit.afterAngles(end + 1) : end + 1;
    const auto endsOperand = [&](Position next) {
      return is_contained({",", ")", ";", "}"}, unit[next]);
    };
    if (endsOperand(end) && (first == at + 3 || endsOperand(end + 1))) {
      unit.prepend(first, "::__cuvet::described(");
      unit.append(end - 1, ")");
    }
  }

  void translate(const Declaration &declaration) {
    const bool isInDeviceMemory = declaration.has("__device__") ||
                                  declaration.has("__constant__") || declaration.has("__managed__");
    if (declaration.definesFunction()) {
      translateBody(declaration);
    } else if (declaration.has("__shared__") && !declaration.parameters) {
      for (auto &[name, binding] : translateShared(unit, declaration))
        sharedOfFile[name] = std::move(binding);
    } else if (isInDeviceMemory && !declaration.parameters && !declaration.isTemplate) {
      registerSymbols(unit, declaration, false);
    }
    if (const auto bounds = declaration.words.find("__launch_bounds__");
        bounds != declaration.words.end())
      unit.erase(bounds->second, unit.after(bounds->second + 1));
  }

  void translateBody(const Declaration &function) {
    const bool isKernel = function.has("__global__");
    const bool isForDevice = function.isForDevice();
    std::vector<Position> scopes;
    Bindings bindings;
    for (Position at = function.body; at < function.last; ++at) {
      if (is_contained({"{", "}", ";", ":"}, unit[at - 1]) && unit.token(at).isWord)
        translateStatement(function, at, unit.token(scopes.back()).partner);
      if (unit[at] == "{")
        scopes.push_back(at);
      else if (unit[at] == "}" && scopes.size() > 1)
        scopes.pop_back();
      if (isForDevice && is_contained({"asm", "__asm__", "__asm"}, unit[at]))
        translateAssembly(at);
      if (isKernel && is_contained({"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"}, unit[at]))
        unit.replace(at, unit[at] == "__PRETTY_FUNCTION__" ? "__cuvet_signature" : "__cuvet_name");
      if (const auto shared = sharedOfFile.find(unit[at]);
          isForDevice && shared != sharedOfFile.end())
        bindings.insert(*shared);
    }
    if (!isForDevice)
      return;
    std::string arguments;
    std::string references;
    const auto parameters =
        declaredNames(unit, function.parameters + 1, unit.token(function.parameters).partner, true);
    for (const auto &[index, name] : llvm::enumerate(parameters))
      if (name) {
        bindings.erase(unit[name]);
        // A reference is a pointer to what the host passed.
        const bool isReference = is_contained({"&", "&&"}, unit[name - 1]);
        references += isReference ? cuvet::join(", &", unit[name]) : "";
        if (unit[name - 1] != "...")
          arguments += cuvet::join(" ::__cuvet::pass(", index + 1, isReference ? ", &" : ", ",
                                   unit[name], ");");
      }
    if (isKernel)
      openKernel(function, references);
    if (!bindings.empty()) {
      bindShared(unit, bindings, function.body, function.last);
      unit.append(function.body, " {");
      unit.prepend(function.last, "}");
    }
    if (isKernel)
      unit.prepend(function.last, "}; });" + arguments);
  }

  /// A call of a kernel only hands the device its body, with copies of its arguments.
  void openKernel(const Declaration &kernel, const std::string &references) {
    std::string bounds = "1024";
    if (const auto word = kernel.words.find("__launch_bounds__"); word != kernel.words.end())
      bounds = unit.spell(word->second + 2, unit.token(word->second + 1).partner);
    unit.append(kernel.body,
                " struct __cuvet_kernel; static constexpr const char *__cuvet_name = __func__, "
                "*__cuvet_signature = __PRETTY_FUNCTION__; "
                "::__cuvet::prepare<__cuvet_kernel>(__cuvet_signature, "
                "::__cuvet::mostThreads(" +
                    bounds + "), [&] { return [=" + references +
                    "]() mutable __attribute__((always_inline)) {");
  }

  void translateStatement(const Declaration &function, Position begin, Position endOfScope) {
    if (begin <= endOfShared)
      return;
    bool isShared = false;
    for (Position at = begin; !isShared && !is_contained({"", ";", "}", ":", "="}, unit[at]);
         at = unit.after(at)) {
      isShared = unit[at] == "__shared__";
      // Only the body of a type can stand before the qualifier.
      if ((unit[at] == "{" && !is_contained({"struct", "union"}, unit[begin])) ||
          is_contained({"if", "for", "while", "else"}, unit[at]))
        break;
    }
    if (!isShared && !(function.isForDevice() && unit[begin] == "static"))
      return;
    const Declaration declaration = Declaration::at(unit, begin);
    if (isShared) {
      bindShared(unit, translateShared(unit, declaration), declaration.last, endOfScope);
      endOfShared = declaration.last;
    } else if (!declaration.parameters && !declaration.has("constexpr") &&
               !declaration.has("const") && !function.has("__host__")) {
      registerSymbols(unit, declaration, true);
    }
  }

  /// Of inline PTX the device knows only what does nothing, a trap, and reading the lane.
  void translateAssembly(Position at) {
    Position open = at + 1;
    while (unit.token(open).isWord)
      ++open;
    const Position end = unit.after(open);
    const StringRef code = unit[open + 1];
    if (code == "\"\"")
      return;
    std::string text = code == "\"trap;\"" ? "__trap()" : "::__cuvet::lacks(\"inline PTX\")";
    if (code.starts_with("\"mov.") && code.contains("%laneid") && unit.after(open + 4) + 1 == end)
      text = unit.spell(open + 4, end - 1) + " = ::__cuvet::lane()";
    unit.erase(at, end);
    unit.replace(at, text);
  }

  /// The number of tokens from a position on that spell three of a character, however spaced; or 0.
  [[nodiscard]] unsigned chevronsAt(Position at, char character) const {
    std::size_t characters = 0;
    unsigned count = 0;
    while (characters < 3 && !unit[at + count].empty() && unit[at + count].ltrim(character).empty())
      characters += unit[at + count++].size();
    return characters == 3 ? count : 0;
  }

  /// `kernel<<<shape>>>(arguments)` becomes `kernel(arguments), launchByChevrons(shape)`.
  void translateLaunch(Position at) {
    const unsigned opening = chevronsAt(at, '<');
    if (opening == 0 || unit[at - 1] == "operator")
      return;
    for (Position close = at + opening; !is_contained({"", ";"}, unit[close]);
         close = unit.after(close))
      if (const Position arguments = close + chevronsAt(close, '>');
          arguments > close && unit[arguments] == "(") {
        const Position last = unit.token(arguments).partner;
        unit.append(last, cuvet::join(",", unit.markerAt(at), "::__cuvet::launchByChevrons(",
                                      unit.spell(at + opening, close), ")", unit.markerAt(last)));
        unit.erase(at, arguments);
        return;
      }
  }

  Unit unit;
  /// The `__shared__` variables that are declared outside any function.
  Bindings sharedOfFile;
  /// Of the last one inside a function.
  Position endOfShared = 0;
};

} // namespace

std::string translate(const std::string &text) { return Translator(text).translate(); }

} // namespace cuvet::cpu
