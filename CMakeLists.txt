cmake_minimum_required(VERSION 3.25)
find_path(CUVET_CLANG_HEADERS clang/Tooling/Tooling.h HINTS ${LLVM_DIR}/../../../include /usr/lib/llvm-22/include
          NO_DEFAULT_PATH)
find_program(CUVET_CLANG clang++-22)
find_path(CUVET_ARCHIVE_HEADERS archive.h HINTS /usr/include)
if(NOT CUVET_CLANG_HEADERS OR NOT CUVET_CLANG OR NOT CUVET_ARCHIVE_HEADERS)
  message(FATAL_ERROR "building cuvet needs Clang and LLVM 22, and libarchive. On Debian: apt install clang-22 lld-22 "
                      "libclang-22-dev llvm-22-dev zlib1g-dev libzstd-dev libarchive-dev "
                      "libbz2-dev liblzma-dev nettle-dev libyaml-dev g++")
endif()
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
set(install_bin bin)
set(install_root .)
if(SKBUILD)
  set(install_bin ${SKBUILD_SCRIPTS_DIR})
  set(install_root ${SKBUILD_DATA_DIR})
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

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
add_link_options(-fuse-ld=lld -Wl,--gc-sections -Wl,--build-id=sha1)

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

add_subdirectory(checks)
add_subdirectory(runtime)
add_subdirectory(tool)
if(CUVET_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
