#include "tool/check/Packing.h"

#include <type_traits>

namespace cuvet {
namespace {

/// Visits every string and number of a result, in one order for both directions.
template <typename Leaf> class Fields {
public:
  explicit Fields(Leaf leaf) : leaf(leaf) {}

  void operator()(std::string &text) { leaf(text); }
  void operator()(Place &place) { each(place.path, place.line, place.column, place.length); }
  void operator()(Note &note) { each(note.place, note.message); }
  void operator()(Finding &f) { each(f.check, f.severity, f.place, f.message, f.notes, f.help); }
  void operator()(FileResult &r) { each(r.path, r.status, r.reasons, r.findings); }

  template <typename Number>
    requires std::is_scalar_v<Number>
  void operator()(Number &number) {
    std::string text = std::to_string(static_cast<std::size_t>(number));
    leaf(text);
    number = static_cast<Number>(std::strtoul(text.c_str(), nullptr, 10));
  }

  template <typename Element> void operator()(std::vector<Element> &elements) {
    std::size_t size = elements.size();
    (*this)(size);
    elements.resize(size);
    for (Element &element : elements)
      (*this)(element);
  }

private:
  void each(auto &...parts) { ((*this)(parts), ...); }

  Leaf leaf;
};

} // namespace

std::string pack(FileResult result) {
  std::string packed;
  Fields([&](const std::string &text) { packed += std::to_string(text.size()) + ':' + text; })(
      result);
  return packed;
}

FileResult unpack(llvm::StringRef packed) {
  FileResult result;
  Fields([&](std::string &text) {
    std::size_t size = 0;
    packed.consumeInteger(10, size);
    text = packed.substr(1, size).str();
    packed = packed.substr(1 + size);
  })(result);
  return result;
}

} // namespace cuvet
