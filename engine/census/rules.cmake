# A kernel inlines all that it can see, so each is compiled alone. Vectors pass only between functions that are inlined.
set_property(SOURCE census/cut_pairs.cpp census/scored_halves.cpp APPEND PROPERTY COMPILE_OPTIONS -Wno-psabi)
