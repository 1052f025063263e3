"""Trains the stock RRDB config, and compares the result in Sharpbox and in BasicSR's own network.

Usage: PYTHONPATH=<BasicSR checkout> python compare_basicsr.py BUILD_FOLDER DATA_FOLDER
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import torch
from basicsr.archs.rrdbnet_arch import RRDBNet

BUILD, DATA = (Path(argument).resolve() for argument in sys.argv[1:3])


def sharpbox(work, *arguments):
    subprocess.run([BUILD / "bin/sharpbox", *arguments], cwd=work, check=True)


with tempfile.TemporaryDirectory() as folder:
    work = Path(folder)
    overrides = [
        f"datasets:train:dataroot_gt={DATA}/sr/T91",
        "datasets:train:dataroot_lq=~",
        f"datasets:val:dataroot_gt={DATA}/sr/Set5/HR",
        f"datasets:val:dataroot_lq={DATA}/sr/Set5/LR",
        "datasets:train:batch_size_per_gpu=2",
        "train:total_iter=20",
    ]
    config = DATA / "configs/basicsr/train_RRDBNet_PSNR_x4.yml"
    sharpbox(work, "train", "-opt", config, "--force_yml", *overrides)
    weights = torch.load(next(work.glob("*/*/models/net_g_latest.pth")), weights_only=True)

    # A 16-bit input gives a 16-bit output, which is fine enough to show a difference of 1e-4.
    image = cv2.imread(str(DATA / "sr/Set5/LR/img_003.png")).astype(np.uint16) * 257
    cv2.imwrite(str(work / "in.png"), image)
    network = RRDBNet(3, 3).eval()
    for key in ("params", "params_ema"):
        network.load_state_dict(weights[key], strict=True)
        torch.save({key: weights[key]}, work / "one.pth")
        sharpbox(work, "upscale", "-m", "one.pth", "-i", "in.png", "-o", "out.png")
        with torch.no_grad():
            batch = torch.from_numpy(image[..., ::-1] / 65535).float().permute(2, 0, 1)[None]
            theirs = network(batch)[0].permute(1, 2, 0).clamp(0, 1).numpy()
        ours = cv2.imread(str(work / "out.png"), cv2.IMREAD_UNCHANGED)[..., ::-1] / 65535
        difference = np.abs(ours - theirs).max()
        print(key, f"{difference:.1e}")
        assert difference <= 1e-4
