#pragma once

#include <memory>

#include "core/run/task.h"

namespace sharpbox::det {

std::shared_ptr<const Task> makeTask();

}  // namespace sharpbox::det
