#include "tool/grade/Starter.h"

#include "tool/grade/Result.h"
#include "tool/grade/obstacles/Survey.h"
#include "tool/project/Installation.h"

#include <llvm/ADT/edit_distance.h>
#include <llvm/Support/Path.h>

namespace cuvet::grade {

using llvm::StringRef;

llvm::Expected<Starter> Starter::prepare(const Options &options, const std::string &scratch) {
  Starter starter;
  const std::string &given = options.grade.starter;
  if (given.empty())
    return starter;
  const auto refuse = [&](const std::string &cause) {
    return llvm::createStringError("cannot use '" + given + "' as the starter: " + cause);
  };
  const std::string real = realPath(given);
  if (real.empty() || archiveStem(real))
    return refuse(real.empty() ? "there is no such file or folder" : "unpack it first");
  const Inventory inventory = Inventory::of(
      {{real, llvm::sys::fs::is_directory(real) ? "" : llvm::sys::path::filename(given).str()}}, {},
      "");
  if (!inventory.refusal.empty() || !inventory.damage.empty() || inventory.files.empty())
    return refuse(!inventory.refusal.empty() ? inventory.refusal
                  : inventory.damage.empty() ? "it is empty"
                                             : inventory.damage.front());
  auto bench = Bench::lay(scratch, inventory.files, {});
  if (!bench)
    return refuse(llvm::toString(bench.takeError()));
  starter.digest = bench->digest();
  for (const std::string &note : inventory.notes)
    starter.notices.push_back("in the starter, " + note);

  std::map<std::string, Outline> outlines;
  for (const std::string &file : bench->all) {
    starter.files[file] = join(scratch, "/", file);
    for (const Bench::Source &source : bench->sourcesIn(file))
      for (const Outline::Piece &piece :
           outlines.try_emplace(source.path, source.text).first->second.pieces) {
        starter.pieces.insert(piece.text);
        starter.functions[piece.name] += piece.text;
      }
  }

  auto report = bench->check(llvm::to_vector(bench->all), options);
  if (!report)
    return report.takeError();
  if (llvm::Error error = surveyObstacles(*bench, options).moveInto(starter.obstacles))
    starter.notices.push_back("of the starter, cuvet " + llvm::toString(std::move(error)));
  for (const Finding &finding : report->findings) {
    const auto add = [&](const Place &place) {
      const Outline &outline =
          outlines.try_emplace(place.path, bench->textAt(place.path)).first->second;
      if (const auto line = outline.lines.find(place.line); line != outline.lines.end())
        starter.faults.emplace(std::pair(finding.check, outline.pieces[line->second.piece].name),
                               line->second.text);
    };
    add(finding.place);
    for (const Note &note : finding.notes)
      if (note.isAnother)
        add(note.place);
    starter.notices.push_back(join("the starter has a fault of its own in ",
                                   spellPlace(finding.place), ": ", finding.message, " [",
                                   nameOf(finding.check), "]"));
  }
  return starter;
}

bool Starter::hasLine(const Outline &outline, unsigned line) const {
  const auto found = outline.lines.find(line);
  if (found == outline.lines.end())
    return false;
  const auto function = functions.find(outline.pieces[found->second.piece].name);
  return function != functions.end() && StringRef(function->second).contains(found->second.text);
}

bool Starter::shows(CheckId check, const Outline &outline, unsigned line) const {
  const Outline::Line &own = outline.lines.at(line);
  const auto [first, last] = faults.equal_range({check, outline.pieces[own.piece].name});
  return std::any_of(first, last, [&](const auto &fault) {
    return StringRef(fault.second).contains(own.text) || StringRef(own.text).contains(fault.second);
  });
}

bool Starter::showedBeforeEdit(CheckId check, const Outline &outline, unsigned line) const {
  const Outline::Line &own = outline.lines.at(line);
  const Outline::Piece &piece = outline.pieces[own.piece];
  const auto now = llvm::to_vector(llvm::split(own.text, ' '));
  const auto [first, last] = faults.equal_range({check, piece.name});
  return std::any_of(first, last, [&](const auto &fault) {
    const auto before = llvm::to_vector(llvm::split(fault.second, ' '));
    return !StringRef(piece.text).contains(fault.second) &&
           2 * llvm::ComputeEditDistance<StringRef>(before, now) < now.size() - 2;
  });
}

} // namespace cuvet::grade
