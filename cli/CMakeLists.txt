find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS program_options)
find_package(spdlog REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ktour_program ${sources})
target_include_directories(ktour_program PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ktour_program PRIVATE ktour_internals Boost::program_options spdlog::spdlog)
target_compile_options(ktour_program PRIVATE ${KTOUR_COLD_OPTIONS})
set_target_properties(ktour_program PROPERTIES OUTPUT_NAME ktour RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
