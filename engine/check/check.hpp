// The verifier. It shares no move table, symmetry or search with the code that makes tours, so a mistake there cannot
// hide itself here.
#pragma once

#include "check/audit.hpp"
#include "check/properties.hpp"
#include "check/verifier.hpp"
