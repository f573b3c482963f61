# Model-labelled.
import torch
import triton
import triton.language as tl

@triton.jit
def copy(x_ptr, y_ptr):
    tl.store(y_ptr + tl.program_id(0), tl.load(x_ptr + tl.program_id(0)))

def on_its_own_device(x):
    y = torch.empty(len(x), device="cuda")
    with torch.cuda.device(y.device):
        copy[(len(x),)](x, y)

def on_the_current_device(x):
    y = torch.empty(len(x), device="cuda")
    with torch.cuda.device(torch.cuda.current_device()):
        copy[(len(x),)](x, y)

def after_choosing_the_device(x):
    torch.cuda.set_device(x.device)
    y = torch.empty(len(x), device="cuda")
    with torch.cuda.device(x.device):
        copy[(len(x),)](x, y)
