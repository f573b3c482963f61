"""Lets Numba check, type and lower a CUDA launch with no GPU. The kernel itself does not run."""

from collections.abc import Callable
from typing import Any
from unittest import mock

import numpy as np
from numba import types
from numba.cuda.compiler import compile_cuda

COMPUTE_CAPABILITY = (7, 5)


class DeviceArray(np.ndarray):
    def copy_to_host(self) -> np.ndarray:
        return np.array(self)


def to_device(array: Any) -> DeviceArray:
    return np.array(array).view(DeviceArray)


def install(on_launch: Callable[[], None]) -> None:
    def kernel(function: Any, argument_types: Any, **options: Any) -> mock.Mock:
        result = compile_cuda(function, types.void, argument_types, cc=COMPUTE_CAPABILITY)
        return mock.Mock(signature=result.signature, launch=lambda *_: on_launch())

    device = mock.Mock(compute_capability=COMPUTE_CAPABILITY)
    nvvm = mock.Mock(data_layout="e-i64:64-i128:128-v16:16-v32:32-n16:32:64")
    nvvm.get_ir_version.return_value = (2, 0, 3, 1)
    replacements = {
        "numba.cuda.cudadrv.nvvm.NVVM": lambda: nvvm,
        "numba.cuda.dispatcher.get_current_device": lambda: device,
        "numba.cuda.dispatcher._Kernel": kernel,
        "numba.cuda.to_device": to_device,
        "numba.cuda.device_array": lambda *args, **kwargs: to_device(np.zeros(*args, **kwargs)),
        "numba.cuda.device_array_like": lambda array: to_device(np.zeros_like(array)),
        "numba.cuda.synchronize": lambda: None,
    }
    for target, replacement in replacements.items():
        mock.patch(target, replacement).start()
