"""Times Sharpbox and its peers in turn, on the same data, configs and cores.

Run it with a Python that has torch, torchvision, paddlepaddle, onnxruntime, ncnn, and the needs of
PaddleOCR and traiNNer-redux. `port` is a checkout of PaddleOCR2Pytorch.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import cv2
import torch
import torchvision
import yaml
from benchmark_runs import Timing, finished, one_core_busy, printed_times, quickest, steps_of

PEERS = ("basicsr", "redux", "paddleocr", "port")
parser = argparse.ArgumentParser(description=__doc__)
for name in ("build", *PEERS, "data"):
    parser.add_argument(name, type=lambda text: Path(text).resolve())
parser.add_argument("--rows", nargs="*", help="only these rows")
parser.add_argument("--steps", type=int, default=5, help="timed steps, after two that warm up")
parser.add_argument("--seconds", type=float, default=10, help="more steps, until this long")
parser.add_argument("--images", type=int, default=500, help="for the row of Tune")
parser.add_argument("--card", action="store_true", help="train upscalers on the first CUDA card")
parser.add_argument("--set", nargs="*", default=[], help="overrides for Sharpbox's training rows")
parser.add_argument("--paddle-threads", default="1", help="with more, it can hang")
ARGS = parser.parse_args()
HERE = Path(__file__).resolve().parent
SHARPBOX = ARGS.build / "bin/sharpbox"
os.environ["PYTHONPATH"] = os.pathsep.join(str(getattr(ARGS, name)) for name in PEERS)
os.environ["PYTHONUNBUFFERED"] = "1"


def steps(command, pattern):
    return steps_of(command, pattern, ARGS.steps, ARGS.seconds)


def our_steps(config):
    shutil.rmtree("experiments/4x_SPAN_S", ignore_errors=True)
    overrides = ["-o", *ARGS.set] if ARGS.set else []
    return steps([SHARPBOX, "train", "-c", config, *overrides], r"^step \d+/")


def our_piece(*arguments):
    return printed_times(ARGS.build / "bench/work_bench", *arguments)


def peer_piece(*arguments):
    return printed_times(sys.executable, HERE / "benchmark_pieces.py", *map(str, arguments))


def pieces(ours, theirs):
    return our_piece(*ours), peer_piece(*theirs)


def operations(network, *shape):
    return peer_piece("operations", json.dumps(network), *shape).seconds[0]


def saved(config, name):
    Path(name).write_text(yaml.safe_dump(config, sort_keys=False))
    return name


def sr_config(stock, batch, crop, network=None, length=100_000):
    if not Path("pairs").exists():
        cut = ["slice", ARGS.data / "sr/T91", "pairs", "--patch", "160", "--val-fraction", "0"]
        finished([SHARPBOX, *cut])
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
    config["train"].update(total_iter=length)
    config["val"].update(save_img=False)
    config["logger"].update(print_freq=1, use_tb_logger=False)
    return saved(config, "sr.yml")


def basicsr(config):
    return [sys.executable, ARGS.basicsr / "basicsr/train.py", "-opt", config]


def sr_steps(*settings):
    config = sr_config(*settings)
    return our_steps(config), steps(basicsr(config), r"iter:\s*\d+, lr")


def busy(*settings):
    """The peer here is Sharpbox itself, with the cores to itself."""
    config = sr_config(*settings)
    with one_core_busy():
        crowded = our_steps(config)
    return crowded, our_steps(config)


def redux_steps(network, batch, side=64):
    if not Path("large").exists():
        cut = ["slice", ARGS.data / "sr/T91", "large", "--patch", "256", "--val-fraction", "0"]
        finished([SHARPBOX, *cut])
    config = yaml.safe_load((ARGS.data / "configs/redux/SPAN_S_fidelity.yml").read_text())
    sharp, small = ([str(next(Path("large").rglob(each)))] for each in ("HR", "LR"))
    config["datasets"] = {"train": config["datasets"]["train"]}
    config["datasets"]["train"].update(dataroot_gt=sharp, dataroot_lq=small, lq_size=side)
    config["datasets"]["train"].update(batch_size_per_gpu=batch, num_worker_per_gpu=1)
    config.update(num_gpu=int(ARGS.card), use_amp=ARGS.card, network_g=network)
    config["logger"].update(print_freq=1, use_tb_logger=False)
    ours = our_steps(saved(config, "redux.yml"))
    redux = [sys.executable, HERE / "redux_on_cpu.py", ARGS.redux / "train.py", "-opt"]
    theirs = quickest(
        steps([*redux, saved({**config, "use_channels_last": choice}, "redux.yml")], r"iter: *\d")
        for choice in (False, True)
    )
    return ours, theirs, 3 * operations(network, batch, 3, side, side)


def frames(network, ending):
    if not Path("frames").exists():
        Path("frames").mkdir()
        for file in sorted((ARGS.data / "icdar2015").rglob("*.jpg"))[:6]:
            frame = cv2.resize(cv2.imread(str(file)), (960, 540), interpolation=cv2.INTER_AREA)
            cv2.imwrite(f"frames/{file.stem}.png", frame)
    model = ARGS.data / "weights" / MODELS[network["type"]]
    finished([SHARPBOX, "export", "-m", model, "--out", f"model{ending}", "--overwrite"])
    theirs = quickest(peer_piece("frames", f"model{ending}", "frames", count) for count in (1, 2))
    return our_piece("frames", model, "frames"), theirs, operations(network, 1, 3, 540, 960)


def esrgan():
    # The time does not depend on the weights' values.
    weights = Path("experiments/pretrained_models/vgg19-dcbb9e9d.pth")
    weights.parent.mkdir(parents=True, exist_ok=True)
    torch.save(torchvision.models.vgg19().state_dict(), weights)
    return sr_steps("train_ESRGAN_x4.yml", 4, 128)


def launch():
    config = sr_config(RRDB, 4, 128, length=1)

    def times(command):
        seconds = []
        for _ in range(3):
            shutil.rmtree("runs", ignore_errors=True)
            start = time.perf_counter()
            _, peak = finished(command)
            seconds.append(time.perf_counter() - start)
        return Timing(seconds, peak)

    return times([SHARPBOX, "train", "-c", config]), times(basicsr(config))


def upscale():
    shutil.rmtree("runs", ignore_errors=True)
    train = [SHARPBOX, "train", "-c", sr_config(RRDB, 1, 32, length=1)]
    finished(train)
    model = next(Path("runs").rglob("net_g_latest.pth"))
    return pieces(["upscale", model], ["upscale", model])


def det_config(stock="det_mv3_db.yml", batch=4):
    config = yaml.safe_load((ARGS.data / "configs/paddleocr" / stock).read_text())
    scenes = ARGS.data / "icdar2015"
    for section in ("Train", "Eval"):
        labels = [str(scenes / "test.txt")]
        config[section]["dataset"].update(data_dir=str(scenes), label_file_list=labels)
    config["Train"]["loader"].update(
        batch_size_per_card=batch, num_workers=1, use_shared_memory=False
    )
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
    return our_steps(config), steps(paddle, r"global_step: \d+")


def port_steps(stock, batch):
    config = det_config(stock, batch)
    layouts = ("contiguous_format", "channels_last")
    theirs = quickest(peer_piece("port", config, batch, layout) for layout in layouts)
    network = yaml.safe_load(Path(config).read_text())["Architecture"]
    return our_steps(config), theirs, 3 * operations(network, batch, 3, 640, 640)


def tune():
    Path("scenes").mkdir()
    scenes = sorted((ARGS.data / "icdar2015").rglob("*.jpg"))
    for number in range(ARGS.images):
        shutil.copy(scenes[number % len(scenes)], f"scenes/{number}.jpg")
    model = ARGS.data / "weights/PP-OCRv6_tiny_det.onnx"
    theirs = quickest(peer_piece("maps", model, "scenes", count) for count in (1, 2))
    return our_piece("maps", det_config("PP-OCRv6_tiny_det.yml"), model, "scenes"), theirs


def detect():
    config = det_config("PP-OCRv3_mobile_det.yml")
    small = ["Global.epoch_num=1", "Train.dataset.ratio_list=0.07", "Global.save_model_dir=v3"]
    small += ["Eval.dataset.transforms.DetResizeForTest.image_shape=[64, 64]"]
    finished([SHARPBOX, "train", "-c", config, "-o", *small])
    onnx = ARGS.data / "weights/ch_PP-OCRv3_det_infer.onnx"
    return pieces(["detect", config, "v3/latest.pdparams"], ["detect", onnx])


def boxes():
    weights = ARGS.data / "weights/db_mv3_icdar/best_accuracy.pdparams"
    export = [SHARPBOX, "export", "-m", weights, "--out", "db.onnx"]
    finished(export)
    arguments = ["boxes", det_config(), "db.onnx"]
    return pieces(arguments, arguments)


RRDB = "train_RRDBNet_PSNR_x4.yml"
COMPACT = {"type": "SRVGGNetCompact", "num_feat": 64, "num_conv": 16, "upscale": 4}
MODELS = {"compact": "realesr-animevideov3.pth", "span": "team38_span_ch28_slim.pth"}
SMALL_SPAN = {"type": "span", "feature_channels": 28}
# Each gives our timing, the peer's, and perhaps the operations in the work.
ROWS = {
    "rrdb": lambda: (*sr_steps(RRDB, 4, 128), 3 * operations({"type": "esrgan"}, 4, 3, 32, 32)),
    "compact": lambda: (
        *sr_steps(RRDB, 16, 96, COMPACT),
        3 * operations({"type": "compact"}, 16, 3, 24, 24),
    ),
    "rrdb-busy": lambda: busy(RRDB, 4, 128),
    "compact-busy": lambda: busy(RRDB, 16, 96, COMPACT),
    "esrgan": esrgan,
    "span": lambda: redux_steps({"type": "span"}, 4),
    "realplksr": lambda: redux_steps({"type": "realplksr"}, 2),
    "dat": lambda: redux_steps({"type": "dat_light"}, 2),
    "swinir": lambda: redux_steps({"type": "swinir_m"}, 2, 48),
    "upscale": upscale,
    "compact-onnx": lambda: frames({"type": "compact"}, ".onnx"),
    "compact-ncnn": lambda: frames({"type": "compact"}, ".param"),
    "span-onnx": lambda: frames(SMALL_SPAN, ".onnx"),
    "span-ncnn": lambda: frames(SMALL_SPAN, ".param"),
    "det": det_steps,
    "v6": lambda: port_steps("PP-OCRv6_tiny_det.yml", 4),
    "v5": lambda: port_steps("PP-OCRv5_server_det.yml", 2),
    "sample": lambda: pieces(["sample", det_config()], ["sample", det_config()]),
    "detect": detect,
    "tune": tune,
    "boxes": boxes,
    "launch": launch,
}

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    rate = 2 * 2048**3 / min(peer_piece("product", 2048).seconds)
    print(f"The quickest matrix product runs at {rate / 1e9:.0f} GFLOP/s.", flush=True)
    for row in ARGS.rows or ROWS:
        ours, theirs, *work = ROWS[row]()
        share = "".join(f", {each / ours.median / rate:.0%} of that rate" for each in work)
        ratio = theirs.median / ours.median
        print(f"{row:13}Sharpbox {ours!s:40} peer {theirs!s:40} {ratio:.2f}x{share}", flush=True)
