# A compiler, the libraries and an LLVM for the examples, without root. See docs/install.md.
name: filecheck-lsp
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22
  - libcxx-devel=22
  - cmake>=3.25
  - ninja
  - cli11
  - fmt
  - libboost-devel
  - libtree-sitter
  - nlohmann_json
  - utfcpp
  - xxhash
  - lit
  - llvm-tools=22
