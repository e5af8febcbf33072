# `cmake --install` and the Debian package.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ktour)
install(TARGETS ktour EXPORT ktourTargets)
install(DIRECTORY include/ktour TYPE INCLUDE)
install(EXPORT ktourTargets NAMESPACE ktour:: DESTINATION ${package_folder})
configure_package_config_file(cmake/ktourConfig.cmake.in ktourConfig.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(ktourConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/ktourConfig.cmake ${PROJECT_BINARY_DIR}/ktourConfigVersion.cmake
              cmake/dependencies.cmake DESTINATION ${package_folder})

# The program writes its own man page and completions, from its table of options.
add_custom_command(OUTPUT ktour.1 ktour.bash DEPENDS ktour_program
                   COMMAND ktour_program --man-page > ktour.1
                   COMMAND ktour_program --bash-completion > ktour.bash)
add_custom_target(ktour_help ALL DEPENDS ktour.1 ktour.bash)

# Libraries that lie in a prefix of their own are still found after installing.
set_target_properties(ktour_program PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ktour_program)
install(FILES ${PROJECT_BINARY_DIR}/ktour.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/ktour.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ktour)
install(PROGRAMS scripts/slurm-array.sbatch scripts/slurm-submit DESTINATION ${CMAKE_INSTALL_DATADIR}/ktour)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs results TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ktour maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only for linking the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libtbb-dev, libfmt-dev, libgmp-dev, libzstd-dev, libxxhash-dev, libicu-dev, libarchive-dev, libcadical-dev, pkgconf")
include(CPack)
