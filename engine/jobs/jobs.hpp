// A typed job for each command. The program and the library are thin front ends of these.
#pragma once

#include "estimate/estimate.hpp"
#include "jobs/count_choice.hpp"
#include "jobs/move_order_source.hpp"
#include "jobs/sample_source.hpp"
#include "jobs/search_source.hpp"
#include "run/run.hpp"
