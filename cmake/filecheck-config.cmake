# Read by find_package(filecheck). Defines filecheck::core.
find_library(TREE_SITTER_LIBRARY NAMES libtree-sitter.a tree-sitter)
if(NOT TREE_SITTER_LIBRARY)
  set(filecheck_FOUND FALSE)
  set(filecheck_NOT_FOUND_MESSAGE "filecheck::core needs the tree-sitter library")
  return()
endif()

if(NOT TARGET filecheck::tree-sitter)
  add_library(filecheck::tree-sitter UNKNOWN IMPORTED)
  set_target_properties(filecheck::tree-sitter PROPERTIES IMPORTED_LOCATION ${TREE_SITTER_LIBRARY})
endif()
include(${CMAKE_CURRENT_LIST_DIR}/filecheck-targets.cmake)
