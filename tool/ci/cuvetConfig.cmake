# find_package(cuvet) gives:
#
#   cuvet_add_lint_target(NAME TARGETS target... [ARGS argument...])
#
# Building NAME checks the targets' .cu and .cuh files with the flags that they are compiled with.
get_filename_component(CUVET_EXECUTABLE "${CMAKE_CURRENT_LIST_DIR}/../../../bin/cuvet" ABSOLUTE)
set_property(GLOBAL PROPERTY CUVET_EXECUTABLE "${CUVET_EXECUTABLE}")

function(cuvet_add_lint_target name)
  cmake_parse_arguments(PARSE_ARGV 1 lint "" "" "TARGETS;ARGS")
  if(lint_UNPARSED_ARGUMENTS OR NOT lint_TARGETS)
    message(FATAL_ERROR "write cuvet_add_lint_target(NAME TARGETS target... [ARGS argument...])")
  endif()
  set(files "")
  foreach(target IN LISTS lint_TARGETS)
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    # Evaluated once all of the project has been read, so sources that are added later count.
    set(sources "$<FILTER:$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},SOURCES>>,INCLUDE,[.]cuh?$>")
    set(relative "$<FILTER:${sources},EXCLUDE,^/>")
    set(folder "$<TARGET_PROPERTY:${target},SOURCE_DIR>/")
    list(APPEND files "$<FILTER:${sources},INCLUDE,^/>"
         "$<$<BOOL:${relative}>:${folder}$<JOIN:${relative},$<SEMICOLON>${folder}>>")
  endforeach()
  get_property(program GLOBAL PROPERTY CUVET_EXECUTABLE)
  add_custom_target(${name}
    COMMAND "${program}" check --build-path "${CMAKE_BINARY_DIR}" "${files}" ${lint_ARGS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
endfunction()
