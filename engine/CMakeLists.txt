find_package(nlohmann_json REQUIRED)

add_library(ktour STATIC)
add_library(ktour::ktour ALIAS ktour)
target_compile_features(ktour PUBLIC cxx_std_20)
target_include_directories(ktour PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

# Every source file in a folder belongs to the library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(ktour PRIVATE ${sources})

set(libraries TBB::tbb fmt::fmt Threads::Threads PkgConfig::KTOUR_GMP PkgConfig::KTOUR_ZSTD PkgConfig::KTOUR_XXHASH)
target_link_libraries(ktour PRIVATE ${libraries} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS KTOUR_VERSION="${PROJECT_VERSION}")

# A folder's own rules, such as the flags of a file for one instruction set.
file(GLOB folder_rules CONFIGURE_DEPENDS */rules.cmake)
foreach(rules ${folder_rules})
  include(${rules})
endforeach()

# What the program and the tests link: the library with its internal headers.
add_library(ktour_internals INTERFACE)
target_include_directories(ktour_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ktour_internals INTERFACE ktour ${libraries} nlohmann_json::nlohmann_json)
