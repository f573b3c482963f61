import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, extra_ptr):
    tl.store(y_ptr + tl.program_id(0), tl.load(x_ptr + tl.program_id(0)))

# --- a placeholder with no elements [not run]
def copy(x):
    y = torch.empty(len(x), device=x.device)
    extra = torch.empty(0)
    kernel[(len(x),)](x, y, extra)

# --- pinned memory [not run]
def copy(x):
    y = torch.empty(len(x), device=x.device)
    extra = torch.empty(8, pin_memory=True)
    kernel[(len(x),)](x, y, extra)

# --- a context sets the device [not run]
def copy(x):
    y = torch.empty(len(x), device=x.device)
    with torch.device(x.device):
        extra = torch.empty(8)
    kernel[(len(x),)](x, y, extra)

# --- it is allocated after the switch [not run]
def copy(x):
    y = torch.empty(len(x), device=x.device)
    with torch.cuda.device(x.device):
        extra = torch.empty(8, device="cuda")
        kernel[(len(x),)](x, y, extra)

# --- no argument names a device [not run]
def copy(x):
    y = torch.empty(len(x))
    extra = torch.empty(8)
    kernel[(len(x),)](x, y, extra)
