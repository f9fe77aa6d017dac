#include "tool/grade/Rubric.h"

#include "checks/finding/Catalogue.h"
#include "tool/config/YamlFile.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"
#include "tool/report/Text.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <cmath>

namespace cuvet::grade {
namespace {

using llvm::StringRef;
using Entry = YamlFile::Entry;
using Node = YamlFile::Node;

constexpr StringRef formatVersion = "1";
constexpr double hundredths = 100;
constexpr double mostPoints = 1e6;
constexpr StringRef testsWanted =
    "'tests' takes a list of lines like '- {name: small, expect: 42, points: 5}'";

class Reader {
public:
  Reader(YamlFile &file, Rubric &rubric, StringRef folder)
      : file(file), rubric(rubric), folder(folder) {}

  void read(StringRef key, Entry &entry) {
    if (!file.isKnown(entry, key,
                      {"version", "points", "deductions", "exercise", "allow", "build", "program",
                       "arguments", "stdin", "stdin-file", "timeout", "memory", "readable",
                       "tests"}))
      return;
    Node *value = entry.getValue();
    RunSettings &run = rubric.run;
    const auto textOf = [&](Node *node) { return textFor(key, node); };
    if (readInput(key, entry, run.input, hasInput))
      return;
    if (key == "version" && textOf(value) != formatVersion)
      file.refuse(value, "this cuvet reads version " + formatVersion);
    else if (key == "points")
      readTotal(value);
    else if (key == "deductions")
      file.readTable(value, "'deductions' takes lines like 'leak: 1'",
                     [&](StringRef name, Entry &rule) { readRule(name, rule); });
    else if (key == "exercise")
      file.readList(value, [&](Node *item) {
        std::vector<CheckId> checks;
        file.check(item, checksNamed(textOf(item)).moveInto(checks));
        rubric.exercised.insert(checks.begin(), checks.end());
      });
    else if (key == "allow")
      file.readList(value, [&](Node *item) { readAllowance(item, textOf(item)); });
    else if (key == "build" || key == "program")
      (key == "build" ? run.build : run.program) = textOf(value);
    else if (key == "memory")
      readCount(value, textOf(value), run.mebibytes, "MiB");
    else if (key == "tests")
      readTests(value);
    else if (key == "readable")
      file.readList(value, [&](Node *item) {
        if (!llvm::sys::fs::exists(run.readable.emplace_back(pathOf(textOf(item)))))
          file.refuse(item, "there is no '" + run.readable.back() + "'");
      });
  }

  /// Gives the tests what they leave to the rest of the rubric. Returns what is wrong with it, if
  /// anything.
  std::string finish() {
    if (rubric.run.build.empty() != rubric.run.program.empty())
      return "'build' and 'program', the file that it makes, go together";
    if (rubric.tests.empty())
      return rubric.points.has_value() == rubric.rules.empty()
                 ? "'points' and 'deductions' go together"
                 : "";
    Points sum = 0;
    for (auto [test, keys] : llvm::zip(rubric.tests, keysOfTests)) {
      sum += test.points;
      if (!keys.contains("arguments"))
        test.input.arguments = rubric.run.input.arguments;
      if (!keys.contains("stdin") && !keys.contains("stdin-file"))
        test.input.text = rubric.run.input.text;
    }
    if (!rubric.points && sum > 0)
      rubric.points = sum;
    for (const auto &[test, keys] : llvm::zip(rubric.tests, keysOfTests))
      if ((rubric.points || !rubric.rules.empty()) && !keys.contains("points"))
        return "the test '" + test.name + "' needs 'points', which are lost if it fails";
    return !rubric.points && !rubric.rules.empty() ? "'deductions' need 'points'" : "";
  }

private:
  std::string textFor(StringRef key, Node *node) {
    // A test may expect nothing, or give an empty input or argument.
    if (const auto *scalar = llvm::dyn_cast_if_present<llvm::yaml::ScalarNode>(node);
        scalar && llvm::is_contained({"expect", "stdin", "arguments"}, key) &&
        llvm::is_contained({"''", "\"\""}, scalar->getRawValue()))
      return "";
    const bool isList = llvm::is_contained({"exercise", "allow", "arguments", "readable"}, key);
    return file
        .textOf(node, join("'", key, "' takes ", isList ? "a list, as in '[a, b]'" : "one value"))
        .value_or("");
  }

