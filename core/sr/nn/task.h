#pragma once

#include <memory>

#include "core/run/task.h"

namespace sharpbox::sr {

std::shared_ptr<const Task> makeTask();

}  // namespace sharpbox::sr
