find_package(GTest REQUIRED)
include(GoogleTest)
set(CMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE PRE_TEST)

# The tests spend their time in the library, so they are optimised only lightly and build faster.
add_compile_options($<$<CONFIG:Release>:-O1>)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(ktour_test_support STATIC ${support})
target_include_directories(ktour_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ktour_test_support PUBLIC ktour_internals GTest::gmock GTest::gtest_main)
target_compile_definitions(ktour_test_support PUBLIC KTOUR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

target_precompile_headers(ktour_test_support PRIVATE ${KTOUR_COMMON_HEADERS} <gmock/gmock.h>)

# One test program for each folder of the engine.
foreach(folder base board graph search join census frontier sample estimate construct format import check run jobs api)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_test ${sources})
    target_link_libraries(${folder}_test PRIVATE ktour_test_support)
    target_precompile_headers(${folder}_test REUSE_FROM ktour_test_support)
    gtest_discover_tests(${folder}_test TEST_PREFIX ${folder}. NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)
  endif()
endforeach()

# The program's tests. Debian's NumPy belongs to the system's Python, which need not be the first on the PATH.
find_program(KTOUR_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS cli/*_test.cpp)
add_executable(cli_test ${sources})
add_dependencies(cli_test ktour_program)
target_link_libraries(cli_test PRIVATE ktour_test_support)
target_precompile_headers(cli_test PRIVATE ${KTOUR_COMMON_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
target_compile_options(cli_test PRIVATE -O0)
set(program_folder ${PROJECT_BINARY_DIR})
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(program_folder ${CMAKE_CURRENT_BINARY_DIR}/emulated)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(WRITE ${program_folder}/ktour "#!/bin/sh\nexec '${emulator}' '${PROJECT_BINARY_DIR}/ktour' \"$@\"\n")
  file(CHMOD ${program_folder}/ktour PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
target_compile_definitions(cli_test PRIVATE KTOUR_PROGRAM_DIR="${program_folder}" KTOUR_PYTHON="${KTOUR_PYTHON}")
gtest_discover_tests(cli_test TEST_PREFIX cli. NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)

if(KTOUR_PYTHON_PACKAGE)
  target_compile_definitions(cli_test PRIVATE KTOUR_PYTHON_PATH="${PROJECT_BINARY_DIR}/python")
  add_test(NAME python.Package COMMAND ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/python/test_package.py)
  set_tests_properties(python.Package PROPERTIES TIMEOUT 900 ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python
                       ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${program_folder})
else()
  target_compile_definitions(cli_test PRIVATE KTOUR_PYTHON_PATH="")
endif()
