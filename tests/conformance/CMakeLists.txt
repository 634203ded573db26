add_test(NAME conformance COMMAND Python3::Interpreter -B -m unittest test_against_filecheck
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(conformance PROPERTIES ENVIRONMENT "FILECHECK_LSP=$<TARGET_FILE:filecheck-lsp>")
