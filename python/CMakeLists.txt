# The system's Python has Debian's NumPy, and need not be the first on the PATH. pip names its own.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# The package can be imported from this folder of the build.
set(package ${CMAKE_CURRENT_BINARY_DIR}/ktour)
pybind11_add_module(_engine NO_EXTRAS engine_module.cpp)
target_link_libraries(_engine PRIVATE ktour::ktour)
target_compile_options(_engine PRIVATE ${KTOUR_COLD_OPTIONS})
target_link_options(_engine PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB modules CONFIGURE_DEPENDS ktour/*.py)
foreach(module ${modules})
  cmake_path(GET module FILENAME name)
  configure_file(${module} ${package}/${name} COPYONLY)
endforeach()
