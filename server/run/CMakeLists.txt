find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY NAMES libxxhash.a xxhash REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(filecheck-run STATIC ${sources})
compile_by_folder(filecheck-run)
target_include_directories(filecheck-run SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(filecheck-run PUBLIC filecheck-core Threads::Threads
                      PRIVATE nlohmann_json::nlohmann_json ${XXHASH_LIBRARY})

# The script that questions lit is compiled in, as a raw string.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS plan/lit_probe.py)
file(READ plan/lit_probe.py probe)
file(CONFIGURE OUTPUT lit_probe.inc CONTENT "R\"python(@probe@)python\"\n" @ONLY)
target_include_directories(filecheck-run PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
