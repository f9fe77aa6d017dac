#include "tool/frontend/MissingIncludes.h"

#include "tool/frontend/Attempt.h"

#include <clang/Tooling/Inclusions/StandardLibrary.h>
#include <llvm/Support/Regex.h>

namespace cuvet::frontend {
namespace {

namespace stdlib = clang::tooling::stdlib;
using llvm::StringRef;

/// What the files of a unit say of the standard library, by their tokens alone.
struct Uses {
  void read(StringRef text) {
    const Tokens tokens(text);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      const RawToken &token = tokens[index];
      if (tokens.directiveAt(index) == "include") {
        const StringRef rest = text.substr(tokens[index + 2].offset);
        headers.insert(join("<", rest.substr(1, rest.find_first_of(">\"\n", 1) - 1), ">"));
      }
      const StringRef before = tokens[index - 1].text;
      opensStandard |= token.text == "std" && before == "namespace";
      if (!token.isWord || before == "." || before == "->")
        continue;
      const RawToken &next = tokens[index + 1];
      if (before == "::" && tokens[index - 2].text == "std")
        qualified.insert(token.text);
      else if (next.isWord || llvm::is_contained({"(", "<", "<<", ">>", "::"}, next.text) ||
               token.text.contains('_'))
        plain.insert(token.text);
    }
  }

  /// Whether the header is there for certain. Any other may be too, but that takes a parse to tell.
  [[nodiscard]] bool has(StringRef header) const {
    const auto isAnyOf = [&](std::initializer_list<StringRef> names) {
      return llvm::is_contained(names, header.trim("<>"));
    };
    return headers.contains(header) ||
           isAnyOf({"cstdlib", "cmath", "cstring", "ctime", "cstddef", "climits", "new"}) ||
           (headers.contains("<iostream>") &&
            isAnyOf({"string", "ostream", "istream", "ios", "utility", "exception", "stdexcept",
                     "type_traits"}));
  }

  /// With their headers.
  [[nodiscard]] std::map<std::string, std::string> doubtfulNames() const {
    std::map<std::string, std::string> names;
    const auto consider = [&](StringRef scope, StringRef name) {
      const auto symbol = stdlib::Symbol::named(scope, name);
      const auto home = symbol ? symbol->header() : std::nullopt;
      if (home && home->name() != "<cstdio>" && home->name() != "<cassert>" && name != "min" &&
          name != "max" &&
          llvm::none_of(symbol->headers(), [&](stdlib::Header one) { return has(one.name()); }))
        names.emplace(name, home->name());
      return symbol.has_value();
    };
    for (const StringRef name : qualified.keys())
      if (!consider("", name))
        consider("std::", name);
    for (const StringRef name : plain.keys())
      if (!consider("", name) && opensStandard)
        consider("std::", name);
    if (qualified.contains("chrono") && !has("<chrono>"))
      names.emplace("chrono", "<chrono>");
    return names;
  }

  llvm::StringSet<> headers;
  llvm::StringSet<> qualified;
  llvm::StringSet<> plain;
  bool opensStandard = false;
};

/// Whether an `#include` is sure to bring in no more than it names.
bool isPlain(StringRef header, const Unit &unit) {
  const StringRef name = header.trim("<>");
  const bool isOfC =
      name.ends_with(".h")
          ? stdlib::Header::named(header).has_value()
          : name.starts_with("c") && stdlib::Header::named(join("<", name.drop_front(), ".h>"));
  return (isOfC && !name.contains("complex") && !name.contains("tgmath")) ||
         llvm::is_contained({"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h",
                             "device_launch_parameters.h", "sys/time.h", "unistd.h"},
                            name) ||
         llvm::any_of(unit.files,
                      [&](StringRef file) { return file.ends_with(cuvet::join("/", name)); });
}

/// Clang's CUDA headers include <stdio.h> and <assert.h>, and nvcc's do not, so no parse shows
/// this.
std::vector<Note> callsWithoutHeaders(const Unit &unit, const Uses &uses) {
  const auto areAll = [&](auto test) { return llvm::all_of(uses.headers.keys(), test); };
  const bool lacksStdio = !uses.has("<cstdio>") && !uses.has("<stdio.h>") &&
                          areAll([&](StringRef header) { return isPlain(header, unit); });
  const bool lacksAssert =
      !uses.has("<cassert>") && !uses.has("<assert.h>") && areAll([&](StringRef header) {
        return isPlain(header, unit) || stdlib::Header::named(header);
      });
  const ir::Program &program = unit.program;
  for (const ir::Function &function : program.functions)
    for (const ir::Instruction &step : function.code) {
      if (step.op != ir::Op::Call || function.isKernel || function.isDeviceOnly || !step.site)
        continue;
      const ir::Function &callee = program.functions[function.calls[step.index].function];
      const Place &place = program.sites[step.site].place;
      if (lacksAssert && callee.name == "__assert_fail")
        return {{place, "'assert' needs '#include <cassert>'"}};
      if (const auto symbol = lacksStdio && callee.isLibrary
                                  ? stdlib::Symbol::named("", callee.name)
                                  : std::nullopt;
          symbol && symbol->header() == stdlib::Header::named("<cstdio>"))
        return {{place, "'" + callee.name + "' needs '#include <cstdio>'"}};
    }
  return {};
}

} // namespace

std::vector<Note> findMissingIncludes(const Unit &unit, const std::string &path, const Setup &setup,
                                      Project &project, const Configuration &configuration) {
  Uses uses;
  for (const std::string &file : unit.files)
    uses.read(project.texts.at(file));
  // A forced include may bring in anything.
  if (llvm::is_contained(setup.flags.preprocessor, "-include"))
    return {};
  std::vector<Note> notes = callsWithoutHeaders(unit, uses);
  const std::map<std::string, std::string> names = uses.doubtfulNames();
  // cuvet's stand-ins for a toolkit's libraries include less than the real ones.
  static const llvm::Regex library("^<(thrust/|cub/|cuda/|cooperative|mma|cu(blas|rand|da_[bf]))");
  if (names.empty() ||
      (setup.toolkit.empty() &&
       llvm::any_of(uses.headers.keys(), [](StringRef header) { return library.match(header); })))
    return notes;

  ir::Focus focus{path};
  std::uint64_t treeBytes = 0;
  Attempt attempt{
      .path = path, .focus = focus, .project = project, .treeBytes = treeBytes, .setup = setup};
  attempt.isNarrow = true;
  attempt.setup.flags.append(configuration.flags);
  std::set<std::string> lacking;
  for (const Note &error : attempt.run().unit.errors)
    for (const auto &[name, header] : names)
      if (StringRef(error.message).contains(join("'", name, "'")) ||
          StringRef(error.message).contains(join("undefined template 'std::basic_", name, "<")))
        if (lacking.insert(header).second)
          notes.push_back({error.place, join("'", name, "' needs '#include ", header, "'")});
  return notes;
}

std::optional<std::string> standardHeaderLike(StringRef name) {
  const auto isLike = [&](StringRef known) {
    return name.edit_distance(known) <= 1 ||
           (name.edit_distance(known) == 2 && std::ranges::is_permutation(name, known)) ||
           name == cuvet::join(known, ".h") || known == cuvet::join(name, ".h");
  };
  for (const stdlib::Header header : stdlib::Header::all())
    if (isLike(header.name().trim("<>")))
      return header.name().trim("<>").str();
  for (const StringRef known : {"cuda.h", "cuda_runtime.h", "device_launch_parameters.h"})
    if (isLike(known))
      return known.str();
  return std::nullopt;
}

} // namespace cuvet::frontend
