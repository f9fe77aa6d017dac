# Tells Debian's LLVM from conda-forge's, by the clang++-22 that comes first on the PATH, and sets what differs.
find_program(CUVET_CLANG clang++-22)
file(REAL_PATH ${CUVET_CLANG} toolchain)
cmake_path(SET toolchain NORMALIZE ${toolchain}/../..)

if(EXISTS ${toolchain}/conda-meta)
  set(toolchain_headers ${toolchain}/include)
  set(toolchain_python ${toolchain}/bin/python3)
  # Clang's configuration there would have the programs look for libraries in the environment.
  set(toolchain_link_options --no-default-config --sysroot=${toolchain}/x86_64-conda-linux-gnu/sysroot
      -L${toolchain}/lib)
  set(archive_ciphers -l:libcrypto.a)
else()
  set(toolchain_headers /usr/include)
  set(toolchain_python /usr/bin/python3)
  # Nettle is under the LGPL, and so stays a shared library.
  set(archive_ciphers -l:libnettle.so)
endif()
if(SKBUILD)
  set(toolchain_python ${Python_EXECUTABLE})
endif()

if(NOT EXISTS ${toolchain}/include/clang/Tooling/Tooling.h OR NOT EXISTS ${toolchain_headers}/archive.h)
  unset(CUVET_CLANG CACHE)
  message(FATAL_ERROR "building cuvet needs Clang and LLVM 22, and libarchive. On Debian 12:\n"
                      "  apt install clang-22 lld-22 libclang-22-dev llvm-22-dev zlib1g-dev libzstd-dev libarchive-dev "
                      "libbz2-dev liblzma-dev nettle-dev libyaml-dev g++\n"
                      "On any other Linux, make a conda environment of cuvet's tool/packaging/conda.yml, and "
                      "activate it. A built wheel needs none of this.")
endif()
