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
