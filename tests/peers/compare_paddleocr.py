"""Compares Sharpbox's detectors with PaddleOCR's own code, and fails if they differ.

Usage: PYTHONPATH=<PaddleOCR checkout> python compare_paddleocr.py BUILD_FOLDER DATA_FOLDER
"""

import itertools
import json
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import paddle
import yaml
from ppocr.data.imaug.make_border_map import MakeBorderMap
from ppocr.data.imaug.make_shrink_map import MakeShrinkMap
from ppocr.losses import build_loss
from ppocr.modeling.architectures import build_model

BUILD, DATA = (Path(argument).resolve() for argument in sys.argv[1:3])
BACKBONES = [
    {"name": "MobileNetV3", "scale": 0.5, "model_name": "large"},
    {"name": "MobileNetV3", "scale": 0.5, "model_name": "large", "disable_se": True},
    {"name": "MobileNetV3", "scale": 0.35, "model_name": "small"},
    {"name": "PPLCNetV3", "scale": 0.75, "det": True},
    *({"name": name, "layers": n} for name in ("ResNet_vd", "ResNet") for n in (18, 34, 50)),
]


def train(work, backbone, neck):
    """Enough steps to move the batch statistics, without which a deep network's map is flat."""
    labels = work / "labels.txt"
    labels.write_text((DATA / "receipts/val.txt").read_text().splitlines()[0])
    settings = {
        "Global.save_model_dir": "run",
        "Global.pretrained_model": None,
        "Global.epoch_num": 30,
        "Architecture.Backbone": backbone,
        "Architecture.Neck": {"name": neck, "out_channels": 96},
        "Train.loader.batch_size_per_card": 2,
        "Train.dataset.transforms.EastRandomCropData.size": [96, 96],
        "Eval.dataset.transforms.DetResizeForTest.image_shape": [128, 128],
        "sharpbox.crop_zoom": [4, 6],
    }
    for section in ("Train", "Eval"):
        settings[f"{section}.dataset.data_dir"] = str(DATA / "receipts")
        settings[f"{section}.dataset.label_file_list"] = [str(labels)]
    config = DATA / "configs/paddleocr/det_mv3_db.yml"
    overrides = [f"{key}={json.dumps(value)}" for key, value in settings.items()]
    command = [BUILD / "bin/sharpbox", "train", "-c", config, "-o", *overrides]
    subprocess.run(command, cwd=work, check=True, capture_output=True)
    command = [BUILD / "tests/peer_probe", "run/config.yml", "run/latest.pdparams", "probe"]
    subprocess.run(command, cwd=work, check=True)


def differences(work):
    ours = pickle.loads((work / "probe").read_bytes())
    model = build_model(yaml.safe_load((work / "run/config.yml").read_text())["Architecture"])
    weights = paddle.load(str(work / "run/latest.pdparams"))
    shapes = [{name: list(t.shape) for name, t in d.items()} for d in (weights, model.state_dict())]
    assert shapes[0] == shapes[1], set(shapes[0]) ^ set(shapes[1])
    model.set_state_dict(weights)
    assert ours["map"].std() > 1e-3, "a flat map proves nothing"

    image = paddle.to_tensor(ours["input"])
    model.eval()
    found = {"map": np.abs(model(image)["maps"].numpy() - ours["map"]).max()}

    polygons = ours["polygons"].copy()
    ignored = [i == 1 for i in range(len(polygons))]
    sample = {"image": np.zeros((320, 320, 3)), "polys": polygons, "ignore_tags": ignored}
    sample = MakeShrinkMap()(MakeBorderMap()(sample))
    names = ("threshold_map", "threshold_mask", "shrink_map", "shrink_mask")
    found["targets"] = np.abs(np.stack([sample[name] for name in names]) - ours["targets"][0]).max()

    model.train()
    maps = model(image)
    labels = [image] + [paddle.to_tensor(sample[name][None]) for name in names]
    for kind in ("DiceLoss", "BCELoss"):
        losses = build_loss({"name": "DBLoss", "main_loss_type": kind})(maps, labels)
        theirs = [float(losses[f"loss_{part}_maps"]) for part in ("shrink", "threshold", "binary")]
        found[kind] = np.abs(ours[kind] / theirs - 1).max()
    return found


worst = 0
for backbone, neck in itertools.product(BACKBONES, ("DBFPN", "RSEFPN")):
    with tempfile.TemporaryDirectory() as folder:
        train(Path(folder), backbone, neck)
        found = differences(Path(folder))
    print(
        *backbone.values(), neck, {key: f"{value:.1e}" for key, value in found.items()}, flush=True
    )
    worst = np.max([worst, *found.values()])
sys.exit(0 if worst <= 1e-4 else 1)
