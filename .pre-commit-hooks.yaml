# One process gets all files: it has threads of its own, and follows launches from file to file.
- id: kernlint
  name: kernlint
  description: Find faults in compute kernels. pre-commit builds it from source, once.
  entry: kernlint check --force-exclude
  language: python
  files: &sources '\.(C|(?i:py|ipynb|cu|cuh|hip|cpp|cc|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|txx|icc|inc))$'
  # macOS keeps the attributes of `a.py` in `._a.py`.
  exclude: &attributes '(^|/)\._'
  require_serial: true
- id: kernlint-system
  name: kernlint
  description: Find faults in compute kernels, with the kernlint that is on PATH.
  entry: kernlint check --force-exclude
  language: system
  files: *sources
  exclude: *attributes
  require_serial: true
