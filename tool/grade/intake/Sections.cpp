#include "tool/grade/intake/Sections.h"

#include "checks/finding/Finding.h"
#include "tool/grade/Outline.h"
#include "tool/grade/intake/Folder.h"
#include "tool/project/Files.h"
#include "tool/project/Texts.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cuvet::grade {
namespace {

namespace path = llvm::sys::path;
using llvm::StringRef;

std::string plainName(StringRef name) {
  return archiveStem(name).value_or(name.split('.').first).lower();
}

std::string lettersOf(StringRef name) {
  std::string letters = name.lower();
  std::erase_if(letters, [](char character) { return !llvm::isAlpha(character); });
  return letters;
}

/// A name without the exercise's, if it has more: `hw1_ann` is Ann's.
std::string withoutExercise(StringRef name) {
  static const llvm::Regex exercise("(hw|lab|homework|assignment|mp|project)[-_ ]?[0-9]+",
                                    llvm::Regex::IgnoreCase);
  const std::string rest = exercise.sub("", name);
  return lettersOf(rest).size() > 1 ? StringRef(rest).trim("-_ ").str() : name.str();
}

/// Whether a word of the name is one that exercises and their versions are called by.
bool soundsLikeWork(StringRef name) {
  static const llvm::Regex capital("([a-z])([A-Z])");
  static const llvm::Regex word(
      "^([0-9]{1,2}([^0-9]|$)|[a-z]$|[a-rtv-z][0-9][a-z]?$)|"
      "cuda|[cg]pu|kernel|matri|matmul|gemm|vector|"
      "reduc|histog|stencil|convol|transpos|thrust|stream|shared|global|atomic|memory|parallel|"
      "(^|[^a-z])(part|task|ex|exercise|question|problem|prob|step|stage|lab|hw|homework|mp|"
      "assignment|project|week|version|v|src|source|code|main|test|sample|example|demo|bench|"
      "benchmark|solution|bonus|extra|old|new|first|second|final|backup|serial|sequential|seq|omp|"
      "openmp|mpi|naive|basic|simple|tiled|opt|optimi[sz]ed|baseline|hello|add|sum|scan|sort)s?"
      "([^a-z]|$)");
  std::string spaced = withoutExercise(name);
  while (capital.match(spaced))
    spaced = capital.sub("\\1 \\2", spaced);
  return word.match(StringRef(spaced).lower());
}

/// The names of the code and the folders at a folder's top, past any that only wraps them.
std::set<std::string> namesIn(std::string folder) {
  std::vector<std::string> entries;
  for (; isRealFolder(folder); folder += "/" + entries.front()) {
    entries = llvm::expectedToOptional(entriesOf(folder)).value_or(std::vector<std::string>());
    llvm::erase_if(entries, [&](const std::string &name) {
      return !isSource(name) && !isNotebook(name) && !archiveStem(name) &&
             !isRealFolder(join(folder, "/", name));
    });
    if (entries.size() != 1)
      break;
  }
  std::set<std::string> names;
  for (const std::string &entry : entries)
    names.insert(plainName(entry));
  return names;
}

/// What a file or folder at a submission's top holds.
struct Holding {
  bool isFolder = false;
  bool hasProgram = false;
  /// A function in it has its name.
  bool isNamedForCode = false;
};

std::map<std::string, Holding> holdingsOf(const Inventory &inventory, const StarterFiles &starter) {
  constexpr std::size_t fewestLetters = 4;
  std::map<std::string, Holding> holdings;
  Texts texts;
  for (const auto &[name, file] : inventory.files) {
    if (!isNotebook(name) && (!isSource(name) || (isHeader(name) && !isCudaFile(name))))
      continue;
    const auto [top, below] = StringRef(name).split('/');
    Holding &holding = holdings[top.str()];
    holding.isFolder = !below.empty();
    holding.hasProgram |=
        isNotebook(name) || (holding.isFolder && hasFileNamed(starter, path::filename(name)));
    const std::string letters = lettersOf(withoutExercise(plainName(top)));
    for (const Outline::Piece &piece : Outline(isSource(name) ? texts.at(file) : "").pieces)
      if (piece.isDefinition()) {
        holding.hasProgram |=
            piece.name == "main" || ((holding.isFolder || !starter.empty()) && piece.isKernel());
        holding.isNamedForCode |=
            letters.size() >= fewestLetters && StringRef(lettersOf(piece.name)).contains(letters);
      }
  }
  return holdings;
}

} // namespace

bool soundsLikeSection(StringRef name) {
  static const llvm::Regex section(
      "^([a-z]{2,5}[- ]?[0-9]{3,5}[-_ "
      "]+)?(sec|sect|section|cohort|tutorial|recitation|discussion)([-_ .]?[0-9]+[a-z]?|"
      "[-_ .][a-z][0-9]*)$|^(section|cohort)[a-z]$",
      llvm::Regex::IgnoreCase);
  return section.match(name);
}

void compareLayouts(std::vector<Submission> &submissions) {
  llvm::StringMap<unsigned> uses;
  std::size_t withMany = 0;
  for (Submission &submission : submissions)
    if (submission.isGuessed) {
      submission.commonNames = namesIn(submission.parts.front().path);
      withMany += llvm::count_if(submission.commonNames, std::not_fn(soundsLikeWork)) > 1;
      for (const std::string &name : submission.commonNames)
        ++uses[name];
    }
  // A few students have the name of one in another section.
  const auto common = llvm::count_if(uses, [](const auto &use) { return use.second > 1; });
  const bool areStrangers =
      2 * withMany >= submissions.size() && 5 * static_cast<std::size_t>(common) <= uses.size();
  for (Submission &submission : submissions) {
    std::erase_if(submission.commonNames, [&](StringRef name) { return uses[name] < 2; });
    submission.isAmongStrangers = areStrangers;
  }
}

std::optional<std::string> signOfSeveralStudents(const Submission &submission,
                                                 const Inventory &inventory,
                                                 const StarterFiles &starter) {
  if (!submission.isGuessed || inventory.files.size() < 2)
    return std::nullopt;
  const std::string &title = submission.students.front().name;
  // Folders such as `hw1` and `hw2` have the same students.
  const bool isExercise = title.size() > 2 && llvm::isDigit(title.back()) && soundsLikeWork(title);
  const bool mayHaveLooseFiles =
      submission.isAmongStrangers || isExercise || soundsLikeSection(title);
  std::vector<std::string> strangers;
  for (const auto &[name, holding] : holdingsOf(inventory, starter)) {
    const bool isKnown =
        holding.isNamedForCode || soundsLikeWork(StringRef(name).split('.').first) ||
        (!isExercise && submission.commonNames.contains(plainName(name))) ||
        llvm::any_of(starter, [&](const auto &file) { return isWithin(file.first, name); });
    if (holding.hasProgram && !isKnown && (holding.isFolder || mayHaveLooseFiles))
      strangers.push_back(name);
  }
  if (strangers.size() < 2)
    return std::nullopt;
  return join("it may be a section: '", strangers[0], "' and '", strangers[1],
              "' each hold a program, and may be students. Grade it as a class of its own, or put "
              "'allow: [several-programs]' in the rubric if it is one student's");
}

} // namespace cuvet::grade
