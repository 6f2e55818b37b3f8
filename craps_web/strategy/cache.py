"""The cache of strategies and their players, whose size a user's text decides."""

import sys
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import ParamSpec, Protocol, TypeVar
from weakref import WeakValueDictionary

MAX_BYTES = 32 << 20


class _Weighed(Protocol):
    @property
    def size(self) -> int:
        """No fewer bytes than it keeps in memory."""


_Made = TypeVar("_Made", bound=_Weighed)
_Given = ParamSpec("_Given")

#: By id, the latest used last, each with its size and its key's.
_kept: OrderedDict[int, tuple[_Weighed, int]] = OrderedDict()
_lock = Lock()


def kept(make: Callable[_Given, _Made]) -> Callable[_Given, _Made]:
    """Remember the latest answers, within MAX_BYTES for all, and any that is still in use."""
    made: WeakValueDictionary[tuple[object, ...], _Made] = WeakValueDictionary()

    @wraps(make)
    def remembering(*given: _Given.args, **named: _Given.kwargs) -> _Made:
        key = (*given, *named.items())
        if (answer := made.get(key)) is None:
            answer = made[key] = make(*given, **named)
        with _lock:
            if id(answer) in _kept:
                _kept.move_to_end(id(answer))
            else:
                _kept[id(answer)] = answer, answer.size + sum(map(sys.getsizeof, key))
                while sum(size for _, size in _kept.values()) > MAX_BYTES:
                    _kept.popitem(last=False)
        return answer

    return remembering
