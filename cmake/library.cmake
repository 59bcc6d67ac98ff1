# How a folder of sources becomes a target.

# Makes philox_NAME known as philox::NAME, here and once installed.
macro(philox_export name)
  add_library(philox::${name} ALIAS philox_${name})
  set_target_properties(philox_${name} PROPERTIES EXPORT_NAME ${name})
  list(APPEND philox_libraries philox_${name})
endmacro()

# philox_glob(VARIABLE PATTERN... [EXCLUDE STEM...])
function(philox_glob variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCLUDE)
  file(GLOB files CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  foreach(stem IN LISTS arg_EXCLUDE)
    list(FILTER files EXCLUDE REGEX "/${stem}\\.[a-z]+$")
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Compiles `source` into `target` once for each family of distributions; see
# kernels/registry/this_family.h.
function(philox_add_families target source)
  set(list "${PROJECT_SOURCE_DIR}/bazel/families.bzl")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
  file(STRINGS "${list}" line REGEX "^FAMILIES = ")
  string(REGEX MATCHALL "[a-z]+" families "${line}")
  cmake_path(GET source EXTENSION extension)
  foreach(family IN LISTS families)
    string(SUBSTRING ${family} 0 1 first)
    string(SUBSTRING ${family} 1 -1 rest)
    string(TOUPPER ${first} first)
    set(wrapper "${PROJECT_BINARY_DIR}/${target}_${family}${extension}")
    file(CONFIGURE OUTPUT "${wrapper}" CONTENT [[
#define PHILOX_FAMILY_FILE @family@
#define PHILOX_FAMILY @first@@rest@Family
#include "philox/@source@"
]])
    target_sources(${target} PRIVATE "${wrapper}")
  endforeach()
endfunction()

# philox_library(NAME PATTERN... [EXCLUDE STEM...])
macro(philox_library name)
  philox_glob(sources ${ARGN})
  add_library(philox_${name} STATIC ${sources})
  philox_export(${name})
endmacro()

# Inlined, so that nothing installed depends on libxxhash.
function(philox_use_xxhash target)
  target_compile_definitions(${target} PRIVATE XXH_INLINE_ALL)
  target_include_directories(${target} SYSTEM PRIVATE "${PHILOX_XXHASH_INCLUDE_DIR}")
endfunction()

# Every header is included as philox/..., but kernels/ and state_io/ lie beside
# philox/ in the source tree. Links under `root` give them their public paths.
function(philox_stage_headers root)
  file(MAKE_DIRECTORY "${root}/philox")
  philox_glob(entries philox/*)
  foreach(entry IN LISTS entries ITEMS "${PROJECT_SOURCE_DIR}/kernels" "${PROJECT_SOURCE_DIR}/state_io")
    cmake_path(GET entry FILENAME name)
    file(CREATE_LINK "${entry}" "${root}/philox/${name}" SYMBOLIC)
  endforeach()
endfunction()

function(philox_install_headers root)
  install(DIRECTORY philox/ kernels state_io DESTINATION "${root}/philox"
    FILES_MATCHING PATTERN "*.h" PATTERN "*.cuh")
endfunction()
