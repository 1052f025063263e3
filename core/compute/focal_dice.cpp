#include "core/compute/focal_dice.h"

#include <cmath>

#include "core/compute/cpu/images.h"
#include "core/compute/custom_gradient.h"

namespace sharpbox {

using torch::Tensor;

Tensor focalDiceSums(const Tensor& logits, const Tensor& positive, const Tensor& mask, double alpha,
                     double gamma, double epsilon) {
    const double limit = std::log((1 - epsilon) / epsilon);
    if (!cpu::isQuick(logits)) {
        const Tensor chance = logits.sigmoid();
        // The logit of being wrong.
        const Tensor wrong = (logits * (1 - 2 * positive)).clamp(-limit, limit);
        const Tensor crossEntropy = torch::softplus(wrong);
        const Tensor focus = (gamma * (wrong - crossEntropy)).exp();
        const Tensor balance = positive * (2 * alpha - 1) + (1 - alpha);
        return torch::stack({(chance * positive).sum(), (chance * mask).sum(),
                             (balance * focus * crossEntropy * mask).sum()});
    }
    const Tensors maps = {logits.detach().contiguous(), positive.expand_as(logits).contiguous(),
                          mask.expand_as(logits).contiguous()};
    const cpu::FocalDice loss{cpu::floatsOf(maps[0]),    cpu::floatsOf(maps[1]),
                              cpu::floatsOf(maps[2]),    static_cast<float>(alpha),
                              static_cast<float>(gamma), static_cast<float>(limit)};
    const cpu::Cut runs{logits.numel(), 4096};
    return withGradient(
        {logits},
        [&] {
            const Tensor sums = torch::empty({runs.count(), 3});
            cpu::shareOut(runs.count(), [&, rows = cpu::floatsOf(sums)](cpu::Index run) {
                cpu::arithmetic().focalDiceSums(loss, runs[run], rows + 3 * run);
            });
            return sums.sum(0);
        },
        [maps, loss, runs](const Tensor& gradient) {
            const Tensor changes = gradient.contiguous();
            const Tensor passed = torch::empty_like(maps[0]);
            cpu::shareOut(runs.count(), [&](cpu::Index run) {
                cpu::arithmetic().focalDiceGradient(loss, runs[run], cpu::floatsOf(changes),
                                                    cpu::floatsOf(passed));
            });
            return Tensors{passed};
        });
}

}  // namespace sharpbox
