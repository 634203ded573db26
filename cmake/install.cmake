# What `cmake --install` and CPack lay out. docs/install.md lists the components.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS filecheck-lsp COMPONENT program)
# These are linked in, and their licences ask that the notice go with a binary. Boost's does not.
set(libraries libtree-sitter nlohmann-json3 libcli11 libfmt libxxhash)
if(FILECHECK_STATIC)
  list(APPEND libraries libc6)
endif()
foreach(library ${libraries})
  install(FILES /usr/share/doc/${library}-dev/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices
          RENAME ${library} COMPONENT program OPTIONAL)
endforeach()

configure_file(docs/man/filecheck-lsp.1.in filecheck-lsp.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/filecheck-lsp.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
        COMPONENT docs)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT docs PATTERN man EXCLUDE)

# The grammar as a module, which is how Neovim loads one.
file(GLOB grammar CONFIGURE_DEPENDS grammar/src/*.c)
add_library(filecheck-parser MODULE ${grammar})
target_include_directories(filecheck-parser PRIVATE grammar/src)
set_target_properties(filecheck-parser PROPERTIES
                      OUTPUT_NAME filecheck PREFIX "" SUFFIX .so LIBRARY_OUTPUT_DIRECTORY parser)

set(neovim ${CMAKE_INSTALL_DATADIR}/nvim/site/pack/filecheck/opt/filecheck)
install(TARGETS filecheck-parser DESTINATION ${neovim}/parser COMPONENT editors)
# In the checkout, the plugin's highlights are a link to the grammar's.
install(DIRECTORY editors/neovim/ DESTINATION ${neovim} COMPONENT editors
        PATTERN highlights.scm EXCLUDE)
install(FILES grammar/queries/highlights.scm DESTINATION ${neovim}/queries/filecheck
        COMPONENT editors)
install(DIRECTORY editors/emacs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/emacs/site-lisp
        COMPONENT editors FILES_MATCHING PATTERN *.el)

# The installed package looks for tree-sitter anew, instead of remembering this machine's path.
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/filecheck)
get_target_property(libraries filecheck-core INTERFACE_LINK_LIBRARIES)
set_target_properties(filecheck-core PROPERTIES EXPORT_NAME core INTERFACE_LINK_LIBRARIES
                      "$<BUILD_INTERFACE:${libraries}>;$<INSTALL_INTERFACE:filecheck::tree-sitter>")
install(TARGETS filecheck-core EXPORT filecheck-targets
        ARCHIVE COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
# An installed header is a promise, so the others stay private and free to change.
install(FILES core/filecheck.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/filecheck COMPONENT library)
install(EXPORT filecheck-targets NAMESPACE filecheck:: DESTINATION ${package} COMPONENT library)
write_basic_package_version_file(filecheck-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/filecheck-config.cmake ${PROJECT_BINARY_DIR}/filecheck-config-version.cmake
        DESTINATION ${package} COMPONENT library)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS AND NOT FILECHECK_STATIC)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME
    ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The filecheck-lsp developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks LLVM FileCheck tests against real compiler output as they are edited.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libtree-sitter-dev)
include(CPack)
