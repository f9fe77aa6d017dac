#include "tool/grade/Rubric.h"

#include "checks/finding/Catalogue.h"
#include "tool/config/YamlFile.h"
#include "tool/project/Files.h"
#include "tool/project/Installation.h"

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

class Reader {
public:
  Reader(YamlFile &file, Rubric &rubric, StringRef folder)
      : file(file), rubric(rubric), folder(folder) {}

  void read(StringRef key, Entry &entry) {
    if (!file.isKnown(entry, key,
                      {"version", "points", "deductions", "exercise", "allow", "build", "program",
                       "arguments", "stdin", "stdin-file", "timeout", "memory", "readable"}))
      return;
    Node *value = entry.getValue();
    RunSettings &run = rubric.run;
    const std::string wanted =
        join("'", key, "' takes ",
             llvm::is_contained({"exercise", "allow", "arguments", "readable"}, key)
                 ? "a list, as in '[a, b]'"
                 : "one value");
    const auto textOf = [&](Node *node) { return file.textOf(node, wanted).value_or(""); };
    if (key.starts_with("stdin") && !run.input.empty())
      file.refuse(entry.getKey(), "give 'stdin' or 'stdin-file', not both");
    else if (key == "version" && textOf(value) != formatVersion)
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
    else if (key == "build" || key == "program" || key == "stdin")
      (key == "build" ? run.build : key == "program" ? run.program : run.input) = textOf(value);
    else if (key == "stdin-file")
      readInput(value, pathOf(textOf(value)));
    else if (key == "timeout" || key == "memory")
      readCount(value, textOf(value), key == "timeout" ? run.seconds : run.mebibytes,
                key == "timeout" ? "seconds" : "MiB");
    else if (key == "arguments")
      readArguments(value, textOf);
    else if (key == "readable")
      file.readList(value, [&](Node *item) {
        if (!llvm::sys::fs::exists(run.readable.emplace_back(pathOf(textOf(item)))))
          file.refuse(item, "there is no '" + run.readable.back() + "'");
      });
  }

private:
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

  void readArguments(Node *node, llvm::function_ref<std::string(Node *)> textOf) {
    file.readList(node, [&](Node *item) {
      if (StringRef(rubric.run.arguments.emplace_back(textOf(item))).contains(' ') && item == node)
        file.refuse(node, "'arguments' takes a list, as in '[1000, out.txt]'");
    });
  }

  void readInput(Node *node, const std::string &path) {
    const auto contents = llvm::MemoryBuffer::getFile(path);
    if (contents)
      rubric.run.input = (*contents)->getBuffer();
    else
      file.refuse(node, "cannot read '" + shortPath(path) + "': " + contents.getError().message());
  }

  YamlFile &file;
  Rubric &rubric;
  StringRef folder;
};

} // namespace

Points pointsOf(double number) { return std::llround(number * hundredths); }

std::string spellPoints(Points points) {
  return StringRef(llvm::formatv("{0:F2}", static_cast<double>(points) / hundredths).str())
      .rtrim('0')
      .rtrim('.')
      .str();
}

llvm::Expected<Rubric> Rubric::read(const std::string &path) {
  Rubric rubric;
  const std::string file = absolutePath(path);
  bool hasKeys = false;
  if (llvm::Error error = YamlFile::read(
          file, "a rubric must hold lines like 'points: 20'",
          [&](YamlFile &yaml, StringRef key, Entry &entry) {
            hasKeys = true;
            Reader(yaml, rubric, llvm::sys::path::parent_path(file)).read(key, entry);
          }))
    return error;
  const char *mistake = !hasKeys ? "it is empty"
                        : rubric.points.has_value() == rubric.rules.empty()
                            ? "'points' and 'deductions' go together"
                        : rubric.run.build.empty() != rubric.run.program.empty()
                            ? "'build' and 'program', the file that it makes, go together"
                            : nullptr;
  if (mistake)
    return llvm::createStringError("cannot use '" + path + "': " + mistake);
  return rubric;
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
