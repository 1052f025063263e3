"""Runs traiNNer-redux's own train.py, which refuses to start without a CUDA card, on the CPU."""

import runpy
import sys
from pathlib import Path

import torch

script = Path(sys.argv.pop(1))
sys.path.insert(0, str(script.parent))
pipeline = runpy.run_path(str(script))["train_pipeline"]
if not torch.cuda.is_available():
    answers = iter([True])
    torch.cuda.is_available = lambda: next(answers, False)
    torch.cuda.set_per_process_memory_fraction = lambda fraction: None
    pipeline.__globals__["get_env_info"] = str
pipeline(str(Path.cwd()))
