# Vectors pass only between functions that are inlined, so no calling convention is at stake.
set_property(SOURCE census/cut_pairs.cpp census/move_scores.cpp census/scored_halves.cpp census/tour_scorer.cpp
             APPEND PROPERTY COMPILE_OPTIONS -Wno-psabi)
