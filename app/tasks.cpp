#include "app/tasks.h"

#include "core/det/nn/task.h"
#include "core/sr/nn/task.h"

namespace sharpbox {

Tasks allTasks() {
    return {sr::makeTask(), det::makeTask()};
}

}  // namespace sharpbox
