"""Takes one ESRGAN step and one Real-ESRGAN step in Sharpbox and in BasicSR, and compares them.

Both start from the same seeded weights, VGG19's too, and the same two pairs. After one step of
Adam, Sharpbox's saved mean gradient is a tenth of the gradient. Each tool's gradient is held
against the one that BasicSR gives in 64 bits.

Usage: PYTHONPATH=<BasicSR checkout> python compare_gans.py BUILD_FOLDER DATA_FOLDER
"""

import copy
import json
import os
import shutil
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
# Rounding tips a few inputs of ESRGAN's LeakyReLUs across 0, in BasicSR too. Which ones is
# chance, and moves the gradient's error twentyfold, so that one needs several seeds.
SEEDS = {"train_ESRGAN_x4.yml": 5, "finetune_realesrgan_x4plus_pairdata.yml": 1}
# BasicSR's Real-ESRGAN model asks for a card whatever its settings say.
torch.nn.Module.cuda = lambda module: module


def batch_of(images):
    rgb = torch.from_numpy(np.stack(images)[..., ::-1] / 255)
    return rgb.float().permute(0, 3, 1, 2).contiguous()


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


def gradients_after_step(model, batch, kind):
    for network in (model.net_g, model.net_g_ema, model.net_d, model.cri_perceptual):
        network.to(kind)
    model.feed_data({key: images.to(kind) for key, images in batch.items()})
    model.optimize_parameters(1)
    return {
        role: torch.cat([each.grad.flatten() for each in network.parameters()])
        for role, network in [("g", model.net_g), ("d", model.net_d)]
    }


def differences_after_step(name, batch, seed):
    torch.manual_seed(seed)
    options = options_of(name)
    model = build_model(json.loads(json.dumps(options)) | {"is_train": True, "dist": False})
    for role in "gd":
        torch.save({"params": getattr(model, f"net_{role}").state_dict()}, f"{role}.pth")
        options["path"][f"pretrain_network_{role}"] = f"{role}.pth"
    Path("config.yml").write_text(yaml.safe_dump(options))
    command = [BUILD / "bin/sharpbox", "train", "-c", "config.yml"]
    subprocess.run(command, check=True, capture_output=True)
    precise_model = copy.deepcopy(model)
    if hasattr(model, "usm_sharpener"):
        # It works only in 32 bits.
        precise_model.usm_sharpener = lambda images: model.usm_sharpener(images.float()).double()
    precise = gradients_after_step(precise_model, batch, torch.float64)
    theirs = gradients_after_step(model, batch, torch.float32)

    run = Path("experiments") / name
    records = map(json.loads, (run / "metrics.jsonl").read_text().splitlines())
    ours = next(record for record in records if "l_g_gan" in record)
    gaps = {key: abs(ours[key] / value - 1) for key, value in model.get_current_log().items()}
    state = torch.load(run / "training_states/1.state", weights_only=True)
    shutil.rmtree(run)
    differences = {"losses": max(gaps.values())}
    for role in "gd":
        names = dict(getattr(model, f"net_{role}").named_parameters())
        means = [state[f"optim_{role}"][f"{key}.exp_avg"].flatten() for key in names]
        differences[f"{role} ours"] = relative(torch.cat(means) * 10, precise[role])
        differences[f"{role} BasicSR"] = relative(theirs[role], precise[role])
    return differences


def compare_steps(name, batch, seeds):
    steps = [differences_after_step(name, batch, seed) for seed in range(seeds)]
    worst = {key: max(step[key] for step in steps) for key in steps[0]}
    for key, most in worst.items():
        print(name, key, f"{min(step[key] for step in steps):.1e} to {most:.1e}")
    assert worst["losses"] <= 1e-4
    for role in "gd":
        assert worst[f"{role} ours"] <= max(1e-4, 2 * worst[f"{role} BasicSR"])


def compare_jpeg(batch):
    subprocess.run([BUILD / "tests/peer_probe", "jpeg", "HR/0.png", "jpeg.tif"], check=True)
    ours = batch_of([cv2.imread("jpeg.tif", cv2.IMREAD_UNCHANGED) * 255])
    theirs = DiffJPEG(differentiable=False)(batch["gt"][:1], quality=torch.tensor([40.0]))
    print("JPEG", f"{relative(ours, theirs.detach()):.1e}")
    assert relative(ours, theirs.detach()) <= 1e-4


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    torch.manual_seed(0)
    Path("experiments/pretrained_models").mkdir(parents=True)
    vgg = torchvision.models.vgg19().state_dict()
    # In the format before zip, as the published file is.
    path = "experiments/pretrained_models/vgg19-dcbb9e9d.pth"
    torch.save(vgg, path, _use_new_zipfile_serialization=False)
    pairs = write_pairs()
    for config, count in SEEDS.items():
        compare_steps(config, pairs, count)
    compare_jpeg(pairs)
