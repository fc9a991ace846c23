"""Which back end and device a run gets. Each script pretends something of the machine, and then runs the command."""

import sys

import pytest

from tests.conftest import TYPO

NO_TORCH = """
import importlib.machinery as m
find = m.PathFinder.find_spec
m.PathFinder.find_spec = lambda name, *rest: None if name in ("torch", "transformers") else find(name, *rest)
"""
A_GPU = "from gptad_lint.model import machine; machine.has_gpu = lambda: True\n"
A_BROKEN_GPU = "import torch; torch.cuda.is_available = lambda: True; torch.cuda.device_count = lambda: 1\n"
MANY = "\n\n".join(f"# Step {number}" for number in range(1600))  # headings cost no time


def run(project, pretence, *arguments, **env):
    script = f"{pretence}\nfrom gptad_lint.cli.main import main; main()"
    command = sys.executable, "-X", "importtime", "-c", script, "--no-cache", *arguments
    result = project.call(*command, env={"CUDA_VISIBLE_DEVICES": ""} | env)
    said = [line for line in result.stderr.splitlines() if not line.startswith("import time:")]
    return result.returncode, said, " torch.nn\n" in result.stderr


def test_without_torch_all_seven_detectors_run(folder):
    folder.write("own.csv", f"text,label\n{TYPO},error\nIt is done.,fine\n")
    assert run(folder, NO_TORCH, "--eval", "own.csv", "--detector", "all") == (0, [], False)


@pytest.mark.parametrize("option", ["--precision=fp32", "--device=cuda"])
def test_what_needs_torch_says_how_to_add_it(folder, option):
    folder.write("a.md", TYPO)
    code, (line,), _ = run(folder, NO_TORCH, option)
    assert code == 2 and f"{option.replace('=', ' ')} needs the extra [torch]" in line and "pip install" in line


def test_the_deep_profile_says_how_to_add_torch_before_it_downloads_anything(offline):
    offline.write("a.md", TYPO)
    code, (line,), _ = run(offline, NO_TORCH, "--profile", "deep")
    assert code == 2 and "needs the extra [torch]" in line and "pip install" in line


def test_only_a_job_that_is_worth_it_imports_torch_for_a_gpu(folder):
    folder.write("small.md", TYPO)
    folder.write("large.md", MANY)
    assert run(folder, A_GPU, "small.md") == (1, [], False)
    assert run(folder, A_GPU, "large.md")[::2] == (0, True)
    assert run(folder, "", "large.md") == (0, [], False)


def test_a_long_run_says_once_that_the_gpu_needs_torch(folder):
    folder.write("a.md", MANY)
    code, (line,), _ = run(folder, NO_TORCH + A_GPU)
    assert code == 0 and line.startswith("The GPU needs the extra [torch]")


def test_a_gpu_that_fails_gives_way_to_the_cpu_unless_it_was_asked_for(folder):
    folder.write("a.md", TYPO)
    code, (line,), _ = run(folder, A_BROKEN_GPU)
    assert code == 1 and line.startswith("Using the CPU, since the GPU failed: ")
    assert run(folder, A_BROKEN_GPU, GPTAD_DEVICE="cuda")[0] == 2


def test_a_torch_that_cannot_use_the_gpu_leaves_the_job_to_the_default_path(folder):
    folder.write("a.md", MANY)
    no_cuda = "import torch; torch.backends.cuda.is_built = lambda: False\n"
    spy = "import sys; sys.modules['gptad_lint.model.backends.pytorch.network'] = None\n"  # so that it cannot load
    code, (line,), _ = run(folder, A_GPU + no_cuda + spy)
    assert code == 0 and line.startswith("The GPU needs a torch with CUDA") and "--index-url" in line
