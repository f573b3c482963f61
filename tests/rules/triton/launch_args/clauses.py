import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a missing argument
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, B=32)  # error: triton-launch-args

# --- too many
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000, 32, 1)  # error: triton-launch-args

# --- by position and by keyword
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000, n=3, B=32)  # error: triton-launch-args

# --- an unknown keyword
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000, B=32, warps=4)  # error: triton-launch-args

# --- three warps
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000, B=32, num_warps=3)  # error: triton-launch-args

# --- a list
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, [1000], B=32)  # error: triton-launch-args

# --- a dtype of PyTorch
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, 0.0)

kernel[(1,)](x, torch.float16, B=32)  # error: triton-launch-args

# --- no grid
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel(x, 1000, B=32)  # error: triton-launch-args

# --- warps for a tuned kernel
@triton.autotune([triton.Config({"B": 32}), triton.Config({"B": 64})], key=["n"])
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000, num_warps=4)  # error: triton-launch-args

# --- a stray name to restore
@triton.autotune([triton.Config({"B": 32}), triton.Config({"B": 64})], key=["n"], restore_value=["x"])  # error: triton-launch-args
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000)

# --- a stray key
@triton.autotune([triton.Config({"B": 32}), triton.Config({"B": 64})], key=["m"])  # warning: triton-launch-args
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000)

# --- a heuristic does not see defaults
@triton.heuristics({"B": lambda args: args["n"]})  # error: triton-launch-args
@triton.jit
def kernel(x_ptr, B: tl.constexpr, n=32):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x)

# --- a heuristic wins over a keyword
@triton.heuristics({"B": lambda args: args["n"]})
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 32, B=5)

# --- options of the backend
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000, B=32, num_warps=2, num_stages=1, enable_fp_fusion=False)

# --- unpacked arguments
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, *x.shape, **{"B": 32})

# --- a heuristic around a subclass of the tuner
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

class Tuner(triton.runtime.Autotuner):
    def __init__(self, fn):
        super().__init__(fn, fn.arg_names, [triton.Config({"B": 32})], [], None, None)

tuned = triton.heuristics({"B": lambda args: 32})(Tuner(kernel))
tuned[(1,)](x, 1000)  # error: triton-launch-args

# --- decorators applied by call
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

tuned = triton.heuristics({"B": lambda args: 32})(kernel)
tuned[(1,)](x, 1000)
kernel[(1,)](x, 1000)  # error: triton-launch-args

# --- a constexpr that a pruner's own config gives
def prune(configs, arguments, **options):
    return [triton.Config({"B": 32, "STAGES": 2})]

@triton.autotune([triton.Config({"B": 32}), triton.Config({"B": 64})], [], prune_configs_by={"early_config_prune": prune})
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr, STAGES: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000)

# --- a config that is either missing or whole
SIZES = {1000: {"B": 64}}

@triton.jit
def plain(x_ptr, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), 0.0)

tuned = triton.autotune([triton.Config({"B": 32})], key=[])(plain)

def clear(x):
    config = SIZES.get(x.numel())
    kernel = plain if config is not None else tuned
    kernel[(1,)](x, **(config or {}))  # assumed: or-replaces-only-none

clear(x)

# --- an option of a fork that the file names [not run]
import triton.language.extra.tlx as tlx

@triton.jit
def plain(x_ptr):
    tl.store(x_ptr, 0.0)

plain[(1,)](x, sink_instructions=True)

# --- one variable of the environment chooses the tuner and the arguments
import os

@triton.jit
def plain(x_ptr, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), 0.0)

if os.environ.get("TUNE", "0") == "1":
    kernel = triton.autotune([triton.Config({"B": 32})], key=[])(plain)
else:
    kernel = plain

def clear(x):
    sizes = {} if os.environ.get("TUNE", "0") == "1" else {"B": 64}
    kernel[(1,)](x, **sizes)

clear(x)
