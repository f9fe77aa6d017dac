- id: cuvet
  name: cuvet
  description: Finds mistakes in CUDA code. Builds cuvet once, which needs LLVM 22.
  entry: cuvet check --only-cuda
  language: python
  types_or: [cuda, c++, c, jupyter]
  # cuvet spreads the files over the processors itself, and reports a shared header once.
  require_serial: true
  # A file that was only partly analysed passes, but not unseen.
  verbose: true

- id: cuvet-system
  name: cuvet
  description: Finds mistakes in CUDA code, with the cuvet that is on the PATH.
  entry: cuvet check --only-cuda
  language: system
  types_or: [cuda, c++, c, jupyter]
  require_serial: true
  verbose: true
