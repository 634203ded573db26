# Most of a small file's time goes on the standard library, so a build from nothing is several times
# faster with each folder as one unit. Names in unnamed namespaces must then differ within a folder.
string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Release release)
option(FILECHECK_UNITY "Compile each folder as one unit" ${release})
if(FILECHECK_UNITY)
  # GCC takes an included source for a header.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>")
endif()

function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FILECHECK_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
