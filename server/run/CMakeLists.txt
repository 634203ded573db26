find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(filecheck-run STATIC ${sources})
compile_by_folder(filecheck-run)
target_include_directories(filecheck-run SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(filecheck-run PUBLIC filecheck-core Threads::Threads
                      PRIVATE nlohmann_json::nlohmann_json)

# The Python that drives lit is compiled in, as raw strings.
file(GLOB python_files CONFIGURE_DEPENDS plan/python/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${python_files})
foreach(python_file ${python_files})
  cmake_path(GET python_file FILENAME name)
  file(READ ${python_file} text)
  string(APPEND entries "PythonFile{\"${name}\", R\"python(${text})python\"},\n")
endforeach()
file(CONFIGURE OUTPUT python_files.inc CONTENT "@entries@" @ONLY)
target_include_directories(filecheck-run PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
