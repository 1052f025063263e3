"""The peers' side of benchmark.py's rows that are no training step. It prints seconds as JSON."""

import json
import logging
import os
import sys
import time
from pathlib import Path

import numpy as np
import yaml


def times_of(repeats, work):
    work(0)
    seconds = []
    for index in range(repeats):
        start = time.perf_counter()
        work(index)
        seconds.append(time.perf_counter() - start)
    return seconds


def upscale(model):
    import torch
    from basicsr.archs.rrdbnet_arch import RRDBNet

    network = RRDBNet(3, 3).eval()
    network.load_state_dict(torch.load(model)["params"])
    image = torch.rand(1, 3, 128, 128)
    results = []
    for layout in (torch.contiguous_format, torch.channels_last):
        network.to(memory_format=layout)
        with torch.inference_mode():
            laid_out = image.contiguous(memory_format=layout)
            results.append(times_of(3, lambda _, laid_out=laid_out: network(laid_out)))
    return min(results, key=np.median)


def dataset_of(config, section):
    from ppocr.data.simple_dataset import SimpleDataSet

    return SimpleDataSet(config, section, logging.getLogger(), seed=0)


def sample(file):
    import cv2

    dataset = dataset_of(yaml.safe_load(Path(file).read_text()), "Train")
    cv2.setNumThreads(1)
    return times_of(4 * len(dataset), lambda index: dataset[index % len(dataset)])


def detect(model):
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = len(os.sched_getaffinity(0))
    session = onnxruntime.InferenceSession(model, options)
    image = np.random.default_rng(0).random((1, 3, 736, 1312), np.float32)
    return times_of(9, lambda _: session.run(None, {"x": image}))


def boxes(file, model):
    import onnxruntime
    from ppocr.metrics import build_metric
    from ppocr.postprocess import build_post_process

    config = yaml.safe_load(Path(file).read_text())
    network = onnxruntime.InferenceSession(model)
    dataset = dataset_of(config, "Eval")
    batches = [[np.array(part)[None] for part in dataset[index]] for index in range(20)]
    maps = [network.run(None, {"x": batch[0]})[0] for batch in batches]
    find, score = build_post_process(config["PostProcess"]), build_metric(config["Metric"])
    return times_of(20, lambda i: score(find({"maps": maps[i]}, batches[i][1]), batches[i]))


ROWS = {"upscale": upscale, "sample": sample, "detect": detect, "boxes": boxes}
print(json.dumps(ROWS[sys.argv[1]](*sys.argv[2:])))
