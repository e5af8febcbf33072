# A fused multiply-add rounds differently, and the same command must give the same tour on every machine.
set_source_files_properties(construct/belief_propagation.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
