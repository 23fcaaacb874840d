"""Writes the command reference from the command tree: `python -m tests.reference`."""

from cogs.language import COMMAND, OPTION, language
from tests.catalogue import ROOT, commands

PAGE = ROOT / "docs" / "commands.md"
HEAD = """# Commands

Generated from the command tree by `python -m tests.reference`. Options in **bold** are required.
Russian and Swedish clients show the names given after the English ones.
"""


def translated(context, name):
    return " · ".join(
        " ".join(language(code).name(context, word) for word in name.split()) for code in ("ru", "sv")
    )


def section(command):
    name = command.qualified_name
    lines = [f"## /{name}", "", f"{command.description}. ({translated(COMMAND, name)})", ""]
    if command.parameters:
        lines += ["| Option | Russian · Swedish | Meaning |", "|---|---|---|"]
        for option in command.parameters:
            shown = f"**{option.display_name}**" if option.required else option.display_name
            values = ", ".join(f"`{choice.value}`" for choice in option.choices)
            meaning = f"{option.description}: {values}" if values else option.description
            lines.append(f"| {shown} | {translated(OPTION, option.display_name)} | {meaning} |")
        lines.append("")
    return "\n".join(lines)


def reference():
    leaves = sorted((c for c in commands() if hasattr(c, "parameters")), key=lambda c: c.qualified_name)
    return "\n".join([HEAD, *map(section, leaves)])


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
