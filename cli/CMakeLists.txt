find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS program_options)
find_package(spdlog REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ktour_program ${sources})
target_include_directories(ktour_program PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ktour_program PRIVATE ktour_internals Boost::program_options spdlog::spdlog)
# Nothing here is hot, and it builds faster so.
target_compile_options(ktour_program PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(ktour_program PROPERTIES OUTPUT_NAME ktour RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
