#include "tool/Help.h"

#include "tool/Options.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>

namespace cuvet {
namespace {

using llvm::StringRef;

struct CommandHelp {
  StringRef name;
  /// The `Command` whose rows of OptionTable.cpp it lists, if any.
  unsigned options;
  StringRef arguments;
  /// Its line in the list of commands.
  StringRef summary;
  StringRef details;
  /// Each line is printed as it is.
  StringRef examples;
};

constexpr std::array commands{
    CommandHelp{"check", CheckCommand, "[OPTIONS] PATH... [-- COMPILER FLAGS]",
                "find the faults in source files, without running them",
                "Checks CUDA files, headers, Python files, notebooks and folders; - is the "
                "standard input. The compiler flags are nvcc's or Clang's, and are seldom needed.",
                "cuvet check main.cu\n"
                "cuvet check src --fix\n"
                "cuvet check src -- -I include -D TILE=16"},
    CommandHelp{
        "confirm", ConfirmCommand, "[OPTIONS] SOURCE... [-- ARGUMENTS]",
        "check, build and run, and say which faults the run showed",
        "Checks the sources, builds them, and watches the program run, on a GPU or else on the "
        "CPU. Each finding then says whether the run showed it. The sources need no main.",
        "cuvet confirm main.cu\n"
        "cuvet confirm main.cu kernels.cu -- 1000"},
    CommandHelp{"run", RunCommand, "[OPTIONS] -- PROGRAM [ARGUMENTS]", "watch a built program run",
                "Runs a program, and reports the faults that happen in it. Build it with 'cuvet "
                "nvcc' or 'nvcc -g -lineinfo', so that the findings have lines.",
                "cuvet run -- ./program 1000\n"
                "cuvet run --kernels 'scan*' -- python train.py"},
    CommandHelp{
        "nvcc", 0, "[--device gpu|cpu] NVCC-ARGUMENTS",
        "build in nvcc's place, with the checks compiled in",
        "Takes nvcc's arguments. Alone, the program runs as it did; under 'cuvet run' every "
        "launch is checked. With '--device cpu' first, its kernels run on the CPU.",
        "cuvet nvcc main.cu -o program && cuvet run -- ./program\n"
        "make NVCC='cuvet nvcc'\n"
        "cuvet nvcc --device cpu main.cu -o program"},
    CommandHelp{"grade", GradeCommand, "[OPTIONS] FOLDER_OR_ZIP -o FOLDER [-- COMPILER FLAGS]",
                "write feedback for each student of a class, and an overview",
                "Grades an export of Canvas, Moodle or Gradescope, or a folder with one entry for "
                "each student.",
                "cuvet grade submissions.zip -o graded\n"
                "cuvet grade class -o graded --starter starter --rubric rubric.yaml"},
    CommandHelp{"server", ServerCommand, "[OPTIONS] [-- COMPILER FLAGS]",
                "check files in an editor, as they are typed",
                "Speaks the Language Server Protocol on the standard input and output. An editor "
                "starts it, and names the files.",
                "cuvet server\n"
                "cuvet server --enable performance --baseline .cuvet-baseline.json"},
    CommandHelp{"explain", 0, "[CHECK or GROUP]", "show a check's manual page, or list the checks",
                "Shows why a fault is wrong, with a wrong and a right example. With a group's name "
                "or none, lists the checks.",
                "cuvet explain out-of-bounds\n"
                "cuvet explain"}};

/// Goes on from `column`, where further lines start too.
void writeWrapped(llvm::raw_ostream &out, StringRef text, std::size_t column = 0) {
  constexpr std::size_t width = 80;
  std::string line;
  for (const StringRef word : llvm::split(text, ' ')) {
    if (!line.empty() && column + line.size() + 1 + word.size() > width)
      (out << std::exchange(line, "") << '\n').indent(column);
    line += cuvet::join(line.empty() ? "" : " ", word);
  }
  out << line << '\n';
}

void writeEntry(llvm::raw_ostream &out, StringRef term, unsigned width, StringRef meaning) {
  out << "  " << llvm::left_justify(term, width) << "  ";
  writeWrapped(out, meaning, width + 4);
}

void writeOverview(llvm::raw_ostream &out) {
  writeWrapped(
      out,
      "cuvet finds the mistakes in CUDA programs that compile cleanly and then print garbage.");
  out << "\nUsage: cuvet COMMAND [OPTIONS] ...\n"
         "       cuvet --version | --cmake-dir\n\nCommands:\n";
  for (const CommandHelp &command : commands)
    writeEntry(out, command.name, 8, command.summary);
  out << "\nStart with 'cuvet confirm main.cu'. 'cuvet COMMAND --help' lists the options.\n";
}

void writeCommand(llvm::raw_ostream &out, const CommandHelp &command) {
  out << "Usage: cuvet " << command.name << ' ' << command.arguments << "\n\n";
  writeWrapped(out, command.details);
  out << "\nExamples:\n";
  for (const StringRef example : llvm::split(command.examples, '\n'))
    out << "  " << example << '\n';
  if (command.options == 0)
    return;
  out << "\nOptions:\n";
  for (const auto &[usage, meaning] : optionsOf(command.options))
    writeEntry(out, usage, 23, meaning);
  if (command.options != ServerCommand)
    out << "\nExit status: 0 nothing to report, 1 findings, 2 cuvet could not do its job.\n";
}

} // namespace

llvm::Error runHelp(StringRef command) {
  const auto *found = std::ranges::find(commands, command, &CommandHelp::name);
  if (command.empty() || command.starts_with("-"))
    writeOverview(llvm::outs());
  else if (found != commands.end())
    writeCommand(llvm::outs(), *found);
  else
    return llvm::createStringError("unknown command '" + command + "'; see 'cuvet --help'");
  return llvm::Error::success();
}

} // namespace cuvet
