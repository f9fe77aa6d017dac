#include "tool/check/AnalysePython.h"

#include "tool/check/Configurations.h"
#include "tool/check/UnjudgedKernels.h"
#include "tool/project/PythonFiles.h"
#include "tool/python/Units.h"

#include <llvm/Support/Path.h>

namespace cuvet {
namespace {

using llvm::StringRef;

Place placeAt(const Script &script, unsigned offset) {
  const Script::Line &line = script.lineAt(offset);
  return {script.paths[line.part], line.number, offset - line.offset + 1};
}

/// Moves what was said of a unit to where its text was written, and into Python's names.
class Relocation {
public:
  Relocation(const Script &script, const python::Reading &reading, const python::Unit &unit,
             const std::string &path)
      : script(script), reading(reading), unit(unit), path(path), lines(linesOf(unit.text.bytes)) {}

  void move(Outcome &outcome) const {
    moveAll(outcome.findings, outcome.elsewhere, outcome.gaps, outcome.remarks, outcome.kernels.own,
            outcome.kernels.linked, outcome.kernels.unjudged);
  }

private:
  template <typename... Lists> void moveAll(Lists &...lists) const {
    (llvm::for_each(lists, [&](auto &item) { move(item); }), ...);
  }

  void move(std::string &message) const {
    message = reading.respell(message);
    // The launchers' allocations stand for arrays, however Python came by them.
    constexpr StringRef allocated = "is allocated here with cudaMalloc";
    if (unit.hasLaunchers && message.ends_with(allocated))
      message.replace(message.size() - allocated.size(), allocated.size(), "comes from here");
    // A message may point at another line of the unit.
    constexpr StringRef mark = " line ";
    for (std::size_t at = message.find(mark); at != StringRef::npos;
         at = message.find(mark, at + 1)) {
      const StringRef digits =
          StringRef(message).substr(at + mark.size()).take_while(llvm::isDigit);
      if (Place place{path, 0, 1};
          !digits.getAsInteger(10, place.line) && place.line - 1 < lines.size()) {
        place.column += lines[place.line - 1].size() - lines[place.line - 1].ltrim().size();
        move(place);
        message.replace(at + mark.size(), digits.size(), std::to_string(place.line));
      }
    }
  }

  void move(Place &place) const {
    if (place.path != path)
      return;
    const std::vector<unsigned> &origins = unit.text.origins;
    const std::size_t line = std::clamp<std::size_t>(place.line, 1, lines.size()) - 1;
    const std::size_t start =
        lines[line].data() - unit.text.bytes.data() + std::max(place.column, 1U) - 1;
    const auto originOf = [&](std::size_t offset) {
      return placeAt(script, origins[std::min(offset, origins.size() - 1)]);
    };
    const Place last = originOf(start + std::max(place.length, 1U) - 1);
    const bool hasLength = place.length != 0;
    place = originOf(start);
    if (hasLength)
      place.length = last.line == place.line && last.column > place.column
                         ? last.column - place.column + 1
                         : 1;
  }

  void move(Note &note) const {
    move(note.place);
    move(note.message);
    move(note.alone);
  }

  void move(Finding &finding) const {
    move(finding.place);
    for (std::string *message :
         {&finding.message, &finding.help, &finding.alone, &finding.touches.buffer})
      move(*message);
    moveAll(finding.notes, finding.parties, finding.merged);
    // An edit that suits C++ may break the string that holds it.
    finding.cures.clear();
    finding.fix.clear();
  }

  void move(KernelAccount &kernel) const {
    move(kernel.place);
    moveAll(kernel.assumes, kernel.reasons);
  }

  const Script &script;
  const python::Reading &reading;
  const python::Unit &unit;
  const std::string &path;
  std::vector<StringRef> lines;
};

StringRef plainName(StringRef kernel) {
  kernel = kernel.split('<').first.trim();
  return kernel.substr(kernel.rfind(':') + 1);
}

/// Adds what the launchers do not show.
void qualify(KernelAccount &kernel, const python::Unit &unit, const Script &script) {
  for (const auto &[name, assumptions] : unit.assumptions)
    if (plainName(name) == plainName(kernel.name))
      kernel.merge({.assumes = {assumptions.begin(), assumptions.end()}});
  for (const auto &[name, offset] : unit.escapes)
    if (name.empty() || plainName(name) == plainName(kernel.name))
      kernel.merge(
          {.bounds = Assurance::Sampled,
           .races = Assurance::Sampled,
           .reasons = {{placeAt(script, offset),
                        "from here Python may launch this kernel in a way that is not followed"}}});
}

Outcome analyseUnit(const python::Unit &unit, const std::string &path, const InputFile &file,
                    frontend::Setup setup, Texts &texts, Cache &cache, Options options) {
  texts.hold(path, unit.text.bytes);
  Outcome outcome;
  const frontend::Flags given = setup.flags;
  if (llvm::Error error = frontend::Flags::read(unit.flags, llvm::sys::path::parent_path(path))
                              .moveInto(setup.flags))
    outcome.gaps.push_back(
        {{path}, "its options cannot be used: " + llvm::toString(std::move(error))});
  else
    setup.flags.append(given);
  // These would speak of the calls in the launchers, which the user never wrote.
  if (unit.hasLaunchers)
    for (const CheckId check :
         {CheckId::UncheckedLaunch, CheckId::UncheckedCall, CheckId::Leak, CheckId::AllocSize})
      options.checks.erase(check);
  Project project(texts, path, file.folder);
  if (llvm::Error error =
          analyseEachWay({{path, {path}}, {project, setup, options, cache}}, outcome)) {
    const std::string reason = llvm::toString(std::move(error));
    outcome.gaps.push_back({{path}, reason});
    outcome.kernels.own = kernelsOfSkipped(path, reason, texts);
  }
  // The text follows from the script's, and is not there when the cache looks for it.
  texts.consulted.files.erase(path);
  // The script's own gaps tell the cause of these.
  if (unit.isIncomplete) {
    outcome.gaps.clear();
    outcome.remarks.clear();
  }
  return outcome;
}

} // namespace

void analysePython(const Script &script, const InputFile &file, const frontend::Setup &setup,
                   Texts &texts, Cache &cache, const Options &options, Outcome &outcome) {
  if (!python::holdsCuda(script.text))
    return;
  const python::Reading reading = python::read(script.text);
  for (const auto &[offset, message] : reading.gaps)
    outcome.gaps.push_back({placeAt(script, offset), message});
  const std::string stem = join(file.absolute, ".", splitCellPath(script.paths.front()).cell);
  for (const auto &[index, unit] : llvm::enumerate(reading.units)) {
    const std::string path = embeddedPath(stem, index);
    Outcome own = analyseUnit(unit, path, file, setup, texts, cache, options);
    Relocation(script, reading, unit, path).move(own);
    for (KernelAccount &kernel : own.kernels.own)
      qualify(kernel, unit, script);
    llvm::append_range(outcome.findings, own.findings);
    llvm::append_range(outcome.elsewhere, own.elsewhere);
    llvm::append_range(outcome.gaps, own.gaps);
    llvm::append_range(outcome.remarks, own.remarks);
    outcome.kernels.append(own.kernels);
  }
}

} // namespace cuvet
