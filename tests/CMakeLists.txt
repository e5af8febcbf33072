find_package(GTest REQUIRED)

# The tests spend their time in the library, so they are optimised only lightly and build faster.
add_compile_options($<$<CONFIG:Release>:-O1>)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(ktour_test_support STATIC ${support})
target_include_directories(ktour_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ktour_test_support PUBLIC ktour_internals GTest::gmock GTest::gtest_main)
target_compile_definitions(ktour_test_support PUBLIC KTOUR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One test program for each folder of the engine.
foreach(folder base board search frontier sample construct format check run api)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(${folder}_test ${sources})
    target_link_libraries(${folder}_test PRIVATE ktour_test_support)
    add_test(NAME ${folder} COMMAND ${folder}_test)
  endif()
endforeach()

# The program's tests. Debian's NumPy belongs to the system's Python, which need not be the first on the PATH.
find_program(KTOUR_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS cli/*_test.cpp)
add_executable(cli_test ${sources})
add_dependencies(cli_test ktour_program)
target_link_libraries(cli_test PRIVATE ktour_test_support)
target_compile_definitions(cli_test PRIVATE KTOUR_PROGRAM_DIR="${PROJECT_BINARY_DIR}" KTOUR_PYTHON="${KTOUR_PYTHON}")
add_test(NAME cli COMMAND cli_test)
