"""Starts runs in BasicSR and PaddleOCR, lets Sharpbox go on with them, and compares the optimisers.

It also reads Sharpbox's event files with TensorBoard.

Usage: python compare_takeover.py BUILD_FOLDER BASICSR_CHECKOUT PADDLEOCR_CHECKOUT
"""

import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import torch
import yaml
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

BUILD, BASICSR, PADDLEOCR = (Path(argument).resolve() for argument in sys.argv[1:4])
sys.path.insert(0, str(BASICSR))
from basicsr.archs import build_network


def sharpbox(work, *arguments):
    subprocess.run([BUILD / "bin/sharpbox", *arguments], cwd=work, check=True)


def edit_config(work, edit):
    config = yaml.safe_load((work / "config.yml").read_text())
    edit(config)
    (work / "config.yml").write_text(yaml.safe_dump(config, sort_keys=False))
    return config


def basicsr(work, name, changes):
    def edit(config):
        config.update(name=name, num_gpu=0, **changes)
        config["path"].update(experiments_root=str(work / "experiments"))
        for part in config["datasets"].values():
            part.update(dataroot_lq=part["dataroot_gt"] + "_small")
        config["datasets"]["train"].update(gt_size=128, batch_size_per_gpu=2, num_worker_per_gpu=0)
        config["train"].update(total_iter=4, warmup_iter=-1, ema_decay=0.5)
        config["train"]["scheduler"].update(periods=[8])
        config["logger"].update(save_checkpoint_freq=4, print_freq=1, use_tb_logger=False)
        if "network_d" in changes:
            config["train"].update(optim_d=dict(config["train"]["optim_g"]))
            config["train"].update(
                gan_opt={"type": "GANLoss", "gan_type": "vanilla", "loss_weight": 0.1}
            )

    config = edit_config(work, edit)
    environment = {**os.environ, "PYTHONPATH": str(BASICSR)}
    train = [sys.executable, BASICSR / "basicsr/train.py", "-opt", "config.yml"]
    subprocess.run(train, cwd=work, env=environment, check=True, capture_output=True)
    states = work / "experiments" / name / "training_states"
    theirs = torch.load(states / "4.state")
    more = ["train.total_iter=8", "logger.use_tb_logger=true"]
    sharpbox(work, "train", "-c", "config.yml", "--auto_resume", "-o", *more)
    ours = torch.load(states / "4.state")
    count = 0
    for role, optimiser in zip("gd", theirs["optimizers"], strict=False):
        parameters = build_network(config[f"network_{role}"]).named_parameters()
        assert ours[f"optim_{role}"]["step"] == 4
        for index, (key, _) in enumerate(parameters):
            for moment in ("exp_avg", "exp_avg_sq"):
                wanted = optimiser["state"][index][moment]
                assert torch.equal(ours[f"optim_{role}"][f"{key}.{moment}"], wanted), key
                count += 1
    events = EventAccumulator(str(work / "tb_logger" / name)).Reload()
    assert [event.step for event in events.Scalars("lr")] == [5, 6, 7, 8]
    print(
        f"BasicSR, {name}: {count} moments are equal. TensorBoard reads", events.Tags()["scalars"]
    )


def paddleocr(work):
    def edit(config):
        config["Global"].update(epoch_num=1, use_gpu=False, save_model_dir="output/theirs")
        config["Global"].update(log_smooth_window=20, save_epoch_step=9, distributed=False)
        config["Optimizer"]["lr"] = {"learning_rate": 0.001}
        config["Train"]["dataset"].update(ratio_list=[0.2])
        config["Train"]["loader"].update(batch_size_per_card=2, num_workers=0)

    edit_config(work, edit)
    train = [sys.executable, PADDLEOCR / "tools/train.py", "-c", "config.yml"]
    with subprocess.Popen(train, cwd=work, stdout=subprocess.PIPE, text=True) as process:
        # Its loader keeps it from exiting, so its last line has to stand for its end.
        assert any("best metric" in line for line in process.stdout)
        process.kill()
    run = work / "output/theirs"
    names = pickle.loads((run / "latest.pdparams").read_bytes())["StructuredToParameterName@@"]
    theirs = pickle.loads((run / "latest.pdopt").read_bytes())
    sharpbox(work, "train", "-c", "config.yml", "--auto_resume", "-o", "Global.epoch_num=2")
    first = min((run / "training_states").glob("[0-9]*.state"), key=lambda file: int(file.stem))
    ours = torch.load(first)["optimizer"]
    steps = int(ours.pop("step"))
    for key, moment in ours.items():
        parameter, kind = key.rsplit(".", 1)
        ending = "_moment1_0" if kind == "exp_avg" else "_moment2_0"
        assert np.array_equal(moment.numpy(), theirs[names[parameter] + ending]), key
    power = theirs[names[parameter] + "_beta1_pow_acc_0"].item()
    assert abs(power / 0.9 ** (steps + 1) - 1) < 1e-3
    print(f"PaddleOCR: {len(ours)} moments are equal, after {steps} steps.")


with tempfile.TemporaryDirectory() as folder:
    root = Path(folder)
    for task in ("sr", "det"):
        sharpbox(root, "demo", task, "--task", task)
    for part in ("train", "val"):
        (root / "sr" / f"{part}_small").mkdir()
        for file in (root / "sr" / part).iterdir():
            small = cv2.resize(
                cv2.imread(str(file)), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA
            )
            cv2.imwrite(str(root / "sr" / f"{part}_small" / file.name), small)
    compact = {"type": "SRVGGNetCompact", "num_feat": 4, "num_conv": 1, "upscale": 4}
    basicsr(root / "sr", "compact", {"network_g": compact})
    channels = {"num_in_ch": 3, "num_feat": 8}
    rrdb = {"type": "RRDBNet", **channels, "num_out_ch": 3, "num_block": 2, "num_grow_ch": 8}
    for critic in ("VGGStyleDiscriminator", "UNetDiscriminatorSN"):
        networks = {"network_g": rrdb, "network_d": {"type": critic, **channels}}
        basicsr(root / "sr", critic, {"model_type": "ESRGANModel", **networks})
    paddleocr(root / "det")
