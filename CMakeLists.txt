cmake_minimum_required(VERSION 3.25)
project(filecheck-lsp VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Language server for FileCheck tests")

option(FILECHECK_TESTS "Build the tests" ON)
option(FILECHECK_WERROR "Treat compiler warnings as errors" OFF)
option(FILECHECK_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
option(FILECHECK_STATIC "Link the C library in too, so that the program starts on any Linux" OFF)
set(FILECHECK_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O2)
if(NOT FILECHECK_TESTS)
  add_compile_definitions(NDEBUG) # The tests run with the assertions.
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers>"
  # GCC 12 sees overlapping copies in plain string concatenation (GCC bug 105329).
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>"
  # Clang warns of what libstdc++ 12's own stable_sort uses.
  "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>"
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${FILECHECK_WERROR}>>:-Werror>")

if(FILECHECK_SANITIZE)
  add_compile_options(-fsanitize=${FILECHECK_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${FILECHECK_SANITIZE})
endif()
if(FILECHECK_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Boost 1.81 REQUIRED CONFIG) # Headers only.

include(cmake/unity.cmake)
add_subdirectory(core)
add_subdirectory(server)
include(cmake/install.cmake)

if(FILECHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
