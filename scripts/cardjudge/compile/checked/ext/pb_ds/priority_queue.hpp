// Comes before libstdc++'s header of this name, under --debug.
#pragma once

#define CARDJUDGE_HEADER "ext/pb_ds/priority_queue.hpp"
#include <ext/pb_ds/without_checks.hpp>
