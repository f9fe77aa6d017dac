- id: cuvet
  name: cuvet
  description: Finds mistakes in CUDA code. Builds cuvet once, which needs LLVM 22.
  entry: cuvet check
  language: python
  types_or: [cuda, jupyter]
  # cuvet spreads the files over the processors itself, and reports a shared header once.
  require_serial: true

- id: cuvet-system
  name: cuvet
  description: Finds mistakes in CUDA code, with the cuvet that is on the PATH.
  entry: cuvet check
  language: system
  types_or: [cuda, jupyter]
  require_serial: true
