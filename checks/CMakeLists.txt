file(GLOB sources CONFIGURE_DEPENDS finding/*.cpp)
add_library(cuvet_finding STATIC ${sources})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/checks/finding/")
add_library(cuvet_checks STATIC ${sources})
target_link_libraries(cuvet_checks PUBLIC cuvet_finding)
cuvet_link_archives(cuvet_checks LLVMSupport LLVMDemangle)
cuvet_precompile(cuvet_checks
  <llvm/ADT/DenseSet.h> <llvm/ADT/MapVector.h> <llvm/ADT/STLExtras.h> <llvm/ADT/Sequence.h>
  <llvm/ADT/StringMap.h> <llvm/Support/FormatVariadic.h> <deque> <map> <set>)
