# A kernel inlines all that it can see. Beside its neighbours it grows, builds for far longer, and runs no faster.
set_source_files_properties(frontier/level_builder.cpp frontier/meet_in_the_middle.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
