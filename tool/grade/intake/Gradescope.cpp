// LLVM's YAML parser misreads Ruby's keys, which start with a colon. The file can also be large,
// since it has each attempt's results, so it is read as a stream of libyaml's events.
#include "tool/grade/intake/Gradescope.h"

#include "checks/finding/Finding.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <yaml.h>

namespace cuvet::grade {
namespace {

using llvm::StringRef;

/// Follows `FOLDER: {:submitters: [{:name: ..., :sid: ..., :email: ...}]}`.
class Walker {
public:
  void open(bool isTable) {
    if (isTable && isInSubmitters(3))
      submitters().emplace_back();
    levels.push_back({isTable});
  }

  void close() {
    levels.pop_back();
    if (!levels.empty())
      levels.back().key.reset();
  }

  void scalar(StringRef text) {
    if (levels.empty() || !levels.back().isTable)
      return;
    const std::optional<std::string> key = std::exchange(levels.back().key, std::nullopt);
    if (!key) {
      levels.back().key = text;
    } else if (isInSubmitters(4) && llvm::is_contained({":name", ":sid", ":email"}, *key)) {
      Student &student = submitters().back();
      (key == ":name" ? student.name : key == ":sid" ? student.id : student.email) = text;
    }
  }

  std::map<std::string, std::vector<Student>> students;

private:
  struct Level {
    bool isTable = false;
    /// That of the value which is being read.
    std::optional<std::string> key;
  };

  [[nodiscard]] bool isInSubmitters(std::size_t depth) const {
    return levels.size() == depth && levels[0].key && levels[1].key == ":submitters";
  }

  std::vector<Student> &submitters() { return students[levels[0].key.value_or("")]; }

  std::vector<Level> levels;
};

} // namespace

llvm::Expected<std::map<std::string, std::vector<Student>>>
gradescopeStudents(const std::string &path) {
  const auto contents = llvm::MemoryBuffer::getFile(path);
  if (!contents)
    return llvm::errorCodeToError(contents.getError());
  const llvm::ArrayRef<unsigned char> bytes = llvm::arrayRefFromStringRef((*contents)->getBuffer());
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  const llvm::scope_exit release([&] { yaml_parser_delete(&parser); });
  yaml_parser_set_input_string(&parser, bytes.data(), bytes.size());
  Walker walker;
  for (yaml_event_t event; yaml_parser_parse(&parser, &event); yaml_event_delete(&event)) {
    if (event.type == YAML_STREAM_END_EVENT)
      return std::move(walker.students);
    if (event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT)
      walker.open(event.type == YAML_MAPPING_START_EVENT);
    else if (event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT)
      walker.close();
    else if (event.type == YAML_SCALAR_EVENT)
      walker.scalar(
          llvm::toStringRef(llvm::ArrayRef(event.data.scalar.value, event.data.scalar.length)));
    else if (event.type == YAML_ALIAS_EVENT)
      walker.scalar("");
  }
  return llvm::createStringError(join("line ", parser.problem_mark.line + 1, ": ", parser.problem));
}

} // namespace cuvet::grade
