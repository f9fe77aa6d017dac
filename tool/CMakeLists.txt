add_compile_definitions(CUVET_VERSION="${PROJECT_VERSION}")

file(GLOB sources CONFIGURE_DEPENDS project/*.cpp)
add_library(cuvet_project STATIC ${sources})
cuvet_link_archives(cuvet_project LLVMSupport LLVMDemangle)
target_link_libraries(cuvet_project PUBLIC -l:libz.a -l:libzstd.a)
add_subdirectory(frontend)
add_subdirectory(python)

# `cuvet explain` carries the manual pages inside the program.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  string(APPEND entries "Page{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@entries@" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS check/*.cpp config/*.cpp confirm/*.cpp cpu/*.cpp filter/*.cpp fix/*.cpp
     grade/*.cpp grade/*/*.cpp nvcc/*.cpp pages/*.cpp report/*.cpp run/*.cpp run/symbols/*.cpp server/*.cpp work/*.cpp)
add_library(cuvet_tool STATIC ${sources} Explain.cpp Help.cpp Options.cpp OptionTable.cpp)
# ccache does not see what #embed reads, so the command line has to change with it.
file(GLOB templates CONFIGURE_DEPENDS pages/templates/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
foreach(template IN LISTS templates)
  file(SHA1 ${template} digest)
  string(SHA1 digests "${digests}${digest}")
endforeach()
set_source_files_properties(pages/Templates.cpp PROPERTIES COMPILE_DEFINITIONS TEMPLATES=${digests})
target_include_directories(cuvet_tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cuvet_tool PUBLIC cuvet_frontend cuvet_python cuvet_checks cuvet_trackers)
cuvet_link_archives(cuvet_tool LLVMSupportLSP LLVMSymbolize LLVMDebugInfoDWARF LLVMDebugInfoDWARFLowLevel)
# Only the readers that Archive.cpp names are linked in, with what they need. See there for the wrap.
target_link_libraries(cuvet_tool PUBLIC -l:libarchive.a -l:libbz2.a -l:liblzma.a ${archive_ciphers}
                      -l:libyaml.a)
target_link_options(cuvet_tool PUBLIC -Wl,--wrap=nl_langinfo)
cuvet_precompile(cuvet_tool
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h> <llvm/Support/Error.h> <llvm/Support/FileSystem.h>
  <iomanip> <map> <set>)

add_executable(cuvet Main.cpp)
target_link_libraries(cuvet PRIVATE cuvet_tool)
cuvet_sanitize(cuvet cuvet_tool cuvet_frontend cuvet_python cuvet_project cuvet_checks)
# It loads no more than it must, and needs no relocation, so that it starts quickly. glibc's terms keep it shared.
if(NOT CUVET_SANITIZE)
  target_link_options(cuvet PRIVATE -no-pie -static-libstdc++ -static-libgcc)
endif()
add_dependencies(cuvet cuvet_headers)
install(TARGETS cuvet DESTINATION ${install_bin})
install(FILES ci/cuvetConfig.cmake DESTINATION ${install_root}/share/cmake/cuvet)
configure_file(ci/cuvetConfig.cmake ${PROJECT_BINARY_DIR}/share/cmake/cuvet/cuvetConfig.cmake COPYONLY)

# The solver is a program from its makers' Python package, which tool/build or pip has fetched.
find_program(CUVET_Z3 z3 HINTS ${PROJECT_SOURCE_DIR}/build/z3/bin)
if(CUVET_Z3)
  configure_file(${CUVET_Z3} ${PROJECT_BINARY_DIR}/lib/cuvet/z3 COPYONLY)
  install(PROGRAMS ${CUVET_Z3} DESTINATION ${install_root}/lib/cuvet)
else()
  message(WARNING "Z3 was not found, so cuvet will prove less. tool/build fetches it.")
endif()
