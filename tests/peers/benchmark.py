"""Times Sharpbox, BasicSR and PaddleOCR in turn, on the same data, configs and cores.

Run it with a Python that has torch, torchvision, paddlepaddle, onnxruntime and PaddleOCR's needs.
"""

import argparse
import itertools
import json
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch
import torchvision
import yaml

parser = argparse.ArgumentParser(description=__doc__)
for name in ("build", "basicsr", "paddleocr", "data"):
    parser.add_argument(name, type=lambda text: Path(text).resolve())
parser.add_argument("--rows", nargs="*", help="only these rows")
parser.add_argument("--steps", type=int, default=5, help="timed steps, after two that warm up")
parser.add_argument("--seconds", type=float, default=10, help="more steps, until this long")
parser.add_argument("--card", action="store_true", help="train on the first CUDA card")
parser.add_argument("--set", nargs="*", default=[], help="overrides for Sharpbox's training rows")
parser.add_argument("--paddle-threads", default="1", help="with more, it can hang")
ARGS = parser.parse_args()
SHARPBOX = ARGS.build / "bin/sharpbox"
ENVIRONMENT = {
    **os.environ,
    "PYTHONPATH": os.pathsep.join([str(ARGS.basicsr), str(ARGS.paddleocr)]),
    "PYTHONUNBUFFERED": "1",
}


def steps_of(command, pattern):
    """The seconds between a trainer's lines of progress, and its main process's peak bytes."""
    with subprocess.Popen(
        command,
        env=ENVIRONMENT,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        times, said = [], []
        for line in process.stdout:
            said.append(line)
            if re.search(pattern, line):
                times.append(time.perf_counter())
            if len(times) >= ARGS.steps + 2 and times[-1] - times[1] >= ARGS.seconds:
                status = Path(f"/proc/{process.pid}/status").read_text()
                os.killpg(process.pid, signal.SIGKILL)
                peak = 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])
                return [later - earlier for earlier, later in itertools.pairwise(times[1:])], peak
    sys.exit("".join(said[-30:]))


def our_steps(config):
    overrides = ["-o", *ARGS.set] if ARGS.set else []
    return steps_of([SHARPBOX, "train", "-c", config, *overrides], r"^step \d+/")


def printed_times(*command):
    result = subprocess.run(command, env=ENVIRONMENT, text=True, capture_output=True, check=False)
    if result.returncode != 0:
        sys.exit(result.stderr)
    return json.loads(result.stdout.splitlines()[-1]), None


def pieces(ours, theirs):
    peer = Path(__file__).with_name("benchmark_pieces.py")
    return (
        printed_times(ARGS.build / "bench/work_bench", *ours),
        printed_times(sys.executable, peer, *theirs),
    )


def saved(config, name):
    Path(name).write_text(yaml.safe_dump(config, sort_keys=False))
    return name


def sr_config(stock, batch, crop, network=None, steps=100_000):
    if not Path("pairs").exists():
        cut = ["slice", ARGS.data / "sr/T91", "pairs", "--patch", "160", "--val-fraction", "0"]
        subprocess.run([SHARPBOX, *cut], check=True, capture_output=True)
        Path("one").mkdir()
        for side, size in (("HR", 32), ("LR", 8)):
            Path("one", side).mkdir()
            torchvision.io.write_png(torch.zeros(3, size, size).byte(), f"one/{side}/a.png")
    config = yaml.safe_load((ARGS.data / "configs/basicsr" / stock).read_text())
    sharp, small = (str(next(Path("pairs").rglob(side))) for side in ("HR", "LR"))
    plain = {"type": "PairedImageDataset", "io_backend": {"type": "disk"}}
    train = {"dataroot_gt": sharp, "dataroot_lq": small, "gt_size": crop, "num_worker_per_gpu": 1}
    config["datasets"]["train"].update(batch_size_per_gpu=batch, **plain, **train)
    validation = {"name": "one", "dataroot_gt": "one/HR", "dataroot_lq": "one/LR", **plain}
    config["datasets"] = {"train": config["datasets"]["train"], "val": validation}
    config.update(num_gpu=int(ARGS.card), network_g=network or config["network_g"])
    config["path"].update(pretrain_network_g=None, experiments_root=str(Path("runs").resolve()))
    config["train"].update(total_iter=steps)
    config["val"].update(save_img=False)
    config["logger"].update(print_freq=1, use_tb_logger=False)
    return saved(config, "sr.yml")


def basicsr(config):
    return [sys.executable, ARGS.basicsr / "basicsr/train.py", "-opt", config]


