- id: cuvet
  name: cuvet
  description: Finds mistakes in CUDA code. Builds cuvet once, which needs LLVM 22.
  entry: cuvet check --only-cuda
  language: python
  files: '(?i)(\.(cuh?|[ch]|[ch]pp|[ch]xx|cc|hh|hu|inl|inc|def|[it]pp|tcc|txx|py|ipynb)|(^|/)(\.cuvet\.yaml|compile_commands\.json))$'
  # cuvet spreads the files over the processors itself, and reports a shared header once.
  require_serial: true
  # A file that was only partly analysed passes, but not unseen.
  verbose: true

- id: cuvet-system
  name: cuvet
  description: Finds mistakes in CUDA code, with the cuvet that is on the PATH.
  entry: cuvet check --only-cuda
  language: system
  files: '(?i)(\.(cuh?|[ch]|[ch]pp|[ch]xx|cc|hh|hu|inl|inc|def|[it]pp|tcc|txx|py|ipynb)|(^|/)(\.cuvet\.yaml|compile_commands\.json))$'
  require_serial: true
  verbose: true
