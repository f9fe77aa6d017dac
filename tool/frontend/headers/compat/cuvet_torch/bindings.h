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
} // namespace pybind11
namespace py = pybind11;
