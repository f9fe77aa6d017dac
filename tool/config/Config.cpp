#include "tool/config/Config.h"

#include "tool/config/YamlFile.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cuvet {
namespace {

namespace yaml = llvm::yaml;
using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;

constexpr StringRef formatVersion = "1";

template <typename Value> using Named = std::pair<StringRef, Value>;

constexpr std::array severities{Named<Severity>{"error", Severity::Error},
                                Named<Severity>{"warning", Severity::Warning},
                                Named<Severity>{"hint", Severity::Hint}};

constexpr std::array allocators{Named<ir::Role>{"cudaMalloc", ir::Role::AllocatesDevice},
                                Named<ir::Role>{"cudaMallocManaged", ir::Role::AllocatesManaged},
                                Named<ir::Role>{"cudaMallocHost", ir::Role::AllocatesPinned},
                                Named<ir::Role>{"malloc", ir::Role::AllocatesHost},
                                Named<ir::Role>{"cudaFree", ir::Role::Frees},
                                Named<ir::Role>{"cudaFreeHost", ir::Role::Frees},
                                Named<ir::Role>{"free", ir::Role::Frees}};

template <typename Value, std::size_t count>
Error pick(Value &value, StringRef name, const std::array<Named<Value>, count> &table) {
  const auto *found = std::ranges::find(table, name, &Named<Value>::first);
  if (found == table.end())
    return createStringError("'" + name + "' is none of " +
                             llvm::join(llvm::make_first_range(table), ", "));
  value = found->second;
  return Error::success();
}

Error expect(StringRef value, StringRef pattern, StringRef wanted) {
  return llvm::Regex(pattern).match(value) ? Error::success()
                                           : createStringError("'" + value + "' is not " + wanted);
}

Error expectFunction(StringRef name) {
  return expect(name, "^[A-Za-z_][A-Za-z0-9_]*(::[A-Za-z_][A-Za-z0-9_]*)*$",
                "a function's name, as in 'check' or 'gpu::Pool::take'");
}

struct Key {
  enum class Shape : std::uint8_t { Value, List, Table };
  StringRef name;
  Shape shape;
  /// Takes one value, or one entry of a table.
  Error (*take)(Config &, StringRef value, StringRef entry);
};

constexpr std::array keys{
    Key{"version", Key::Shape::Value,
        [](Config &, StringRef value, StringRef) {
          return value == formatVersion
                     ? Error::success()
                     : createStringError("this cuvet reads version " + formatVersion + ", not '" +
                                         value + "'");
        }},
    Key{"enable", Key::Shape::List,
        [](Config &config, StringRef list, StringRef) {
          return choose(config.choices, list, true);
        }},
    Key{"disable", Key::Shape::List,
        [](Config &config, StringRef list, StringRef) {
          return choose(config.choices, list, false);
        }},
    Key{"severity", Key::Shape::Table,
        [](Config &config, StringRef value, StringRef list) -> Error {
          Severity severity{};
          if (Error error = pick(severity, value, severities))
            return error;
          auto checks = checksNamed(list);
          if (checks)
            for (const CheckId check : *checks)
              config.severities[check] = severity;
          return checks.takeError();
        }},
    Key{"exclude", Key::Shape::List,
        [](Config &config, StringRef pattern, StringRef) -> Error {
          config.exclusions.add(config.folder,
                                pattern.starts_with("./") ? pattern.drop_front() : pattern);
          return Error::success();
        }},
    Key{"include-paths", Key::Shape::List,
        [](Config &config, StringRef folder, StringRef) -> Error {
          config.compilerFlags.push_back(cuvet::join("-I", folder));
          return Error::success();
        }},
    Key{"defines", Key::Shape::List,
        [](Config &config, StringRef macro, StringRef) {
          config.compilerFlags.push_back(cuvet::join("-D", macro));
          return expect(macro, "^[A-Za-z_][A-Za-z0-9_]*([=(]|$)", "NAME or NAME=VALUE");
        }},
    Key{"arch", Key::Shape::Value,
        [](Config &config, StringRef value, StringRef) {
          return chooseGpu("arch", value, config.gpu, config.compilerFlags);
        }},
    Key{"std", Key::Shape::Value,
        [](Config &config, StringRef value, StringRef) {
          config.compilerFlags.push_back(cuvet::join("-std=", value));
          return expect(value, "^c\\+\\+(11|14|17|20|23)$", "a standard, as in c++20");
        }},
    Key{"allocators", Key::Shape::Table,
        [](Config &config, StringRef like, StringRef name) -> Error {
          if (Error error = expectFunction(name))
            return error;
          return pick(config.roles[name.str()], like, allocators);
        }},
    Key{"error-checks", Key::Shape::List, [](Config &config, StringRef name, StringRef) {
          config.roles[name.str()] = ir::Role::ChecksErrors;
          return expectFunction(name);
        }}};

void readKey(YamlFile &file, Config &config, const Key &key, yaml::Node *value) {
  constexpr std::array shapes{"one value", "a list, as in '[a, b]'", "lines like 'name: value'"};
  const std::string wanted =
      join("'", key.name, "' takes ", shapes[static_cast<std::size_t>(key.shape)]);
  const auto take = [&](yaml::Node *node, StringRef entryName = "") {
    if (const auto text = file.textOf(node, wanted))
      file.check(node, key.take(config, *text, entryName));
  };
  if (llvm::isa_and_present<yaml::NullNode>(value))
    return;
  if (key.shape == Key::Shape::Value)
    return take(value);
  if (key.shape == Key::Shape::List)
    return file.readList(value, take);
  file.readTable(value, wanted, [&](StringRef entryName, yaml::KeyValueNode &inner) {
    if (llvm::isa_and_present<yaml::NullNode>(inner.getValue()))
      file.refuse(inner.getKey(), wanted);
    else
      take(inner.getValue(), entryName);
  });
}

} // namespace

llvm::Expected<Config> Config::read(const std::string &path, const Texts &texts) {
  Config config{.folder = llvm::sys::path::parent_path(path).str()};
  const auto names = llvm::map_to_vector(keys, std::mem_fn(&Key::name));
  if (Error error = YamlFile::read(
          path, "the file must hold lines like 'disable: [leak]'",
          [&](YamlFile &file, StringRef name, yaml::KeyValueNode &entry) {
            if (file.isKnown(entry, name, names))
              readKey(file, config, *std::ranges::find(keys, name, &Key::name), entry.getValue());
          },
          texts))
    return error;
  return config;
}

bool Config::excludes(StringRef file) const {
  const std::string inside = StringRef(folder).rtrim('/').str() + "/";
  for (StringRef path = file; path.starts_with(inside) && path != inside;
       path = llvm::sys::path::parent_path(path))
    if (exclusions.excludes(path, path != file))
      return true;
  return false;
}

} // namespace cuvet
