"""Reading a game's list of built-in abilities, which is in the language that users write."""


def lines_by_name(text: str) -> dict[str, str]:
    """Each line is `kind Name: clauses`. Blank lines and those that begin with # are left out."""
    lines = (line.strip() for line in text.splitlines())
    return {line.partition(" ")[2].partition(":")[0]: line for line in lines if line and line[0] != "#"}
