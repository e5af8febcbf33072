// What every other folder needs and none owns: errors, stopping, random numbers, the CPU, text for messages.
#pragma once

#include "base/control.hpp"
#include "base/dispatch.hpp"
#include "base/errors.hpp"
#include "base/isa.hpp"
#include "base/machine.hpp"
#include "base/random.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
