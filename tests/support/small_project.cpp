#include "tests/support/small_project.h"

#include <algorithm>

#include "app/tasks.h"

namespace sharpbox::test {

Texts operator+(Texts some, const Texts& more) {
    some.insert(some.end(), more.begin(), more.end());
    return some;
}

Texts shrinkingOverrides(const std::string& task) {
    if (task == "det") {
        return {"Architecture.Backbone.model_name=small",
                "Architecture.Backbone.scale=0.35",
                "Architecture.Neck.out_channels=16",
                "Train.dataset.ratio_list=0.1",
                "Train.loader.batch_size_per_card=2",
                "Train.dataset.transforms.EastRandomCropData.size=[64, 64]",
                "Global.epoch_num=2",
                "Optimizer.lr.warmup_epoch=0.5",
                "Global.eval_batch_step=3",
                "Global.save_epoch_step=1",
                "Global.print_batch_step=1",
                "Eval.dataset.transforms.DetResizeForTest.limit_side_len=192"};
    }
    return {"network_g.num_feat=8",
            "network_g.num_conv=1",
            "datasets.train.batch_size_per_gpu=4",
            "datasets.train.gt_size=32",
            "train.total_iter=6",
            "train.scheduler.periods=[6]",
            "train.warmup_iter=2",
            "train.ema_decay=0.5",
            "val.val_freq=3",
            "logger.save_checkpoint_freq=3",
            "logger.print_freq=1",
            "sharpbox.val_max_size=64"};
}

std::shared_ptr<const Task> taskNamed(const std::string& id) {
    const Tasks tasks = allTasks();
    return *std::ranges::find(tasks, id, &Task::id);
}

Project openWith(const fs::path& config, const Texts& overrides) {
    std::vector<Override> parsed;
    std::ranges::transform(overrides, std::back_inserter(parsed), parseOverride);
    return Project::open(config, allTasks(), parsed);
}

}  // namespace sharpbox::test
