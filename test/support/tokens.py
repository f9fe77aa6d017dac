"""Enough of a C++ lexer to rewrite and to damage the corpus."""

import re

TOKEN = re.compile(
    r"""^[ \t]*\#(?:\\\n|[^\n])*\n
    | //[^\n]*\n | /\*.*?\*/ | \s+?
    | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])+'
    | \.?\d(?:[eEpP][+-]|[\w.'])* | \w+
    | <<<|>>>|<<=|>>=|\.\.\.|->\*|\.\*|->|::|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|.""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def tokens_of(text: str) -> list[str]:
    """A directive, a comment and each space count as one. Together they are the text."""
    return TOKEN.findall(text)


def is_code(token: str) -> bool:
    return not (token.isspace() or token.lstrip().startswith(("#", "//", "/*")))
