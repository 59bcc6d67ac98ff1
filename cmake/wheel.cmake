# The Python package: the extension, the command and the headers.

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module NumPy
  OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

philox_glob(sources python/binding/*.cc)
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_DOMAIN philox NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_core PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(_core SYSTEM PRIVATE ${Python_NumPy_INCLUDE_DIRS})
target_link_libraries(_core PRIVATE philox::run philox::state_io)
# Another extension in the process may hold another version of the library.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_core PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS _core DESTINATION philox)
philox_install_headers(philox/include)
if(PHILOX_COMMAND)
  install(TARGETS philox_command DESTINATION "${SKBUILD_SCRIPTS_DIR}")
endif()
