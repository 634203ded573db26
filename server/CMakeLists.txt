find_package(Boost 1.74 REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

foreach(layer run lsp)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt)
    add_subdirectory(${layer})
    list(APPEND layers filecheck-${layer})
  endif()
endforeach()

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(filecheck-lsp ${sources})
set_target_properties(filecheck-lsp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(filecheck-lsp PRIVATE
                      ${layers} filecheck-core nlohmann_json::nlohmann_json Threads::Threads)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Loading the shared C++ runtime costs more than a typical match.
  target_link_options(filecheck-lsp PRIVATE -static-libstdc++ -static-libgcc)
endif()
