# Built only for scripts/bench.
add_executable(ktour_scaling EXCLUDE_FROM_ALL scaling.cpp)
target_link_libraries(ktour_scaling PRIVATE ktour_internals)

# Built only for scripts/fit-costs.
add_executable(ktour_stage_times EXCLUDE_FROM_ALL stage_times.cpp)
target_link_libraries(ktour_stage_times PRIVATE ktour_internals)

# The yardstick is to be as fast as plain code can be on the machine at hand.
add_executable(ktour_reference EXCLUDE_FROM_ALL reference.cpp)
add_executable(ktour_reference_v3 EXCLUDE_FROM_ALL reference.cpp)
target_compile_options(ktour_reference_v3 PRIVATE $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:-march=x86-64-v3>)

add_custom_target(ktour_bench DEPENDS ktour_program ktour_scaling ktour_reference ktour_reference_v3)
set_target_properties(ktour_scaling ktour_stage_times ktour_reference ktour_reference_v3
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
