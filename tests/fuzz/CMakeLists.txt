if(NOT FILECHECK_FUZZERS)
  return()
endif()

file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
find_package(nlohmann_json 3.11 REQUIRED)
foreach(source ${fuzzers})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE filecheck-server filecheck-core nlohmann_json::nlohmann_json)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  # A fixed seed and count make the short run the same everywhere.
  add_test(NAME fuzz.${name} COMMAND ${name} -seed=1 -runs=4000 -max_len=256 -verbosity=0
                                     -dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict)
endforeach()
