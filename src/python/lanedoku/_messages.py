"""Chat messages, as trainers and the clients of language models hold them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

_TEXT_PARTS = (None, "text", "output_text", "input_text")


def _member(holder: Any, name: str) -> Any:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)


def is_message(item: object) -> bool:
    return "content" in item or "role" in item if isinstance(item, Mapping) else hasattr(item, "content")


def is_chat(item: Any) -> bool:
    """Whether it is a message, or a list of them."""
    return bool(len(item)) and is_message(item[-1]) if isinstance(item, list | tuple | np.ndarray) else is_message(item)


def _text_of_part(part: Any) -> str:
    """Images, calls of tools and reasoning have none."""
    if isinstance(part, str):
        return part
    return str(_member(part, "text") or "") if _member(part, "type") in _TEXT_PARTS else ""


def last_text(chat: Any) -> str:
    content = _member(chat[-1] if isinstance(chat, list | tuple | np.ndarray) else chat, "content")
    parts = content if isinstance(content, list | tuple | np.ndarray) else [content]
    return "".join(map(_text_of_part, parts))
