"""The detectors in PyTorch, and every network's arithmetic, for benchmark_pieces.py."""

import torch
from torch.nn import functional
from torch.utils.flop_counter import FlopCounterMode


class Detector(torch.nn.Module):
    """PaddleOCR2Pytorch's port, with the auxiliary heads that it leaves out."""

    def __init__(self, architecture):
        from pytorchocr.modeling.architectures.base_model import BaseModel
        from pytorchocr.modeling.heads.det_db_head import DBHead

        super().__init__()
        self.port = BaseModel(architecture)
        # PPHGNetV2's blocks add their skip in place, which autograd refuses.
        for block in self.port.modules():
            if type(block).__name__ == "HGV2_Block" and block.identity:
                block.identity = False
                block.register_forward_hook(lambda _, inputs, output: output + inputs[0])
        width = architecture["Head"].get("aux_in_channels")
        self.auxiliary = torch.nn.ModuleList(DBHead(width) for _ in range(3 if width else 0))

    def forward(self, images):
        features = self.port.neck(self.port.backbone(images))
        if not self.auxiliary:
            return [self.port.head(features)["maps"]]
        size = features["fuse"].shape[2:]
        return [self.port.head(features["fuse"])["maps"]] + [
            head(functional.interpolate(features[f"aux_p{level}"], size, mode="bilinear"))["maps"]
            for level, head in enumerate(self.auxiliary, 2)
        ]


def db_loss(maps, targets, is_focal):
    text, threshold, binary = maps.unbind(1)
    border, border_mask, truth, mask = targets.unbind(1)
    loss = ((threshold - border).abs() * border_mask).sum() / border_mask.sum()
    for chance in (text, binary):
        loss += 1 - 2 * (chance * truth * mask).sum() / ((chance + truth) * mask).sum()
        if is_focal:
            right = torch.where(truth > 0, chance, 1 - chance).clamp(1e-6, 1 - 1e-6)
            loss -= ((1 - right) ** 2.5 * right.log() * mask).sum() / mask.sum()
    return loss


def detector_step(config, batch, layout):
    """A training step on a batch that is ready."""
    network = Detector(config["Architecture"]).to(memory_format=layout)
    optimiser = torch.optim.Adam(network.parameters(), 1e-4, fused=True)
    images = torch.randn(batch, 3, 640, 640).contiguous(memory_format=layout)
    targets = (torch.rand(batch, 4, 640, 640) > 0.5).float()
    is_focal = config["Loss"]["main_loss_type"] == "DiceFocalLoss"

    def step(_):
        optimiser.zero_grad()
        sum(db_loss(maps, targets, is_focal) for maps in network(images)).backward()
        optimiser.step()

    return step


def forward_operations(network, shape):
    """Of the convolutions and matrix products as they are written, two for a multiply-add."""
    with torch.no_grad(), FlopCounterMode(display=False) as counter:
        network(torch.zeros(shape))
    return counter.get_total_flops()
