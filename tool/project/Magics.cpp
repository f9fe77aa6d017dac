#include "tool/project/Magics.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/StringSaver.h>

namespace cuvet {
namespace {

namespace path = llvm::sys::path;
using llvm::StringRef;
using Words = std::vector<std::string>;

/// nvcc4jupyter compiles this group with each of the others.
constexpr StringRef sharedGroup = "shared";

Words wordsOf(StringRef line) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(line, saver, words);
  return {words.begin(), words.end()};
}

/// The words of the line that makes a cell something other than Python.
Words magicOf(StringRef text) {
  // Colab allows comments before it.
  for (text = text.ltrim(); text.starts_with("#");)
    text = text.split('\n').second.ltrim();
  return text.consume_front("%%") ? wordsOf(text.split('\n').first) : Words{};
}

std::optional<std::string> valueOf(llvm::ArrayRef<std::string> words, StringRef letter,
                                   StringRef name) {
  for (; !words.empty(); words = words.drop_front()) {
    StringRef word = words.front();
    if ((word == letter || word == name) && words.size() > 1)
      return words[1];
    if ((word.consume_front(name) || word.consume_front(letter)) && word.consume_front("="))
      return word.str();
  }
  return std::nullopt;
}

/// Others would name files of the machine that the notebook ran on. One with a variable of Python
/// or of the shell is left out too.
Words flagsAmong(llvm::ArrayRef<std::string> words) {
  Words flags;
  while (!words.empty()) {
    const std::string &word = words.consume_front();
    for (const StringRef name : {"-D", "-U", "-std", "--std", "-arch", "--define-macro",
                                 "--undefine-macro", "--gpu-architecture"})
      if (word.starts_with(name)) {
        const std::string flag = word != name || words.empty()
                                     ? word
                                     : word + (name.size() > 2 ? "=" : "") + words.consume_front();
        if (flag.find_first_of("${`") == std::string::npos)
          flags.push_back(flag);
        break;
      }
  }
  return flags;
}

/// From the notebook's folder, which on Colab is `/content`.
std::string normalised(StringRef name) {
  name.consume_front("/content/");
  llvm::SmallString<64> result("/" + name.ltrim('/').str());
  path::remove_dots(result, true);
  return result.substr(1).str();
}

class Reader {
public:
  explicit Reader(llvm::MutableArrayRef<Cell> cells) : cells(cells) {}

  void run() {
    for (Cell &cell : cells) {
      readMagic(cell);
      if (cell.name.empty())
        for (const StringRef line : llvm::split(cell.text, '\n'))
          readLine(line.trim(), cell.number);
      else
        writers[cell.name] = &cell;
    }
  }

private:
  void readMagic(Cell &cell) {
    const Words magic = magicOf(cell.text);
    const StringRef command = magic.empty() ? "" : StringRef(magic.front());
    if (command == "writefile" || command == "file") {
      const auto name = std::find_if(magic.begin() + 1, magic.end(),
                                     [](StringRef word) { return !word.starts_with("-"); });
      if (name == magic.end())
        return;
      cell.name = inFolder(*name);
      // As in `%%writefile $name`.
      if (!path::has_extension(cell.name) && hasKernel(cell.text))
        cell.name += ".cu";
      if (const Cell *last = writers.lookup(cell.name);
          last && (llvm::is_contained(magic, "-a") || llvm::is_contained(magic, "--append")))
        cell.continues = last->number;
    } else if (command == "cuvet") {
      // After `--` come the compiler's flags for `check`, and else the program's arguments.
      const auto end =
          magic.size() > 1 && magic[1] == "check" ? magic.end() : llvm::find(magic, "--");
      cell.name = unnamedCell;
      cell.group = "/" + std::to_string(cell.number);
      cell.builds.push_back({cell.number, flagsAmong(Words(magic.begin(), end))});
    } else if (command == "cu" || command == "nvcc" || command == "gpu" ||
               command.starts_with("cuda")) {
      const std::string name = valueOf(magic, "-n", "--name").value_or("");
      const std::string group = valueOf(magic, "-g", "--group").value_or("");
      cell.name = path::has_extension(name) ? normalised(group + "/" + name) : unnamedCell.str();
      if (!group.empty() && group != sharedGroup)
        cell.group = currentGroup(group);
      if (cell.name == unnamedCell) {
        cell.group = "/" + std::to_string(cell.number);
        cell.builds.push_back({cell.number, flagsOfRun(magic)});
      }
    }
  }

  void readLine(StringRef line, unsigned number) {
    if (line.starts_with("#"))
      return;
    if (line.consume_front("%cuda_group_run")) {
      const Words words = wordsOf(line);
      const std::string group = currentGroup(valueOf(words, "-g", "--group").value_or(""));
      for (Cell *cell : llvm::make_second_range(writers))
        if (cell->group == group)
          cell->builds.push_back({number, flagsOfRun(words)});
    } else if (line.consume_front("%cuda_group_delete")) {
      ++deletions[valueOf(wordsOf(line), "-g", "--group").value_or("")];
    } else if (line.consume_front("%cd ")) {
      folder = inFolder(llvm::join(wordsOf(line), " ") + "/");
    } else if (StringRef value = line.split("compiler_args").second.ltrim();
               value.consume_front("=")) {
      value = value.ltrim();
      if (value.starts_with("'") || value.starts_with("\""))
        defaults = value.drop_front().split(value.front()).first;
    } else if (line.contains("nvcc ")) {
      const Words words = wordsOf(line);
      for (const std::string &word : words)
        if (Cell *cell = writers.lookup(inFolder(word)))
          cell->builds.push_back({number, flagsAmong(words)});
    }
  }

  [[nodiscard]] Words flagsOfRun(const Words &words) const {
    return flagsAmong(wordsOf(valueOf(words, "-c", "--compiler-args").value_or(defaults)));
  }
  [[nodiscard]] std::string currentGroup(const std::string &name) const {
    return name + "/" + std::to_string(deletions.lookup(name));
  }
  [[nodiscard]] std::string inFolder(const std::string &name) const {
    return normalised(name.starts_with('/') ? name : folder + "/" + name);
  }

  llvm::MutableArrayRef<Cell> cells;
  /// The last cell so far to write each file.
  llvm::MapVector<StringRef, Cell *> writers;
  llvm::StringMap<unsigned> deletions;
  /// Where `%cd` has led.
  std::string folder;
  /// The flags that nvcc4jupyter's `set_defaults` gave.
  std::string defaults;
};

} // namespace

void readMagics(llvm::MutableArrayRef<Cell> cells) { Reader(cells).run(); }

} // namespace cuvet
