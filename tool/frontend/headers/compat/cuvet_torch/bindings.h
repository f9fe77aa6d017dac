// Bindings to Python become templates that are never used, so that what they export counts as
// called from outside.

#define CUVET_BINDINGS(module)                                                                     \
  template <class T> static void C10_CONCATENATE(bindings_, __COUNTER__)(T module)
#define PYBIND11_MODULE(name, module, ...) CUVET_BINDINGS(module)
#define TORCH_LIBRARY(name, module) CUVET_BINDINGS(module)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(name, key, module) CUVET_BINDINGS(module)
#define STABLE_TORCH_LIBRARY TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_IMPL TORCH_LIBRARY_IMPL
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
#define TORCH_FN(...) (__VA_ARGS__)
#define TORCH_BOX(...) (__VA_ARGS__)

namespace torch {
struct RegisterOperators {
  RegisterOperators() = default;
  template <class Function> RegisterOperators(const char *, Function);
  template <class Function> RegisterOperators op(const char *, Function);
};
} // namespace torch

namespace pybind11 {
struct arg {
  explicit arg(const char *);
  template <class T> arg &operator=(T &&);
};
struct object {
  template <class... Arguments> object operator()(Arguments &&...) const;
  template <class T> T cast() const;
};
using function = object;
struct gil_scoped_release {};
template <class... Guards> struct call_guard {};
template <class... Arguments> struct init {};
template <class... Arguments> struct OverloadCast {
  template <class Result>
  auto operator()(Result (*function)(Arguments...)) const -> decltype(function);
  template <class Result, class Class>
  auto operator()(Result (Class::*method)(Arguments...)) const -> decltype(method);
  template <class Result, class Class>
  auto operator()(Result (Class::*method)(Arguments...) const, std::true_type) const
      -> decltype(method);
};
template <class... Arguments> constexpr OverloadCast<Arguments...> overload_cast{};
constexpr std::true_type const_{};
} // namespace pybind11
namespace py = pybind11;
