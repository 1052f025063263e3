file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../core/base/version.h" version_line REGEX "kVersion")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" SHARPBOX_VERSION "${version_line}")
