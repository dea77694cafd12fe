// Under --debug, this wraps the libstdc++ header of the same name, to turn its checks off.
#pragma once

#define CARDJUDGE_HEADER "ext/pb_ds/priority_queue.hpp"
#include <ext/pb_ds/without_checks.hpp>
