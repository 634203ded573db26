add_test(NAME generation
         COMMAND Python3::Interpreter -B measure.py fixtures --strict --changes 15
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(generation PROPERTIES ENVIRONMENT "FILECHECK_LSP=$<TARGET_FILE:filecheck-lsp>")
