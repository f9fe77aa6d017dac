// Runs a whole program with the input that a finding names.
#include "tool/confirm/Trial.h"
#include "tool/confirm/Verdicts.h"
#include "tool/confirm/Witnesses.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet::confirm {
namespace {

/// How many zeros follow the witness's numbers, for a program that goes on to read its data.
constexpr std::size_t zeros = std::size_t{1} << 16U;

std::string inputFor(const Replay &replay) {
  std::string text = replay.typed;
  if (text.empty())
    return text.append(zeros * sizeof(double), '\0');
  for (std::size_t count = 0; count < zeros; ++count)
    text += "\n0";
  return text + '\n';
}

/// What is no number, such as a file's name, is never made up. Nothing if the user gave none.
std::optional<std::vector<std::string>> argumentsFor(const Replay &replay, const Options &options) {
  std::vector<std::string> words = options.programArguments;
  for (const auto &[index, word] : llvm::enumerate(replay.words))
    if (index >= words.size() && word.empty())
      return std::nullopt;
    else if (index >= words.size())
      words.push_back(word);
    else if (!word.empty())
      words[index] = word;
  return words;
}

} // namespace

llvm::Error runWitnessInputs(Report &report, const Options &options, const run::Machine &machine) {
  if (!report.run)
    return llvm::Error::success();
  std::map<std::string, run::Observations> runs;
  for (Finding &finding : report.findings) {
    const Replay &replay = finding.replay;
    if (replay.kind != Replay::Kind::Program || finding.verdict == Verdict::Confirmed ||
        !canBeConfirmed(finding) || (replay.words.empty() && replay.typed.empty()))
      continue;
    const auto words = argumentsFor(replay, options);
    if (!words) {
      finding.notes.push_back({finding.place,
                               "the witness was not run, because the program needs "
                               "arguments that are no numbers; give them after '--'"});
      continue;
    }
    if (*words == options.programArguments && replay.typed.empty())
      continue;
    const auto [entry, isNew] =
        runs.try_emplace(fieldsAsText(*words, replay.typed, finding.kernel));
    if (isNew) {
      llvm::errs() << "cuvet: running the program again, with the input that a finding needs\n";
      Options again = options;
      again.programArguments = *words;
      std::string input = inputFor(replay);
      if (replay.typed.empty() && !options.input.empty())
        input = Texts().at(options.input);
      if (llvm::Error error =
              runTrial(again, input, finding, machine, *report.run).moveInto(entry->second))
        return error;
    }
    std::vector<std::string> given;
    if (!words->empty())
      given.push_back(
          join("the argument", words->size() > 1 ? "s '" : " '", llvm::join(*words, " "), "'"));
    if (!replay.typed.empty())
      given.push_back(join("the input '", replay.typed, "' and then zeros"));
    const Verdict first = finding.verdict;
    finding =
        judgedBy(finding, entry->second, "the program again, with " + llvm::join(given, " and "));
    if (finding.verdict != Verdict::Confirmed && first != Verdict::NotReached)
      finding.verdict = first;
  }
  return llvm::Error::success();
}

} // namespace cuvet::confirm
