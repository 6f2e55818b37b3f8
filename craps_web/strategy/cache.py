"""One cache for parsed strategies and their players, limited by the memory that they take.

A limit on the number of entries would not do, because a user's text decides whether an entry
takes kilobytes or megabytes.
"""

import sys
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import NamedTuple, ParamSpec, Protocol, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

MAX_BYTES = 32 * 1024 * 1024


class _HasSize(Protocol):
    @property
    def size(self) -> int:
        """An upper bound on the bytes of memory that the object holds."""


class _CacheEntry(NamedTuple):
    value: _HasSize
    #: The size of the value plus the size of the arguments that produced it.
    size: int


_Value = TypeVar("_Value", bound=_HasSize)
_Params = ParamSpec("_Params")


def _new_cache(max_bytes: int) -> LRUCache[int, _CacheEntry]:
    return LRUCache(max_bytes, getsizeof=lambda entry: entry.size)


#: Keeps recently used values alive. The key is the value's id(), so a value that two cached
#: functions both return is counted once.
_recent = _new_cache(MAX_BYTES)
_lock = Lock()


def cached_by_size(function: Callable[_Params, _Value]) -> Callable[_Params, _Value]:
    """Cache a function whose arguments are hashable and whose results have a `size`.

    Results are looked up through weak references. A result is therefore reused for as long as
    anything holds it, whether that is the shared cache or a caller that is still using it.
    """
    results: WeakValueDictionary[tuple[object, ...], _Value] = WeakValueDictionary()

    @wraps(function)
    def wrapper(*args: _Params.args, **kwargs: _Params.kwargs) -> _Value:
        key = (*args, *kwargs.items())
        value = results.get(key)
        if value is None:
            value = function(*args, **kwargs)
            results[key] = value
        _mark_as_used(value, key)
        return value

    return wrapper


def _mark_as_used(value: _HasSize, key: tuple[object, ...]) -> None:
    with _lock:
        # Looking an entry up is what makes it the most recently used.
        if _recent.get(id(value)) is not None:
            return
        size = value.size + sum(map(sys.getsizeof, key))
        # LRUCache raises ValueError for an entry that is larger than the whole cache.
        if size <= _recent.maxsize:
            _recent[id(value)] = _CacheEntry(value, size)
