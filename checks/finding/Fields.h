// Plain structs as text and back, for the cache and for what one process tells another.
#pragma once

#include <array>
#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

/// Lists the members that are written and read.
#define CUVET_FIELDS(...)                                                                          \
  auto fields() { return std::tie(__VA_ARGS__); }                                                  \
  auto fields() const { return std::tie(__VA_ARGS__); }

namespace cuvet {

template <typename T> void writeFields(std::ostream &out, const T &value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    out << ' ' << static_cast<std::uint64_t>(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    out << ' ' << std::quoted(value);
  } else if constexpr (requires { value.fields(); }) {
    std::apply([&](const auto &...parts) { (writeFields(out, parts), ...); }, value.fields());
  } else if constexpr (requires { value.second; }) {
    writeFields(out, value.first);
    writeFields(out, value.second);
  } else if constexpr (requires { value.has_value(); }) {
    writeFields(out, value.has_value());
    if (value)
      writeFields(out, *value);
  } else {
    if constexpr (requires(T whole) { whole.clear(); })
      writeFields(out, value.size());
    for (const auto &element : value)
      writeFields(out, element);
  }
}

/// Leaves the stream failed if the text ends early or is not what `writeFields` wrote.
template <typename T> void readFields(std::istream &in, T &value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    std::uint64_t number = 0;
    in >> number;
    value = static_cast<T>(number);
  } else if constexpr (std::is_same_v<T, std::string>) {
    in >> std::quoted(value);
  } else if constexpr (requires { value.fields(); }) {
    std::apply([&](auto &...parts) { (readFields(in, parts), ...); }, value.fields());
  } else if constexpr (requires { value.second; }) {
    readFields(in, value.first);
    readFields(in, value.second);
  } else if constexpr (requires { value.has_value(); }) {
    if (bool isThere = false; in >> isThere && isThere)
      readFields(in, value.emplace());
  } else if constexpr (requires { value.clear(); }) {
    value.clear();
    std::size_t size = 0;
    for (in >> size; in && size > 0; --size)
      if constexpr (requires { typename T::key_type; }) {
        typename T::key_type key{};
        readFields(in, key);
        if constexpr (requires { typename T::mapped_type; })
          readFields(in, value[key]);
        else
          value.insert(key);
      } else {
        readFields(in, value.emplace_back());
      }
  } else {
    for (auto &element : value)
      readFields(in, element);
  }
}

std::string fieldsAsText(const auto &...parts) {
  std::ostringstream out;
  (writeFields(out, parts), ...);
  return std::move(out).str();
}

/// For a text that is known to be whole.
template <typename T> T fieldsFromText(std::string text) {
  std::istringstream in(std::move(text));
  T value;
  readFields(in, value);
  return value;
}

/// One line: the record's tag, then its fields.
template <typename Record> void writeRecord(std::ostream &out, const Record &record) {
  out << Record::tag;
  writeFields(out, record);
  out << '\n';
}

/// Visits each record. Returns false if it stopped at one that is damaged or of no such type.
template <typename... Records>
bool readRecords(std::istream &in, std::type_identity<std::variant<Records...>> /*types*/,
                 auto &&visit) {
  const auto readAs = [&]<typename Record>(Record record) {
    readFields(in, record);
    const bool isWhole = in.get() == '\n';
    if (isWhole)
      visit(std::move(record));
    return isWhole;
  };
  for (std::string tag; in >> tag;)
    if (!((tag == Records::tag && readAs(Records{})) || ...))
      return false;
  return true;
}

} // namespace cuvet
