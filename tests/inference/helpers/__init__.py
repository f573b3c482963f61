from .inner import SHOWN as renamed
from .inner import doubled

FACTOR = 2
