file(GLOB tests CONFIGURE_DEPENDS test_*.py)
if(FILECHECK_SANITIZE)
  # A sanitizer cannot start under a cap on memory.
  list(FILTER tests EXCLUDE REGEX "test_limits[.]py$")
endif()
foreach(test ${tests})
  cmake_path(GET test STEM module)
  string(REPLACE "test_" "protocol." name ${module})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "FILECHECK_LSP=$<TARGET_FILE:filecheck-lsp>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endforeach()
