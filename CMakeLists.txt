cmake_minimum_required(VERSION 3.25)
include(tool/packaging/Toolchain.cmake)
project(cuvet VERSION 0.1.0 LANGUAGES C CXX)

option(CUVET_WERROR "Treat compiler warnings as errors" OFF)
option(CUVET_SANITIZE "Build the tool with ASan and UBSan, and the fuzzer" OFF)
option(CUVET_TESTS "Build the tests" ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A wheel spreads the same tree over its environment's own bin, lib and share.
if(POLICY CMP0177)
  cmake_policy(SET CMP0177 NEW)
endif()
set(install_bin bin)
set(install_root .)
if(SKBUILD)
  set(install_bin ${SKBUILD_SCRIPTS_DIR})
  set(install_root ${SKBUILD_DATA_DIR})
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS ${toolchain})

# LLVM's own CMake targets lead to the shared libLLVM, whose loading takes longer than checking a
# small file. So its archives are named instead.
function(cuvet_link_archives target)
  list(TRANSFORM ARGN PREPEND ${LLVM_LIBRARY_DIR}/lib OUTPUT_VARIABLE archives)
  list(TRANSFORM archives APPEND .a)
  target_link_libraries(${target} PUBLIC ${archives})
endfunction()

include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-exceptions -ffunction-sections
                    $<$<BOOL:${CUVET_WERROR}>:-Werror>)
# libstdc++ 12's stable_sort calls a function that it has itself deprecated.
add_compile_options(-Wno-deprecated-declarations)
add_link_options(-fuse-ld=lld -Wl,--gc-sections -Wl,--build-id=sha1 ${toolchain_link_options})
# The notices are those of what the linker says that it took.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/linked)
add_link_options(-Wl,--print-archive-stats=${PROJECT_BINARY_DIR}/linked/$<TARGET_PROPERTY:NAME>.tsv)
# Before 2.34, these parts of glibc were libraries of their own.
link_libraries(-Wl,--as-needed dl pthread rt)

# Compilations are cached by content, so a checkout in another folder takes them too.
find_program(CUVET_CCACHE ccache)
if(CUVET_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_PCH_EXTSUM=1
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CUVET_CCACHE})
  # ccache does not make the paths after CMake's own -Xclang flags relative.
  set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -include-pch <PCH_FILE>)
endif()

# A precompiled header holds its own path. So ccache is given its list of headers to hash instead,
# and hashes their contents anyway.
function(cuvet_precompile target)
  target_precompile_headers(${target} PRIVATE ${ARGN})
  file(CONFIGURE OUTPUT CMakeFiles/${target}.dir/cmake_pch.hxx.pch.sum CONTENT "${ARGN}")
endfunction()

function(cuvet_sanitize)
  if(CUVET_SANITIZE)
    foreach(target IN LISTS ARGN)
      target_compile_options(${target} PRIVATE -O1 -gline-tables-only -fsanitize=address,undefined
                             -fno-sanitize=vptr -fno-sanitize-recover=all)
      target_link_options(${target} PUBLIC -fsanitize=address,undefined)
    endforeach()
  endif()
endfunction()

include(tool/packaging/SourcePackages.cmake)
add_subdirectory(checks)
add_subdirectory(runtime)
add_subdirectory(tool)
add_subdirectory(tool/packaging)
if(CUVET_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
