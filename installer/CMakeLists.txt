# The install rules, from which the Linux archive and the Windows installer are both made.

install(TARGETS sharpbox sharpbox-studio RUNTIME DESTINATION bin)
install(FILES ../LICENSE ../README.md ../README.zh-CN.md DESTINATION .)
install(DIRECTORY ../docs DESTINATION .)

# conda's prefix, or its Library folder on Windows.
get_filename_component(prefix "${ZIP_LIBRARY}/../.." ABSOLUTE)
get_filename_component(torch_folder "${TORCH_CPU_LIBRARY}" DIRECTORY)
if(WIN32)
  add_subdirectory(windows)
  install(TARGETS sharpbox_launcher RUNTIME DESTINATION cmd)
  install(TARGETS sharpbox_path RUNTIME DESTINATION bin)
  # Only to find Visual Studio's runtime. Libraries.cmake chooses what is installed.
  set(CMAKE_INSTALL_SYSTEM_RUNTIME_LIBS_SKIP ON)
  include(InstallRequiredSystemLibraries)
  list(POP_FRONT CMAKE_INSTALL_SYSTEM_RUNTIME_LIBS runtime_file)
  get_filename_component(compiler_runtime "${runtime_file}" DIRECTORY)
  set(windeployqt "$<TARGET_FILE:Qt6::windeployqt>")
else()
  install(FILES ../resources/icons/sharpbox.svg DESTINATION share)
endif()

install(FILES qt.conf DESTINATION bin COMPONENT libraries)
install(FILES "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS}/qtbase_zh_CN.qm"
        DESTINATION share/translations COMPONENT libraries)
install(CODE "
  set(programs [[$<TARGET_FILE:sharpbox>;$<TARGET_FILE:sharpbox-studio>]])
  set(prefix [[${prefix}]])
  set(torch_folder [[${torch_folder}]])
  set(has_cuda ${SHARPBOX_CUDA})
  set(qt_plugins [[${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}]])
  set(windeployqt [[${windeployqt}]])
  set(compiler_version ${CMAKE_CXX_COMPILER_VERSION})
  set(compiler_runtime [[${compiler_runtime}]])
  set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])
  include([[${CMAKE_CURRENT_SOURCE_DIR}/Libraries.cmake]])" COMPONENT libraries)
install(CODE "
  set(prefix [[${prefix}]])
  include([[${CMAKE_CURRENT_SOURCE_DIR}/Licences.cmake]])")
install(FILES "${QCUSTOMPLOT_DIR}/GPL.txt" DESTINATION licences/qcustomplot)
install(FILES "${CLIPPER_DIR}/../License.txt" DESTINATION licences/clipper)

if(SHARPBOX_CUDA)
  set(variant cuda)
else()
  set(variant cpu)
endif()
add_custom_target(sharpbox_package USES_TERMINAL VERBATIM DEPENDS sharpbox sharpbox-studio
  COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DVARIANT=${variant}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/Package.cmake")
if(WIN32)
  add_dependencies(sharpbox_package sharpbox_launcher sharpbox_path)
endif()
