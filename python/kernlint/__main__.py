import os
import sys
from pathlib import Path

from kernlint import find_program

program = find_program()
# `pip install --target` records the program's place before it moves it beside the package.
if not program.exists():
    program = Path(__file__).resolve().parents[1] / "bin/kernlint"
os.execv(program, [str(program), *sys.argv[1:]])
