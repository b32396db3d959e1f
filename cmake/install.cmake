# Installs the library, its headers, a CMake package and ogee.pc. The tree can be moved afterwards.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ogee)

install(TARGETS ogee EXPORT ogee INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ogee TYPE INCLUDE)

install(EXPORT ogee NAMESPACE ogee:: FILE ogeeConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(ogeeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/ogeeConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ogee.pc.in ogee.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ogee.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Lets the installed ogee command find the shared library.
if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
  file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(CMAKE_INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${lib_from_bin})
endif()
