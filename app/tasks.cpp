#include "app/tasks.h"

#include "core/sr/nn/task.h"

namespace sharpbox {

Tasks allTasks() {
    return {sr::makeTask()};
}

}  // namespace sharpbox
