"""Tests and times Sharpbox on this machine's first card, or on its CPU, and writes one report.

Usage: python3 kit.py [REPORT.json]
It needs only the PyTorch that the file torch-version names. The status is 1 if a check failed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import eager
import torch

KIT = Path(__file__).resolve().parent
HAS_CARD = torch.cuda.is_available()
DEVICE = "cuda:0" if HAS_CARD else "cpu"
BATCH = 16 if HAS_CARD else 2

UPSCALER = ["datasets.train.gt_size=128", f"datasets.train.batch_size_per_gpu={BATCH}"]
# Each is a demo with some settings changed: its task, those, the eager network and its input.
NETWORKS = {
    "SRVGGNetCompact": (
        "sr",
        [*UPSCALER, "network_g.num_feat=64", "network_g.num_conv=16"],
        eager.compact,
        (BATCH, 3, 32, 32),
    ),
    "RRDBNet": (
        "sr",
        [*UPSCALER, "network_g={type: RRDBNet, num_feat: 64, num_block: 23}"],
        eager.rrdb,
        (BATCH, 3, 32, 32),
    ),
    "DB MobileNetV3": ("det", [], eager.db, (8, 3, 160, 160)),
}


def run(work, program, *arguments):
    packages = Path(torch.__file__).parent.parent
    folders = [packages / "torch/lib", *packages.glob("nvidia/*/lib")]
    variables = {
        **os.environ,
        "LD_LIBRARY_PATH": ":".join([*map(str, folders), os.environ.get("LD_LIBRARY_PATH", "")]),
        "SHARPBOX_CACHE": str(work / "cache"),
    }
    return subprocess.run(
        [KIT / "bin" / program, *arguments],
        cwd=work,
        env=variables,
        capture_output=True,
        text=True,
        timeout=420,
        check=False,
    )


def sharpbox(work, *arguments):
    done = run(work, "sharpbox", *arguments, "--json")
    if not done.stdout:
        raise RuntimeError(f"sharpbox ended with {done.returncode}: {done.stderr[-2000:]}")
    return json.loads(done.stdout)


def train(work, name, precision, uses_graphs):
    """The run's folder, the number of steps that were timed, and the seconds of each."""
    task, settings, _, _ = NETWORKS[name]
    project = f"{name} {precision} {uses_graphs}"
    sharpbox(work, "demo", project, "--task", task)
    if task == "sr":
        steps = 120 if HAS_CARD else 9
        length = [f"train.total_iter={steps}", "train.warmup_iter=-1", "train.ema_decay=0"]
        length += ["train.optim_g.lr=1e-4", "val.val_freq=9999", "logger.print_freq=3"]
        length += ["sharpbox.val_max_size=64"]
    else:
        length = [f"Global.epoch_num={16 if HAS_CARD else 3}", "Global.eval_batch_step=9999"]
        length += ["Global.save_epoch_step=9999"]
    if HAS_CARD:
        length += ["logger.print_freq=20" if task == "sr" else "Global.print_batch_step=20"]
    choices = [f"sharpbox.device={DEVICE}", f"sharpbox.precision={precision}"]
    choices += [f"sharpbox.cuda_graphs={str(uses_graphs).lower()}"]
    config = f"{project}/config.yml"
    result = sharpbox(work, "train", "-c", config, "-o", *settings, *length, *choices)
    if result.get("status") != "finished":
        raise RuntimeError(str(result["problems"]))

    folder = Path(result["run"])
    logs = "".join(log.read_text(encoding="utf-8") for log in folder.glob("*.log"))
    if uses_graphs and "now run as a CUDA graph" not in logs:
        raise RuntimeError(str([line for line in logs.splitlines() if "CUDA graph" in line]))
    lines = (folder / "metrics.jsonl").read_text(encoding="utf-8").splitlines()
    records = [record for record in map(json.loads, lines) if record["kind"] == "train"]
    # The first step also searches for kernels, and the fourth is recorded.
    records = [record for record in records if record["step"] > 4 or not HAS_CARD]
    steps = records[-1]["step"] - records[0]["step"]
    return folder, steps, (records[-1]["time"] - records[0]["time"]) / steps


def step_times(work, name, precision):
    task, _, network, shape = NETWORKS[name]
    folder, steps, ours = train(work, name, precision, False)
    state = torch.load(folder / "training_states/latest.state", weights_only=True)
    tensors = state["net_g" if task == "sr" else "network"]
    theirs = eager.seconds_of_a_step(network, tensors, shape, DEVICE, precision, steps)
    return {"sharpbox_ms": round(1000 * ours, 1), "eager_ms": round(1000 * theirs, 1)}


def main():
    wanted = (KIT / "torch-version").read_text().strip()
    if torch.__version__.split(".")[:2] != wanted.split(".")[:2]:
        sys.exit(f"This kit is built for PyTorch {wanted}, and this is {torch.__version__}.")
    file = Path(
        sys.argv[1] if len(sys.argv) > 1 else f"report-{time.strftime('%Y%m%d_%H%M%S')}.json"
    )
    if file.exists():
        sys.exit(f"{file} exists already. Name another file.")
    start = time.monotonic()
    report = {"format_version": 1, "device": DEVICE, "step_times": [], "failures": []}

    def part(name, action):
        """The report is written after each, in case a later one hangs or is cut off."""
        print(f"== {name}", flush=True)
        try:
            action()
        except (RuntimeError, OSError, ValueError, subprocess.TimeoutExpired) as cause:
            report["failures"].append(f"{name}: {cause}")
        report["seconds"] = round(time.monotonic() - start)
        file.write_text(json.dumps(report, indent=2), encoding="utf-8")

    def doctor():
        report["doctor"] = found = sharpbox(work, "doctor", "--test")
        for finding in found.get("findings", []) + found["problems"]:
            print(f"{finding['severity']}: {finding['message']}")
            if finding["severity"] == "error":
                report["failures"].append(finding["message"])
        for check in found.get("checks", []):
            print(f"{'ok  ' if check['passed'] else 'FAIL'}  {check['name']:<20}{check['detail']}")
            if not check["passed"] or check["device"] != DEVICE:
                report["failures"].append(f"{check['name']} on {check['device']}")

    def networks():
        done = run(work, "gpu_check", DEVICE)
        report["networks"] = (done.stdout + done.stderr).splitlines()
        print(done.stdout + done.stderr, end="")
        if done.returncode != 0:
            raise RuntimeError(f"gpu_check ended with {done.returncode}")

    def timing(name, precision):
        row = {"network": name, "precision": precision, **step_times(work, name, precision)}
        report["step_times"].append(row)
        print(f"Sharpbox {row['sharpbox_ms']} ms, eager PyTorch {row['eager_ms']} ms")
        if HAS_CARD:
            row["graph_ms"] = round(1000 * train(work, name, precision, True)[2], 1)
            print(f"Sharpbox with a CUDA graph {row['graph_ms']} ms")

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        part("The doctor and the machine's test", doctor)
        part("Each network against the CPU", networks)
        for name in NETWORKS:
            for precision in ["fp32", "bf16"] if HAS_CARD else ["fp32"]:
                part(f"{name}, {precision}", lambda n=name, p=precision: timing(n, p))
    print("\n".join(report["failures"]) or "All passed.")
    print(f"The report is {file}. It took {report['seconds']} s.")
    return 1 if report["failures"] else 0


if __name__ == "__main__":
    sys.exit(main())
