file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module ${modules})
  cmake_path(GET module STEM name)
  string(REPLACE "test_" "cli." test ${name})
  add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT FILECHECK_LSP=$<TARGET_FILE:filecheck-lsp>)
endforeach()