def sr_steps(*settings):
    config = sr_config(*settings)
    return our_steps(config), steps_of(basicsr(config), r"iter:\s*\d+, lr")


def esrgan():
    # The time does not depend on the weights' values.
    weights = Path("experiments/pretrained_models/vgg19-dcbb9e9d.pth")
    weights.parent.mkdir(parents=True, exist_ok=True)
    torch.save(torchvision.models.vgg19().state_dict(), weights)
    return sr_steps("train_ESRGAN_x4.yml", 4, 128)


def launch():
    config = sr_config(RRDB, 4, 128, steps=1)

    def times(command):
        seconds = []
        for _ in range(3):
            shutil.rmtree("runs", ignore_errors=True)
            start = time.perf_counter()
            subprocess.run(command, env=ENVIRONMENT, check=True, capture_output=True)
            seconds.append(time.perf_counter() - start)
        return seconds, None

    return times([SHARPBOX, "train", "-c", config]), times(basicsr(config))


def upscale():
    shutil.rmtree("runs", ignore_errors=True)
    train = [SHARPBOX, "train", "-c", sr_config(RRDB, 1, 32, steps=1)]
    subprocess.run(train, check=True, capture_output=True)
    model = next(Path("runs").rglob("net_g_latest.pth"))
    return pieces(["upscale", model], ["upscale", model])


def det_config(stock="det_mv3_db.yml"):
    config = yaml.safe_load((ARGS.data / "configs/paddleocr" / stock).read_text())
    scenes = ARGS.data / "icdar2015"
    for section in ("Train", "Eval"):
        labels = [str(scenes / "test.txt")]
        config[section]["dataset"].update(data_dir=str(scenes), label_file_list=labels)
    config["Train"]["loader"].update(batch_size_per_card=4, num_workers=1, use_shared_memory=False)
    config["Global"].update(use_gpu=ARGS.card, pretrained_model=None, print_batch_step=1)
    config["Global"].update(cal_metric_during_train=False, distributed=False)
    return saved(config, stock)


def det_steps():
    config = det_config()
    paddle = [sys.executable, ARGS.paddleocr / "tools/train.py", "-c", config]
    threads = [
        f"{name}={ARGS.paddle_threads}" for name in ("OMP_NUM_THREADS", "FLAGS_paddle_num_threads")
    ]
    paddle = ["env", *threads, *paddle]
    return our_steps(config), steps_of(paddle, r"global_step: \d+")


def detect():
    config = det_config("PP-OCRv3_mobile_det.yml")
    small = ["Global.epoch_num=1", "Train.dataset.ratio_list=0.07", "Global.save_model_dir=v3"]
    small += ["Eval.dataset.transforms.DetResizeForTest.image_shape=[64, 64]"]
    subprocess.run([SHARPBOX, "train", "-c", config, "-o", *small], check=True, capture_output=True)
    onnx = ARGS.data / "weights/ch_PP-OCRv3_det_infer.onnx"
    return pieces(["detect", config, "v3/latest.pdparams"], ["detect", onnx])


def boxes():
    weights = ARGS.data / "weights/db_mv3_icdar/best_accuracy.pdparams"
    export = [SHARPBOX, "export", "-m", weights, "--out", "db.onnx"]
    subprocess.run(export, check=True, capture_output=True)
    arguments = ["boxes", det_config(), "db.onnx"]
    return pieces(arguments, arguments)


RRDB = "train_RRDBNet_PSNR_x4.yml"
COMPACT = {"type": "SRVGGNetCompact", "num_feat": 64, "num_conv": 16, "upscale": 4}
ROWS = {
    "rrdb": lambda: sr_steps(RRDB, 4, 128),
    "compact": lambda: sr_steps(RRDB, 16, 96, COMPACT),
    "esrgan": esrgan,
    "upscale": upscale,
    "det": det_steps,
    "sample": lambda: pieces(["sample", det_config()], ["sample", det_config()]),
    "detect": detect,
    "boxes": boxes,
    "launch": launch,
}


def summary(seconds, peak):
    spread = f"{min(seconds):.3g} to {max(seconds):.3g}"
    return f"{statistics.median(seconds):.3g} s ({spread})" + (
        f", {peak / 1e6:.0f} MB" if peak else ""
    )


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for row in ARGS.rows or ROWS:
        ours, theirs = ROWS[row]()
        ratio = statistics.median(theirs[0]) / statistics.median(ours[0])
        print(
            f"{row:8} Sharpbox {summary(*ours):40} peer {summary(*theirs):40} {ratio:.2f}x",
            flush=True,
        )
