"""Make typography plain. Every change keeps the length, so that offsets stay those of the user's text."""

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣－", "-")
    | dict.fromkeys("‘’′`´ʼ", "'")
    | dict.fromkeys("“”″„", '"')
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\xa0\u2009\u202f\u2007\u200b\ufeff", " ")
    | dict.fromkeys("º˚", "°")
    | {"İ": "I", "…": "."}
)


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)
