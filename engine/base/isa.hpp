#pragma once

#include <string_view>
#include <vector>

namespace ktour {

// avx2 includes BMI1, BMI2 and POPCNT; avx512 is Skylake's set: F, VL, DQ and BW. Users know the last two as one,
// by the name avx512.
enum class Isa { scalar, avx2, avx512, avx512_vbmi };

std::string_view name_of(Isa isa);

// The instruction sets that this CPU runs, slowest first.
std::vector<Isa> supported_isas();

// The best of them that KTOUR_ISA allows. Throws InputError if the variable names none.
Isa active_isa();

}  // namespace ktour
