# Python's parser is compiled from the source packages that its makers publish, which pip fetches.
cuvet_unpack(tree-sitter 0.24.0 tree-sitter-0.24.0 abd95af65ca2f4f7eca356343391ed669e764f37748b5352946f00f7fc78e734)
cuvet_unpack(tree-sitter-python 0.23.6 tree_sitter_python-0.23.6
             354bfa0a2f9217431764a631516f85173e9711af2c13dbd796a8815acfe505d9)
set(core ${CMAKE_CURRENT_BINARY_DIR}/tree-sitter-0.24.0/tree_sitter/core/lib)
set(grammar ${CMAKE_CURRENT_BINARY_DIR}/tree_sitter_python-0.23.6/src)
# The grammar's package lacks the library's headers that it includes.
file(CREATE_LINK ${core}/src ${grammar}/tree_sitter SYMBOLIC)

add_library(tree_sitter STATIC ${core}/src/lib.c ${grammar}/parser.c ${grammar}/scanner.c)
target_include_directories(tree_sitter SYSTEM PUBLIC ${core}/include PRIVATE ${core}/src)
target_compile_options(tree_sitter PRIVATE -w -O2)
set_target_properties(tree_sitter PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
