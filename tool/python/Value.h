// What is known of a Python value.
#pragma once

#include "tool/python/Syntax.h"
#include "tool/python/Text.h"

#include <set>

namespace cuvet::python {

struct Object;
/// Never null, unless it is said to be optional.
using Value = std::shared_ptr<const Object>;

struct Object {
  enum class Kind : std::uint8_t {
    /// Known only by its `id`. It may be a number, an array or an instance of the class `owner`.
    Unknown,
    /// Has the dotted name `code` in some other module.
    Import,
    None,
    /// The C++ expression `code` over symbols, which may be the operation `symbol` on `items`.
    Number,
    String,
    /// A tuple or a list.
    Sequence,
    /// `items` has each key before its value.
    Dictionary,
    /// Device or host memory with the shape `owner`.
    Array,
    /// The shape of the array `id`, which was made out of sight.
    Shape,
    /// Defined by `node` in the scope `scope`, and perhaps bound to `owner`.
    Function,
    /// Its members are the variables of the scope `id`, and its base is `owner`.
    Class,
    /// The compiled unit `id`.
    Module,
    /// The kernel `code` of the unit `id`.
    Kernel
  };
  Kind kind = Kind::Unknown;
  unsigned id = 0;
  std::string code;
  std::string symbol;
  std::optional<double> constant;
  bool isFloat = false;
  Text text;
  std::vector<Value> items;
  Value owner;
  /// The bytes in an array's element; 0 if they are not known.
  unsigned itemSize = 0;
  Node node;
  unsigned scope = 0;
};
using Kind = Object::Kind;

inline Value make(Object object) { return std::make_shared<const Object>(std::move(object)); }
inline Value stringOf(Text text) { return make({.kind = Kind::String, .text = std::move(text)}); }
inline Value sequenceOf(std::vector<Value> items) {
  return make({.kind = Kind::Sequence, .items = std::move(items)});
}

/// All names in the C++ that cuvet writes start with this. A number follows for a symbol.
inline constexpr llvm::StringLiteral ownPrefix = "py__";
inline std::string symbolName(unsigned id) { return ownPrefix.str() + std::to_string(id); }
std::set<unsigned> symbolsIn(llvm::StringRef code);

Value numberOf(double constant, bool isFloat = false);
/// The value as a number, if it can be one. Here and below, null stands for any other.
Value asNumber(const Value &value);
/// Python's binary operators and comparisons, `and` and `or` of conditions, `min` and `max`.
Value compute(llvm::StringRef operation, const Value &left, const Value &right);
/// `-`, `not`, `int`, `float`, `ceil` and `floor`.
Value compute(llvm::StringRef operation, const Value &operand);
Value choose(const Value &condition, const Value &yes, const Value &no);

} // namespace cuvet::python
