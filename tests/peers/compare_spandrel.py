"""Opens Sharpbox's upscalers in spandrel, and their ONNX exports in onnxruntime.

Usage: python compare_spandrel.py BUILD_FOLDER DATA_FOLDER
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
import spandrel
import torch
from spandrel.architectures.ESRGAN import ESRGAN

BUILD, DATA = (Path(argument).resolve() for argument in sys.argv[1:3])


def sharpbox(*arguments):
    subprocess.run([BUILD / "bin/sharpbox", *arguments], check=True, capture_output=True)


def trained(name, network, scale):
    overrides = [f"name={name}", f"network_g={network}", f"scale={scale}", "train.total_iter=10"]
    sharpbox("train", "-c", "demo/config.yml", "-o", *overrides, "sharpbox.val_max_size=64")
    return next(Path().glob(f"**/{name}/models/net_g_latest.pth"))


def early_esrgan(scale, kind):
    """A file with the first ESRGAN's names, in the format before zip."""
    tensors = ESRGAN(num_filters=16, num_blocks=2, scale=scale).to(kind).state_dict()
    torch.save(tensors, f"early_x{scale}.pth", _use_new_zipfile_serialization=False)
    return Path(f"early_x{scale}.pth")


def compare(model, batch):
    sharpbox("upscale", "-m", model, "-i", "in.png", "-o", "out.png")
    ours = cv2.imread("out.png", cv2.IMREAD_UNCHANGED)[..., ::-1].transpose(2, 0, 1) / 65535
    sharpbox("export", "-m", model, "--out", "copy.onnx")
    sharpbox("export", "-m", model, "--out", "copy.safetensors")
    results = {"onnxruntime": onnxruntime.InferenceSession("copy.onnx").run(None, {"input": batch})}
    # spandrel knows BasicSR's names only with two doublings.
    for file in [model] if "early" in model.name else [model, Path("copy.safetensors")]:
        opened = spandrel.ModelLoader().load_from_file(file).float()
        results[f"spandrel {file.suffix}"] = [opened(torch.from_numpy(batch)).numpy()]
    gaps = {key: np.abs(result[0][0].clip(0, 1) - ours).max() for key, result in results.items()}
    print(model, {key: f"{gap:.1e}" for key, gap in gaps.items()})
    assert max(gaps.values()) <= 1e-4


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    torch.manual_seed(0)
    sharpbox("demo", "demo", "--task", "sr")
    # A 16-bit input gives a 16-bit output, which is fine enough to show a difference of 1e-4.
    image = cv2.imread(str(DATA / "sr/Set5/LR/img_003.png"))[:48].astype(np.uint16) * 257
    cv2.imwrite("in.png", image)
    floats = (image[..., ::-1] / 65535).astype(np.float32).transpose(2, 0, 1)[None].copy()
    for weights in [
        trained("rrdb4", "{type: RRDBNet, num_block: 2}", 4),
        trained("rrdb2", "{type: RRDBNet, num_block: 2, scale: 2}", 2),
        trained("compact", "{type: SRVGGNetCompact}", 4),
        DATA / "weights/realesr-animevideov3.pth",
        early_esrgan(1, torch.float32),
        early_esrgan(2, torch.float16),
        early_esrgan(8, torch.bfloat16),
    ]:
        compare(weights, floats)
