# What 'tool/build --conda' builds with. The result needs nothing newer than glibc 2.28.
channels: [conda-forge, nodefaults]
dependencies:
  - sysroot_linux-64=2.28
  - clangxx=22.1
  - clangdev=22.1
  - llvmdev=22.1
  - lld=22.1
  # The C++ library that conda-forge's LLVM was built with, and a host compiler for nvcc.
  - gxx=14
  - libarchive=3.8
  - bzip2
  - liblzma-static
  - libopenssl-static=3.5
  - yaml
  - zlib
  - zstd-static
  - ccache
  - cmake
  - ninja
  - python=3.12
  - pip
