find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2 REQUIRED)

add_subdirectory(run)
add_subdirectory(lsp)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(filecheck-lsp ${sources})
compile_by_folder(filecheck-lsp)
set_target_properties(filecheck-lsp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(filecheck-lsp PRIVATE
                      filecheck-server filecheck-run nlohmann_json::nlohmann_json CLI11::CLI11)
target_compile_definitions(filecheck-lsp PRIVATE FILECHECK_VERSION="${PROJECT_VERSION}")

# SARIF describes each rule with its row in the manual, which is compiled in as a raw string.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             ../docs/diagnostics.md ../docs/review.md)
file(READ ../docs/diagnostics.md manual)
file(READ ../docs/review.md review)
string(APPEND manual "\n${review}")
string(REGEX REPLACE "\n[^|\n][^\n]*" "" manual "${manual}")
file(CONFIGURE OUTPUT manual.inc CONTENT "R\"manual(@manual@)manual\"\n" @ONLY)
target_include_directories(filecheck-lsp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Loading the shared C++ runtime costs more than a typical match. Not every system has its archive.
include(CheckSourceCompiles)
block()
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-libstdc++ -static-libgcc)
  check_source_compiles(CXX "#include <stdexcept>\nint main() { throw std::range_error(\"\"); }"
                        FILECHECK_LINKS_STATIC_RUNTIME)
endblock()
if(FILECHECK_STATIC)
  target_link_options(filecheck-lsp PRIVATE -static-pie)
elseif(FILECHECK_LINKS_STATIC_RUNTIME)
  target_link_options(filecheck-lsp PRIVATE -static-libstdc++ -static-libgcc)
endif()
# A library from outside the system's folders, as conda's are, must still be found once installed.
set_target_properties(filecheck-lsp PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
