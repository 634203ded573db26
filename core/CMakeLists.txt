find_package(fmt 9 REQUIRED)
find_path(TREE_SITTER_INCLUDE_DIR tree_sitter/api.h REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
# The archive keeps the program relocatable and its start-up short.
find_library(TREE_SITTER_LIBRARY NAMES libtree-sitter.a tree-sitter REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB grammar CONFIGURE_DEPENDS ../grammar/src/*.c)

add_library(filecheck-core STATIC ${sources} ${grammar})
compile_by_folder(filecheck-core)
target_compile_features(filecheck-core PUBLIC cxx_std_20)
target_include_directories(filecheck-core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(filecheck-core SYSTEM PRIVATE
                           ${Boost_INCLUDE_DIRS} ${TREE_SITTER_INCLUDE_DIR} ${UTF8CPP_INCLUDE_DIR})
# fmt is compiled in, so that neither the program nor the installed library needs it.
target_link_libraries(filecheck-core PUBLIC $<BUILD_INTERFACE:fmt::fmt-header-only>
                      PRIVATE ${TREE_SITTER_LIBRARY})
