// The calls with which CuPy, PyCUDA and PyTorch compile a string, and launch its kernels.
#include "tool/python/Interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace cuvet::python {
namespace {

using llvm::StringRef;

constexpr std::size_t mostUnits = 256;

/// What `load_inline` puts before the CUDA sources.
constexpr StringRef torchIncludes =
    "#include <torch/types.h>\n#include <cuda.h>\n#include <cuda_runtime.h>\n";

std::vector<Value> listOf(const Value &value) {
  if (!value || value->kind == Kind::None)
    return {};
  return value->kind == Kind::Sequence ? value->items : std::vector{value};
}

/// Nothing unless all are strings.
std::optional<Text> joined(const Value &sources) {
  Text text;
  for (const Value &source : listOf(sources)) {
    if (source->kind != Kind::String)
      return std::nullopt;
    if (!source->text.bytes.empty())
      (text += source->text) += Text("\n", source->text.origins.back());
  }
  return text;
}

/// Puts the toolkit's headers in the place of those that the libraries bring.
Text forNvcc(Text text) {
  constexpr std::array<std::pair<StringRef, StringRef>, 4> headers{
      {{"cupy/complex.cuh", "<thrust/complex.h>\nusing thrust::complex;"},
       {"cupy/math_constants.h", "<math_constants.h>"},
       {"cupy/cuComplex_bridge.h", "<cuComplex.h>"},
       {"pycuda-complex.hpp", "<thrust/complex.h>\nnamespace pycuda = thrust;"}}};
  for (const auto &[own, usual] : headers)
    for (const std::string &spelling : {"<" + own.str() + ">", '"' + own.str() + '"'})
      if (const std::size_t at = text.bytes.find(spelling); at != std::string::npos)
        text = replace(text, spelling, {usual, text.origins[at]});
  // NVRTC reads no C library, so a source may have its own idea of these types.
  static const llvm::Regex typeName("typedef [a-z ]+ (u?int(8|16|32|64|ptr)_t|ssize_t|ulong) *;");
  const std::string bytes = text.bytes;
  llvm::SmallVector<StringRef> found;
  for (StringRef rest = bytes; typeName.match(rest, &found);
       rest = rest.substr(found[0].end() - rest.begin()))
    text = Text(("#define " + found[1] + " " + found[1] + "_\n").str(), text.origins.front()) +=
        text;
  return text;
}

/// Without the namespace and the template's arguments.
std::string plainName(StringRef expression) {
  const StringRef name = expression.split('<').first.trim();
  return name.substr(name.rfind(':') + 1).str();
}

} // namespace

bool isCompiler(StringRef name) {
  return llvm::is_contained(
      {"RawKernel", "RawModule", "SourceModule", "DynamicSourceModule", "load_inline"}, name);
}

Value Interpreter::compile(StringRef compiler, const Arguments &arguments) {
  const Node node = arguments.call;
  const bool isTorch = compiler == "load_inline";
  const bool isCuPy = compiler.starts_with("Raw");
  const Value given =
      isTorch ? arguments.at(2, "cuda_sources") : arguments.at(0, isCuPy ? "code" : "source");
  const std::optional<Text> source = joined(given);
  if (!source || (!given && arguments.isOpen)) {
    noteGap(node.begin(), "the source that '" + compiler.str() +
                              "' compiles is built or read at run time, so its launches are not "
                              "followed; a string constant in this file would be");
    return nullptr;
  }
  if (source->bytes.empty())
    return nullptr;

  Unit unit;
  if (isTorch)
    unit.text = Text(torchIncludes, node.begin());
  unit.text += *source;
  // The C++ half matters if it has more than declarations. Its bindings call nothing.
  if (const auto host = isTorch ? joined(arguments.at(1, "cpp_sources")) : std::nullopt) {
    const Text code = host->slice(
        0, std::min(host->bytes.find("PYBIND11_MODULE"), host->bytes.find("TORCH_LIBRARY")));
    if (StringRef(code.bytes).contains('{'))
      (unit.text += Text("#include <torch/extension.h>\n", node.begin())) += code;
  }
  unit.flags = flagsOf(isTorch ? arguments.at(5, "extra_cuda_cflags") : arguments.at(2, "options"),
                       *source, node.begin());
  for (const Value &folder :
       listOf(arguments.at(-1, isTorch ? "extra_include_paths" : "include_dirs")))
    if (folder->kind == Kind::String && symbolsIn(folder->text.bytes).empty())
      unit.flags.push_back("-I" + folder->text.bytes);
  const std::optional<unsigned> index = addUnit(std::move(unit), node.begin());
  if (!index || isTorch)
    return nullptr;

  const Value result = make({.kind = Kind::Module, .id = *index});
  compiled[*index].isCooperative |= arguments.named.contains("enable_cooperative_groups");
  for (const Value &name : listOf(arguments.at(-1, "name_expressions")))
    kernelOf(result, name, node);
  return compiler == "RawKernel" ? kernelOf(result, arguments.at(1, "name"), node) : result;
}

