"""A pack of three questions, and the moves of Dado Romano that lead to one."""

ANSWERS = {"Capital of Gaul?": "Lutèce", "First king?": "Romulus", "River of Rome?": "Tiber"}
QUESTION = ("roll", "6", "3")  # Drusus: right gains 15


def write_pack(folder):
    rows = (f"question,{text},{answer},Because." for text, answer in ANSWERS.items())
    path = folder / "pack.csv"
    path.write_text("\n".join(["kind,text,answer,explanation", *rows]), encoding="utf-8")
    return path
