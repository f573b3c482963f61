# A back end for a fork that allows any block size. Model-labelled.
from ops._ascend import fill
