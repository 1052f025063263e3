"""Takes one ESRGAN step and one Real-ESRGAN step in Sharpbox and in BasicSR, and compares them.

Both start from the same seeded weights, VGG19's too, and the same two pairs. After one step of
Adam, Sharpbox's saved mean gradient is a tenth of the gradient.

Usage: PYTHONPATH=<BasicSR checkout> python compare_gans.py BUILD_FOLDER DATA_FOLDER
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import torch
import torchvision
import yaml
from basicsr.models import build_model
from basicsr.utils import DiffJPEG

BUILD, DATA = (Path(argument).resolve() for argument in sys.argv[1:3])
CONFIGS = ["train_ESRGAN_x4.yml", "finetune_realesrgan_x4plus_pairdata.yml"]
# BasicSR's Real-ESRGAN model asks for a card whatever its settings say.
torch.nn.Module.cuda = lambda module: module


def batch_of(images):
    return torch.from_numpy(np.stack(images)[..., ::-1] / 255).float().permute(0, 3, 1, 2)


def write_pairs():
    sides = {}
    for side, size in [("HR", 128), ("LR", 32)]:
        Path(side).mkdir()
        files = sorted(DATA.glob(f"sr/Set5/{side}/*"))[:2]
        sides[side] = [cv2.imread(str(file))[:size, :size] for file in files]
        for number, image in enumerate(sides[side]):
            cv2.imwrite(f"{side}/{number}.png", image)
    return {"gt": batch_of(sides["HR"]), "lq": batch_of(sides["LR"])}


def options_of(name):
    options = yaml.safe_load((DATA / "configs/basicsr" / name).read_text())
    data = {"dataroot_gt": "HR", "dataroot_lq": "LR", "gt_size": 128, "batch_size_per_gpu": 2}
    options.update(name=name, num_gpu=0, datasets={"train": data}, path={})
    options["train"].update(total_iter=1)
    options["train"]["perceptual_opt"]["style_weight"] = 1
    return options


def relative(ours, theirs):
    return float((ours - theirs).norm() / theirs.norm())


def compare_step(name, batch):
    options = options_of(name)
    model = build_model(json.loads(json.dumps(options)) | {"is_train": True, "dist": False})
    for role in "gd":
        torch.save({"params": getattr(model, f"net_{role}").state_dict()}, f"{role}.pth")
        options["path"][f"pretrain_network_{role}"] = f"{role}.pth"
    Path("config.yml").write_text(yaml.safe_dump(options))
    command = [BUILD / "bin/sharpbox", "train", "-c", "config.yml"]
    subprocess.run(command, check=True, capture_output=True)
    model.feed_data(batch)
    model.optimize_parameters(1)

    run = Path("experiments") / name
    records = map(json.loads, (run / "metrics.jsonl").read_text().splitlines())
    ours = next(record for record in records if "l_g_gan" in record)
    gaps = {key: abs(ours[key] / value - 1) for key, value in model.get_current_log().items()}
    state = torch.load(run / "training_states/1.state", weights_only=True)
    for role in "gd":
        parameters = dict(getattr(model, f"net_{role}").named_parameters())
        means = [state[f"optim_{role}"][f"{key}.exp_avg"].flatten() for key in parameters]
        gradients = [parameter.grad.flatten() for parameter in parameters.values()]
        gaps[f"gradient of {role}"] = relative(torch.cat(means) * 10, torch.cat(gradients))
    print(name, {key: f"{gap:.1e}" for key, gap in gaps.items()})
    return max(gaps.values())


def compare_jpeg(batch):
    subprocess.run([BUILD / "tests/peer_probe", "jpeg", "HR/0.png", "jpeg.tif"], check=True)
    ours = batch_of([cv2.imread("jpeg.tif", cv2.IMREAD_UNCHANGED) * 255])
    theirs = DiffJPEG(differentiable=False)(batch["gt"][:1], quality=torch.tensor([40.0]))
    print("JPEG", f"{relative(ours, theirs.detach()):.1e}")
    return relative(ours, theirs.detach())


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    torch.manual_seed(0)
    Path("experiments/pretrained_models").mkdir(parents=True)
    vgg = torchvision.models.vgg19().state_dict()
    # In the format before zip, as the published file is.
    path = "experiments/pretrained_models/vgg19-dcbb9e9d.pth"
    torch.save(vgg, path, _use_new_zipfile_serialization=False)
    pairs = write_pairs()
    worst = [compare_step(name, pairs) for name in CONFIGS] + [compare_jpeg(pairs)]
    assert max(worst) <= 1e-4
