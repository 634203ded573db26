find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(filecheck-server STATIC ${sources})
target_compile_definitions(filecheck-server PRIVATE FILECHECK_VERSION="${PROJECT_VERSION}")
target_include_directories(filecheck-server SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(filecheck-server PUBLIC filecheck-run nlohmann_json::nlohmann_json
                      PRIVATE Boost::headers)

# Most of a file's time goes on the JSON library, so even a debug build compiles by folder.
compile_by_folder(filecheck-server)
set_target_properties(filecheck-server PROPERTIES UNITY_BUILD ON)
set_source_files_properties(rpc/event_loop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
