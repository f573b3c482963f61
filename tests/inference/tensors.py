import jax.numpy as jnp
import numpy as np
import torch

rows = torch.empty(4, 6, dtype=torch.half, device="cuda:0")
reveal_tensor(rows)  # revealed: float16[4, 6], accelerator, contiguous
reveal_tensor(rows.t())  # revealed: float16[6, 4], accelerator
reveal_tensor(rows.t().contiguous())  # revealed: float16[6, 4], accelerator, contiguous
reveal_tensor(rows.cpu())  # revealed: float16[4, 6], host, contiguous
reveal_tensor(rows.to(torch.float32))  # revealed: float32[4, 6], accelerator, contiguous
reveal_tensor(rows.new_zeros(3))  # revealed: float16[3], accelerator, contiguous
reveal_tensor(torch.zeros_like(rows, device=torch.device("cpu")))  # revealed: float16[4, 6], host, contiguous
reveal_type(rows.stride())  # revealed: (6, 1)

reveal_tensor(torch.ones(5))  # revealed: float32[5], host, contiguous
reveal_tensor(torch.ones(5).cuda())  # revealed: float32[5], accelerator, contiguous
reveal_tensor(torch.ones(5).to("cuda", torch.int32))  # revealed: int32[5], accelerator, contiguous

plain = np.zeros((2, 3))
reveal_tensor(plain)  # revealed: float64[2, 3], host, contiguous
reveal_tensor(plain.T)  # revealed: float64[3, 2], host
reveal_tensor(torch.from_numpy(plain))  # revealed: float64[2, 3], host, contiguous
reveal_tensor(jnp.zeros((2, 3)))  # revealed: float32[2, 3], contiguous


def anywhere(device):
    reveal_tensor(torch.ones(5, device=device))  # revealed: float32[5], contiguous
    reveal_tensor(rows.to(device))  # revealed: float16[4, 6], contiguous


def beside(other, unclear):
    reveal_tensor(torch.ones(5).to(other.device))  # revealed: float32[5], contiguous
    reveal_tensor(torch.ones(5, device=rows.device))  # revealed: float32[5], accelerator, contiguous
    reveal_tensor(torch.ones(5).to(unclear))  # revealed: ?[5], contiguous
