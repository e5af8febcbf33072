# Vectors pass only between functions that are inlined, so no calling convention is at stake.
set_source_files_properties(search/kernels.cpp search/subtree.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
