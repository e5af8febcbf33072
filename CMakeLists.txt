cmake_minimum_required(VERSION 3.21)
project(ktour VERSION 1.2.0 DESCRIPTION "List, count, sample and check knight's tours" LANGUAGES CXX)

option(KTOUR_PROGRAM "Build and install the program, not only the library" ${PROJECT_IS_TOP_LEVEL})
option(KTOUR_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KTOUR_PYTHON_PACKAGE "Build the Python package, into python/ of the build folder" OFF)
option(KTOUR_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Files that are compiled together share the work on the libraries' templates. Fewer rebuild sooner after an edit.
set(KTOUR_FILES_IN_UNIT 16 CACHE STRING "How many of a folder's files are compiled as one")
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                    $<$<BOOL:${KTOUR_WERROR}>:-Werror>)
# g++ 12 reports overlaps that do not exist in std::string's operator+ (GCC bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# Vectors pass only between functions that are inlined, so no calling convention is at stake.
add_compile_options(-Wno-psabi)
# A fused multiply-add rounds differently, and the same command must give the same tours on every machine.
add_compile_options(-ffp-contract=off)

# Code in which no long loop runs is optimised less, which halves its time to build.
set(KTOUR_COLD_OPTIONS $<$<CONFIG:Release>:-O1>)

# Parsing these takes half of the build, so each target does it once.
set(KTOUR_COMMON_HEADERS <algorithm> <atomic> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex>
                         <optional> <span> <string> <thread> <vector> <fmt/format.h> <gmpxx.h>)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
add_subdirectory(engine)
if(KTOUR_PROGRAM)
  add_subdirectory(cli)
  add_subdirectory(bench)
  include(cmake/install.cmake)
endif()
if(KTOUR_PYTHON_PACKAGE)
  add_subdirectory(python)
endif()
if(KTOUR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
