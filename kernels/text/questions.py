"""Find each request in the text, and what it asks for."""

from .reading import Question, Reading


def find_questions(reading: Reading) -> None:
    tokens = reading.tokens
    for first, stop in reading.sentences:
        for i in range(first, stop):
            word = tokens[i].word
            opens = i == first or tokens[i - 1].word in (",", "then")
            if word in ("how", "what") or opens and (word in ("find", "solve", "which") or tokens[i].kind == "ask"):
                end = next((j for j in range(i + 1, stop) if tokens[j].word in ("if", "?", ".")), stop)
                kind = f"how {tokens[i + 1].word}" if word == "how" and i + 1 < stop else "what"
                targets = [j for j in range(i, end) if tokens[j].tag == "NOUN"][:1]
                reading.questions.append(Question(i, end, reading.span(i, end), kind, targets))
                break
