include(TreeSitter.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cuvet_python STATIC ${sources})
target_link_libraries(cuvet_python PRIVATE tree_sitter)
cuvet_link_archives(cuvet_python LLVMSupport)
cuvet_precompile(cuvet_python <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <map> <set>)
