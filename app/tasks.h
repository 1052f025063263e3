#pragma once

#include "core/run/task.h"

namespace sharpbox {

/// The one list of the kinds of model that Sharpbox trains.
Tasks allTasks();

}  // namespace sharpbox
