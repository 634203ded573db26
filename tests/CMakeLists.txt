find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# Optimising test bodies costs far more time than it saves.
add_compile_options(-O0)

set(FILECHECK_GTEST_SOURCE "" CACHE PATH
    "GoogleTest's sources, if the installed library is for another processor or C++ library")
if(FILECHECK_GTEST_SOURCE)
  set(INSTALL_GTEST OFF)
  add_subdirectory(${FILECHECK_GTEST_SOURCE} googletest EXCLUDE_FROM_ALL SYSTEM)
  foreach(library gtest gmock gmock_main)
    target_compile_options(${library} PRIVATE -w)
  endforeach()
else()
  find_package(GTest REQUIRED)
endif()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
