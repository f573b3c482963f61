import os
import sys

from kernlint import find_program

program = find_program()
os.execv(program, [str(program), *sys.argv[1:]])
