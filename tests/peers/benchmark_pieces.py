"""The peers' side of benchmark.py's rows that need no trainer. It prints seconds as JSON."""

import json
import logging
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import yaml

CORES = len(os.sched_getaffinity(0))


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


def session_of(model, threads=CORES):
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return onnxruntime.InferenceSession(model, options)


def detect(model):
    session = session_of(model)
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


def per_file(folder, side_by_side, work, repeats):
    files = sorted(Path(folder).iterdir())
    with ThreadPoolExecutor(side_by_side) as pool:
        list(pool.map(work, files[:side_by_side]))
        start = time.perf_counter()
        for _ in range(repeats):
            list(pool.map(work, files))
        return [(time.perf_counter() - start) / repeats / len(files)]


def onnxruntime_of(model, threads):
    session = session_of(model, threads)
    name = session.get_inputs()[0].name
    return lambda planes: session.run(None, {name: planes[None]})[0][0]


def ncnn_of(model, threads):
    import ncnn

    network = ncnn.Net()
    network.opt.num_threads = threads
    network.load_param(model)
    network.load_model(model.replace(".param", ".bin"))

    def run(planes):
        with network.create_extractor() as extractor:
            extractor.input(network.input_names()[0], ncnn.Mat(planes).clone())
            return np.array(extractor.extract(network.output_names()[0])[1])

    return run


def frames(model, folder, side_by_side):
    """With frames side by side, each has its share of the cores."""
    import cv2

    runtime = onnxruntime_of if model.endswith(".onnx") else ncnn_of
    enlarge = runtime(model, CORES // int(side_by_side))

    def work(file):
        planes = cv2.dnn.blobFromImage(cv2.imread(str(file)), 1 / 255, swapRB=True)[0]
        large = [cv2.multiply(plane, 255, dtype=cv2.CV_8U) for plane in enlarge(planes)]
        cv2.imwrite(f"peer_{file.name}", cv2.merge(large[::-1]))

    return per_file(folder, int(side_by_side), work, 1)


def maps(model, folder, side_by_side):
    import cv2

    network = onnxruntime_of(model, CORES // int(side_by_side))
    kept = []

    def work(file):
        planes = cv2.dnn.blobFromImage(cv2.imread(str(file)), 1 / 58, (1312, 736), (124, 116, 104))
        kept.append(cv2.multiply(network(planes[0])[0], 65535, dtype=cv2.CV_16U))

    return per_file(folder, int(side_by_side), work, 1)


def port(file, batch, layout):
    import torch
    from benchmark_networks import detector_step

    config = yaml.safe_load(Path(file).read_text())
    step = detector_step(config, int(batch), getattr(torch, layout))
    return times_of(3, step)


def operations(settings, *shape):
    from benchmark_networks import Detector, forward_operations

    settings = json.loads(settings)
    if "Backbone" in settings:
        network = Detector(settings)
    else:
        from traiNNer.archs import build_network

        network = build_network({**settings, "scale": 4}).eval()
    return [forward_operations(network, [int(side) for side in shape])]


def product(side):
    import torch

    matrix = np.ones((int(side), int(side)), np.float32)
    return [
        *times_of(5, lambda _: matrix @ matrix),
        *times_of(5, lambda _: torch.from_numpy(matrix).mm(torch.from_numpy(matrix))),
    ]


print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