  /// Returns whether the key is one of those that the rubric and a test have in common.
  bool readInput(StringRef key, Entry &entry, TestInput &input, bool &hasText) {
    Node *value = entry.getValue();
    if (key == "arguments")
      readArguments(value, input.arguments);
    else if (key == "timeout")
      readCount(value, textFor(key, value), input.seconds, "seconds");
    else if (!key.starts_with("stdin"))
      return false;
    else if (std::exchange(hasText, true))
      file.refuse(entry.getKey(), "give 'stdin' or 'stdin-file', not both");
    else
      input.text =
          key == "stdin" ? textFor(key, value) : contentsOf(value, pathOf(textFor(key, value)));
    return true;
  }

  void readTests(Node *node) {
    if (llvm::isa_and_present<llvm::yaml::SequenceNode>(node))
      file.readList(node, [&](Node *item) { readTest(item); });
    if (rubric.tests.empty())
      file.refuse(node, testsWanted);
  }

  void readTest(Node *node) {
    Test test;
    llvm::StringSet<> &keys = keysOfTests.emplace_back();
    bool hasText = false;
    Node *start = nullptr;
    file.readTable(node, testsWanted, [&](StringRef key, Entry &entry) {
      start = start ? start : entry.getKey();
      keys.insert(key);
      if (file.isKnown(entry, key,
                       {"name", "arguments", "stdin", "stdin-file", "expect", "expect-file",
                        "tolerance", "timeout", "points"}) &&
          !readInput(key, entry, test.input, hasText))
        readOwnKey(key, entry, test);
    });
    if (test.name.empty())
      file.refuse(start ? start : node, "a test needs a 'name'");
    else if (llvm::is_contained(llvm::map_range(rubric.tests, std::mem_fn(&Test::name)), test.name))
      file.refuse(start, "two tests are named '" + test.name + "'");
    else if (test.tolerance && !test.expected)
      file.refuse(start, "'tolerance' goes with 'expect' or 'expect-file'");
    rubric.tests.push_back(std::move(test));
  }

  void readOwnKey(StringRef key, Entry &entry, Test &test) {
    Node *value = entry.getValue();
    if (key == "points") {
      test.points = pointsAt(value);
      return;
    }
    const std::string text = textFor(key, value);
    if (key == "name") {
      test.name = printable(text);
    } else if (key == "tolerance") {
      if (double &number = test.tolerance.emplace();
          StringRef(text).getAsDouble(number) || !std::isfinite(number) || number < 0)
        file.refuse(value, "'tolerance' is a number that is not negative, as in 1e-4");
    } else if (test.expected) {
      file.refuse(entry.getKey(), "give 'expect' or 'expect-file', not both");
    } else {
      test.expected =
          key == "expect" ? text : contentsOf(value, rubric.secrets.emplace_back(pathOf(text)));
    }
  }

  [[nodiscard]] std::string pathOf(StringRef name) const {
    return absolutePath(name.starts_with("/") ? name.str() : join(folder, "/", name));
  }

  Points pointsAt(Node *node) {
    constexpr StringRef wanted =
        "points are a number that is not negative, with at most two decimals, as in 2.5";
    double number = 0;
    if (const auto text = file.textOf(node, wanted);
        text && (StringRef(*text).getAsDouble(number) || std::isnan(number) || number < 0 ||
                 number > mostPoints || std::abs(std::remainder(number * hundredths, 1)) > 1e-6)) {
      file.refuse(node, wanted);
      return 0;
    }
    return pointsOf(number);
  }

  void readTotal(Node *node) {
    rubric.points = pointsAt(node);
    if (rubric.points == 0)
      file.refuse(node, "'points' must be above 0");
  }

  void readRule(StringRef name, Entry &entry) {
    if (name.contains(','))
      return file.refuse(entry.getKey(), "a deduction is for one check, group or severity");
    if (name == "errors" || name == "warnings")
      return file.refuse(entry.getKey(),
                         "write '" + name.drop_back() + "', for each finding of that severity");
    if (name != "error" && name != "warning" && name != "all")
      file.check(entry.getKey(), choose(rubric.choices, name, true));
    Rubric::Rule &rule = rubric.rules[name.str()];
    if (!llvm::isa_and_present<llvm::yaml::MappingNode>(entry.getValue())) {
      rule.each = pointsAt(entry.getValue());
      return;
    }
    bool hasEach = false;
    file.readTable(entry.getValue(), "a deduction is a number, or like '{each: 2, cap: 6}'",
                   [&](StringRef key, Entry &part) {
                     hasEach |= key == "each";
                     if (file.isKnown(part, key, {"each", "cap"}))
                       (key == "each" ? rule.each : rule.cap) = pointsAt(part.getValue());
                   });
    if (!hasEach)
      file.refuse(entry.getKey(), "'" + name + "' needs 'each', as in '{each: 2, cap: 6}'");
  }