std::optional<unsigned> Interpreter::addUnit(Unit unit, unsigned origin) {
  const std::string whole = unit.text.bytes + "\n" + llvm::join(unit.flags, " ");
  const std::string key = "unit " + std::to_string(unit.text.origins.back()) + " " + whole;
  if (const auto known = memory.find(key); known != memory.end())
    return known->second->id;
  if (compiled.size() >= mostUnits) {
    noteGap(origin, "this source is not read, since the file compiles more than " +
                        std::to_string(mostUnits));
    return std::nullopt;
  }
  unit.text = forNvcc(std::move(unit.text));
  const std::set<unsigned> holes = symbolsIn(whole);
  if (!holes.empty()) {
    const std::size_t at = unit.text.bytes.find(symbolName(*holes.begin()));
    const std::string name = *holes.begin() < symbols.size() ? symbols[*holes.begin()].name : "";
    noteGap(at == StringRef::npos ? origin : unit.text.origins[at],
            "the source is built at run time: " + (name.empty() ? "this part" : "'" + name + "'") +
                " is not a constant in this file" +
                (holes.size() > 1 ? ", nor are some other parts" : ""));
  }
  // The front end guesses at unknown names only where a header may be what declares them.
  if (!holes.empty())
    unit.text = Text("#include \"built-at-run-time.h\"\n", origin) += unit.text;
  unit.isIncomplete |= !holes.empty();
  memory[key] = make({.kind = Kind::Module, .id = static_cast<unsigned>(compiled.size())});
  compiled.push_back({std::move(unit)});
  return compiled.size() - 1;
}

std::vector<std::string> Interpreter::flagsOf(const Value &options, const Text &source,
                                              unsigned origin) {
  std::vector<std::string> flags;
  std::string option;
  for (const Value &each : listOf(options)) {
    if (each->kind != Kind::String && StringRef(source.bytes).contains("#if"))
      noteGap(origin, "the compiler's options are built at run time, and may decide an '#if'");
    llvm::SmallVector<StringRef> words;
    llvm::SplitString(each->text.bytes, words);
    for (const StringRef word : words) {
      option += word;
      if (option == "-D" || option == "-U" || option == "-I")
        continue;
      if (option == "--define-macro") {
        option += "=";
        continue;
      }
      // NVRTC takes standards and architectures that need not suit the headers here.
      if (option.starts_with("-D") || option.starts_with("--define-macro=") ||
          (symbolsIn(option).empty() &&
           (option.starts_with("-U") || option.starts_with("-I") || option.ends_with("std=c++20"))))
        flags.push_back(option);
      option.clear();
    }
  }
  return flags;
}

Value Interpreter::kernelOf(const Value &unit, const Value &name, Node node) {
  static const llvm::Regex expression(R"(^[A-Za-z_][A-Za-z_0-9:]* *(<[^;{}]*>)?$)");
  const StringRef spelling = name ? StringRef(name->text.bytes) : "";
  const StringRef source = compiled[unit->id].unit.text.bytes;
  if (!expression.match(spelling) || !symbolsIn(spelling).empty() ||
      (!source.contains(plainName(spelling)) && !source.contains("##"))) {
    escape(unit, node);
    return nullptr;
  }
  if (spelling.contains('<'))
    compiled[unit->id].instances.insert(spelling.str());
  return make({.kind = Kind::Kernel, .id = unit->id, .code = spelling.str()});
}

Value Interpreter::callKernel(const Value &kernel, StringRef method, const Arguments &arguments) {
  if (method == "prepare")
    return kernel;
  if (!method.empty() && !method.starts_with("prepared_"))
    return nullptr;
  Launch launch{kernel, arguments.at(0, "grid"), arguments.at(1, "block")};
  launch.call = arguments.call;
  bool isKnown = !arguments.isOpen && !compiled[kernel->id].isCooperative;
  const llvm::ArrayRef given(arguments.positional);
  if (!method.empty()) {
    launch.arguments = given.drop_front(
        std::min<std::size_t>(method == "prepared_async_call" ? 3 : 2, given.size()));
    launch.shared = arguments.at(-1, "shared_size");
  } else if (arguments.named.contains("block") && !arguments.named.contains("args")) {
    launch.arguments = given;
    launch.block = arguments.at(-1, "block");
    launch.grid = arguments.named.contains("grid") ? arguments.at(-1, "grid") : numberOf(1);
    launch.shared = arguments.at(-1, "shared");
  } else {
    const Value list = arguments.at(2, "args");
    isKnown &= list && list->kind == Kind::Sequence;
    launch.arguments = listOf(list);
    launch.shared = arguments.at(-1, "shared_mem");
  }
  if (isKnown && launch.grid && launch.block && launch.block->kind != Kind::Array)
    write(launch);
  else
    escape(kernel, arguments.call);
  return make({.kind = Kind::None});
}

void Interpreter::escape(const Value &value, Node cause) {
  if (!value || !step(cause))
    return;
  if (value->kind == Kind::Kernel || value->kind == Kind::Module)
    compiled[value->id].unit.escapes.try_emplace(plainName(value->code), cause.begin());
  else if (value->kind == Kind::Function && value->node)
    passedOn.insert(value->node.begin());
  else if (value->kind == Kind::Sequence || value->kind == Kind::Dictionary)
    for (const Value &item : value->items)
      escape(item, cause);
}

} // namespace cuvet::python
