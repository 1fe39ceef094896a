include(CMakePackageConfigHelpers)

install(TARGETS warren)
# The component `server` is all that a container needs.
install(TARGETS warren-server COMPONENT server)
install(TARGETS warren_embed EXPORT warren)
install(FILES client/embed/game.h client/embed/game.hpp client/embed/interface_type.hpp
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/warren)
install(DIRECTORY game_files/ DESTINATION ${CMAKE_INSTALL_DATADIR}/warren/games COMPONENT server)
install(FILES packaging/warren.6 packaging/warren-server.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES packaging/warren-server.service DESTINATION lib/systemd/system)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)

install(EXPORT warren NAMESPACE warren:: FILE warren-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/warren)
write_basic_package_version_file(warren-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/warren-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/warren)

# Paths start from the .pc file itself, so that `cmake --install --prefix` and moving the tree both work.
file(RELATIVE_PATH includedir_from_libdir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/warren.pc.in warren.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/warren.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