  void readAllowance(Node *node, StringRef name) {
    if (name == "no-main")
      rubric.allowed.noMain = true;
    else if (name == "no-launch")
      rubric.allowed.noLaunch = true;
    else if (name == "several-programs")
      rubric.allowed.severalPrograms = true;
    else
      file.refuse(node,
                  "'allow' takes no-main, no-launch and several-programs, not '" + name + "'");
  }

  void readCount(Node *node, StringRef text, unsigned &count, StringRef unit) {
    if (text.getAsInteger(10, count) || count == 0)
      file.refuse(node, "'" + text + "' is not a whole number of " + unit + " above 0");
  }

  void readArguments(Node *node, std::vector<std::string> &arguments) {
    file.readList(node, [&](Node *item) {
      if (StringRef(arguments.emplace_back(textFor("arguments", item))).contains(' ') &&
          item == node)
        file.refuse(node, "'arguments' takes a list, as in '[1000, out.txt]'");
    });
  }

  std::string contentsOf(Node *node, const std::string &path) {
    const auto contents = llvm::MemoryBuffer::getFile(path);
    if (contents)
      return (*contents)->getBuffer().str();
    file.refuse(node, "cannot read '" + shortPath(path) + "': " + contents.getError().message());
    return "";
  }

  YamlFile &file;
  Rubric &rubric;
  StringRef folder;
  bool hasInput = false;
  std::vector<llvm::StringSet<>> keysOfTests;
};

} // namespace

Points pointsOf(double number) { return std::llround(number * hundredths); }

std::string spellPoints(Points points) {
  return StringRef(llvm::formatv("{0:F2}", static_cast<double>(points) / hundredths).str())
      .rtrim('0')
      .rtrim('.')
      .str();
}

std::string spellArguments(llvm::ArrayRef<std::string> arguments) {
  const auto spell = [](const std::string &word) {
    return word.empty() || StringRef(word).contains(' ') ? "'" + word + "'" : word;
  };
  return llvm::join(llvm::map_range(arguments, spell), " ");
}

llvm::Expected<Rubric> Rubric::read(const std::string &path) {
  Rubric rubric;
  const std::string file = absolutePath(path);
  std::optional<Reader> reader;
  if (llvm::Error error = YamlFile::read(file, "a rubric must hold lines like 'points: 20'",
                                         [&](YamlFile &yaml, StringRef key, Entry &entry) {
                                           if (!reader)
                                             reader.emplace(yaml, rubric,
                                                            llvm::sys::path::parent_path(file));
                                           reader->read(key, entry);
                                         }))
    return error;
  if (const std::string mistake = reader ? reader->finish() : "it is empty"; !mistake.empty())
    return llvm::createStringError("cannot use '" + path + "': " + mistake);
  if (llvm::any_of(rubric.tests, [](const Test &test) { return test.expected.has_value(); }))
    rubric.secrets.push_back(file);
  return rubric;
}

std::vector<std::vector<std::string>> Rubric::argumentLists() const {
  std::vector<std::vector<std::string>> lists;
  const auto add = [&](const TestInput &input) {
    if (!input.arguments.empty() && !llvm::is_contained(lists, input.arguments))
      lists.push_back(input.arguments);
  };
  if (tests.empty())
    add(run.input);
  for (const Test &test : tests)
    add(test.input);
  return lists;
}

const Rubric::Rule *Rubric::ruleFor(const Finding &finding) const {
  const CheckInfo &check = infoOf(finding.check);
  const bool isHint = finding.severity == Severity::Hint;
  for (const std::string_view name : std::initializer_list<std::string_view>{
           check.name, nameOf(check.group), nameOf(finding.severity), isHint ? "" : "all"})
    if (const auto found = rules.find(name); found != rules.end())
      return &found->second;
  return nullptr;
}

} // namespace cuvet::grade
