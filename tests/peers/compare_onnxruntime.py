"""Exports detectors, and compares onnxruntime's maps with those of the trained network.

Usage: python compare_onnxruntime.py BUILD_FOLDER DATA_FOLDER
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

BUILD, DATA = (Path(argument).resolve() for argument in sys.argv[1:3])
MODEL = DATA / "weights/db_mv3_icdar/best_accuracy.pdparams"

with tempfile.TemporaryDirectory() as folder:
    work = Path(folder)
    subprocess.run(
        [BUILD / "bin/sharpbox", "export", "-m", MODEL, "--out", work / "a.onnx"], check=True
    )
    session = onnxruntime.InferenceSession(work / "a.onnx")
    source = min(DATA.glob("receipts/**/*.jpg"))
    for size in [(736, 1280), (480, 640)]:
        image = cv2.resize(cv2.imread(str(source)), size)
        cv2.imwrite(str(work / "in.png"), image)
        probe = [BUILD / "tests/peer_probe", "map", MODEL, work / "in.png", work / "map.tif"]
        subprocess.run(probe, check=True)
        ours = cv2.imread(str(work / "map.tif"), cv2.IMREAD_UNCHANGED)
        batch = (image / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
        theirs = session.run(None, {"x": batch.transpose(2, 0, 1)[None].astype(np.float32)})[0]
        difference = np.abs(theirs[0, 0] - ours).max()
        print(size, f"{difference:.1e}", "highest probability", ours.max())
        assert ours.max() > 0.5 and difference <= 1e-4
