# Gives a Windows program its icon, version and manifest. It does nothing elsewhere.
function(sharpbox_windows_resources target description)
  if(NOT WIN32)
    return()
  endif()
  get_filename_component(resources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../resources/windows" ABSOLUTE)
  string(REPLACE "." "," numbers "${SHARPBOX_VERSION}")
  configure_file("${resources}/program.rc.in" "${target}.rc" @ONLY)
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${target}.rc")
  if(MSVC)
    # The linker would add a second one.
    target_link_options(${target} PRIVATE /MANIFEST:NO)
  endif()
endfunction()
